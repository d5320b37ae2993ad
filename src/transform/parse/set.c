#include "transform/parse/set.h"

#include "transform/limits.h"

/* Looking up a property takes about as long as handling this many ranges. */
#define PROPERTY_WORK 1024

#define NO_CHAR (-1)

typedef enum TokenKind
{
	TOKEN_LITERAL, /* escaped, so never an operator */
	TOKEN_PLAIN,
	TOKEN_SET
} TokenKind;

typedef struct Token
{
	TokenKind kind;
	TlChar c;
	TlSet set;
} Token;

/* One pair of brackets. */
typedef struct SetParser
{
	TlScanner *scanner;
	int depth;
	TlSetBuilder *members;
	TlSetBuilder nested; /* behind the latest TOKEN_SET */
	TlPattern variable;  /* what is left of a variable's value */
	TlChar last_char;    /* not added yet: it may start a range */
	bool follows_set;
	TlChar operation; /* '-', '&' or 0 */
} SetParser;

static bool parse_into(TlScanner *scanner, TlSetBuilder *members, int depth);

static bool
property_comes_next(const TlScanner *scanner)
{
	return tl_scan_sees(scanner, "[:") || tl_scan_sees(scanner, "\\p") ||
		   tl_scan_sees(scanner, "\\P") || tl_scan_sees(scanner, "\\N");
}

bool
tl_set_comes_next(const TlScanner *scanner)
{
	TlChar c = tl_scan_peek(scanner);

	return c == '[' || (c == '\\' && property_comes_next(scanner));
}

static bool
charge(TlScanner *scanner, size_t work)
{
	tl_poll();
	scanner->set_work += work;
	if (scanner->set_work <= TL_MAX_SET_WORK)
		return true;
	tl_fail(scanner->error, TL_LIMIT_EXCEEDED,
			"sets are larger than the limit of %d ranges of characters in all", TL_MAX_SET_WORK);
	return tl_fail_hint(scanner->error, "Define a variable for a set that is used many times.");
}

static bool
parse_property(TlScanner *scanner, TlSetBuilder *members)
{
	const char *closer = tl_scan_peek(scanner) == '[' ? ":]" : "}";
	const char *start = scanner->at;

	for (scanner->at += 2; !tl_scan_sees(scanner, closer);)
		if (tl_scan_next(scanner) == TL_END_OF_SOURCE ||
			scanner->at - start > TL_MAX_PROPERTY_BYTES)
		{
			scanner->at = start;
			return tl_syntax_error(scanner, "unclosed property");
		}
	scanner->at += strlen(closer);
	if (!tl_property_add(scanner->properties, tl_text_between(start, scanner->at), members))
	{
		scanner->at = start;
		return tl_syntax_error(scanner, "unknown property or character name");
	}
	return charge(scanner, PROPERTY_WORK);
}

static bool
token_from_variable(SetParser *parser, Token *token)
{
	const TlElement *element = parser->variable.elements++;

	parser->variable.count--;
	if (tl_element_is_plain(element, TL_ELEMENT_SET))
		*token = (Token){.kind = TOKEN_SET, .set = *element->set};
	else if (tl_element_is_plain(element, TL_ELEMENT_CHAR))
		*token = (Token){.kind = TOKEN_PLAIN, .c = element->c};
	else
		return tl_syntax_error(parser->scanner, "a set cannot hold a quantifier or a segment");
	return true;
}

/* Inside {braces}, a bracket is only a character. */
static bool
next_token(SetParser *parser, Token *token, bool in_string)
{
	TlScanner *scanner = parser->scanner;

	*token = (Token){0};
	while (parser->variable.count == 0)
	{
		if (tl_scan_blanks(scanner) == TL_END_OF_SOURCE)
			return tl_syntax_error(scanner, "unclosed set");
		if (!in_string && tl_set_comes_next(scanner))
		{
			parser->nested.ranges.count = parser->nested.strings.count = 0;
			if (!parse_into(scanner, &parser->nested, parser->depth + 1))
				return false;
			*token = (Token){.kind = TOKEN_SET, .set = tl_set_view(&parser->nested)};
			return true;
		}

		*token = (Token){.kind = TOKEN_PLAIN, .c = tl_scan_next(scanner)};
		if (token->c == '\\')
		{
			token->kind = TOKEN_LITERAL;
			return tl_scan_escape(scanner, &token->c);
		}

		TlText name = token->c == '$' && !scanner->is_id ? tl_scan_name(scanner) : tl_text("");

		if (name.length == 0)
			return true;
		if (!tl_scan_expand(scanner, name, &parser->variable))
			return false;
	}
	return token_from_variable(parser, token);
}

static void
add_last_char(SetParser *parser)
{
	if (parser->last_char != NO_CHAR)
		tl_set_add_range(parser->members, parser->last_char, parser->last_char);
	parser->last_char = NO_CHAR;
}

static bool
misplaced_operator(SetParser *parser)
{
	return tl_syntax_error(parser->scanner, "misplaced operator in a set");
}

static bool
take_set(SetParser *parser, const TlSet *set)
{
	TlSetBuilder *members = parser->members;
	size_t work = (size_t) set->range_count + set->string_count;

	for (size_t i = 0; i < set->string_count; i++)
		work += set->strings[i].length / sizeof(TlRange);
	if (parser->operation == 0)
	{
		add_last_char(parser);
		tl_set_add_all(members, set);
	}
	else if (parser->follows_set)
	{
		work += members->ranges.count + members->strings.count;
		tl_set_keep(members, set, parser->operation == '&');
	}
	else
		return misplaced_operator(parser);
	parser->operation = 0;
	parser->follows_set = true;
	return charge(parser->scanner, work);
}

static bool
take_char(SetParser *parser, TlChar c)
{
	if (parser->operation == 0)
	{
		add_last_char(parser);
		parser->last_char = c;
	}
	else if (parser->last_char == NO_CHAR)
		return misplaced_operator(parser);
	else if (c < parser->last_char)
		return tl_syntax_error(parser->scanner, "the range ends before it starts");
	else
	{
		tl_set_add_range(parser->members, parser->last_char, c);
		parser->last_char = NO_CHAR;
	}
	parser->operation = 0;
	parser->follows_set = false;
	return true;
}

static bool
take_string(SetParser *parser)
{
	TlBuffer string = {.arena = parser->scanner->scratch};
	Token token;

	if (parser->operation != 0)
		return misplaced_operator(parser);
	while (next_token(parser, &token, true))
	{
		if (token.kind == TOKEN_SET)
			return tl_syntax_error(parser->scanner, "a string cannot hold a set");
		if (token.kind == TOKEN_PLAIN && token.c == '}')
		{
			add_last_char(parser);
			tl_set_add_string(parser->members, tl_buffer_text(&string));
			parser->follows_set = false;
			return true;
		}
		tl_buffer_append_char(&string, token.c);
	}
	return false;
}

static bool
take_plain(SetParser *parser, TlChar c, bool is_first)
{
	bool is_last = parser->variable.count == 0 && tl_scan_blanks(parser->scanner) == ']';

	if (c == '{')
		return take_string(parser);
	if (c == '$' && is_last)
		return take_char(parser, TL_EDGE);
	if (c == '^')
		return misplaced_operator(parser);
	if ((c != '-' && c != '&') || (c == '-' && (is_first || is_last)))
		return take_char(parser, c);
	if (parser->operation != 0 ||
		!(parser->follows_set || (c == '-' && parser->last_char != NO_CHAR)))
		return misplaced_operator(parser);
	parser->operation = c;
	return true;
}

static bool
parse_members(SetParser *parser)
{
	Token token;

	for (bool is_first = true; next_token(parser, &token, false); is_first = false)
	{
		bool taken;

		if (token.kind == TOKEN_SET)
			taken = take_set(parser, &token.set);
		else if (token.kind == TOKEN_LITERAL)
			taken = take_char(parser, token.c);
		else if (token.c != ']')
			taken = take_plain(parser, token.c, is_first);
		else
		{
			add_last_char(parser);
			return parser->operation == 0 || misplaced_operator(parser);
		}
		if (!taken)
			break;
	}
	return false;
}

static void
release(TlSetBuilder *builder)
{
	tl_free(builder->ranges.items);
	tl_free(builder->strings.items);
}

static bool
parse_into(TlScanner *scanner, TlSetBuilder *members, int depth)
{
	if (depth > TL_MAX_NESTING)
		return tl_nesting_error(scanner);
	if (property_comes_next(scanner))
		return parse_property(scanner, members);
	scanner->at++;

	bool inverted = tl_scan_accept(scanner, "^");
	SetParser parser = {.scanner = scanner,
						.depth = depth,
						.members = members,
						.nested.arena = scanner->scratch,
						.last_char = NO_CHAR};

	if (!parse_members(&parser))
		return false;
	release(&parser.nested);
	if (inverted)
		tl_set_invert(members);
	return true;
}

const TlSet *
tl_parse_set(TlScanner *scanner)
{
	TlSetBuilder members = {.arena = scanner->scratch};

	if (!parse_into(scanner, &members, 1))
		return NULL;

	TlSet view = tl_set_view(&members);
	const TlSet *set = tl_set_share(scanner->properties, scanner->arena, &view);

	release(&members);
	return set;
}
