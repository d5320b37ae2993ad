#include "transform/parse/side.h"

#include "transform/limits.h"
#include "transform/parse/set.h"

#define LEFT_ARROW 0x2190
#define RIGHT_ARROW 0x2192
#define BOTH_ARROWS 0x2194
#define INCREMENT 0x2206 /* another way to write & */

/* Several elements that a quantifier takes together. */
typedef struct Operand
{
	size_t start;
	size_t end_units; /* 0 for none */
} Operand;

/* One level of parentheses. */
typedef struct SideParser
{
	TlScanner *scanner;
	TlSide *side;
	TlCallList *calls;
	bool is_variable;
	int depth;
	size_t start;
	size_t units; /* the length of this level's elements, as ICU counts it */
	Operand quoted;
	Operand variable;
} SideParser;

static bool parse_elements(SideParser *parser);

static size_t
units_of(TlElement element)
{
	return tl_element_is_plain(&element, TL_ELEMENT_CHAR) && element.c > 0xFFFF ? 2 : 1;
}

static void
push(SideParser *parser, TlElement element)
{
	parser->units += units_of(element);
	TL_PUSH(parser->scanner->scratch, parser->side->elements, element);
}

static void
push_char(SideParser *parser, TlChar c)
{
	push(parser, (TlElement){.kind = TL_ELEMENT_CHAR, .c = c});
}

/* Replaces the elements from the given one on with a single element that holds them. */
static TlGroup *
enclose(SideParser *parser, size_t start, TlElement element)
{
	TlSide *side = parser->side;
	size_t count = side->elements.count - start;
	TlGroup *group = tl_alloc(parser->scanner->arena, sizeof(TlGroup) + count * sizeof(TlElement));
	TlElement *members = (TlElement *) (group + 1);

	*group = (TlGroup){.pattern = {members, count}};
	for (size_t i = 0; i < count; i++)
	{
		members[i] = side->elements.items[start + i];
		parser->units -= units_of(members[i]);
		element.depth = TL_MAX(element.depth, members[i].depth);
	}
	if (++element.depth > TL_MAX_NESTING)
	{
		tl_nesting_error(parser->scanner);
		return NULL;
	}
	element.group = group;
	side->elements.count = start;
	push(parser, element);
	return group;
}

/* What follows an opening parenthesis. */
static TlGroup *
parse_parenthesized(SideParser *parser, TlElement element)
{
	SideParser inner = {parser->scanner,
						parser->side,
						parser->calls,
						parser->is_variable,
						.depth = parser->depth + 1,
						.start = parser->side->elements.count};

	if (!(inner.depth <= TL_MAX_NESTING ? parse_elements(&inner) : tl_nesting_error(inner.scanner)))
		return NULL;
	if (!tl_scan_accept(parser->scanner, ")"))
	{
		tl_syntax_error(parser->scanner, "expected \")\"");
		return NULL;
	}
	parser->units += inner.units;
	return enclose(parser, inner.start, element);
}

static bool
too_many_segments(SideParser *parser)
{
	return tl_fail(parser->scanner->error, TL_LIMIT_EXCEEDED,
				   "a rule has more than the limit of %d segments", TL_MAX_SEGMENTS);
}

static bool
parse_segment(SideParser *parser)
{
	TlElement element = {.kind = TL_ELEMENT_GROUP};

	if (!parser->is_variable && parser->side->segment_count < TL_MAX_SEGMENTS)
		element.segment = (uint8_t) ++parser->side->segment_count;
	return parse_parenthesized(parser, element) != NULL;
}

static bool
parse_call(SideParser *parser)
{
	TlCall call;

	if (!tl_parse_filtered_name(parser->scanner, &call.step))
		return false;
	if (call.step.name.target.length == 0 || !tl_scan_accept(parser->scanner, "("))
		return tl_syntax_error(parser->scanner, "expected a call such as &Upper($1)");
	call.group = parse_parenthesized(parser, (TlElement){.kind = TL_ELEMENT_CALL});
	if (call.group != NULL)
		TL_PUSH(parser->scanner->scratch, *parser->calls, call);
	return call.group != NULL;
}

static bool
parse_reference(SideParser *parser)
{
	int segment = 0;

	while (tl_is_ascii_digit(tl_scan_peek(parser->scanner)))
		if ((segment = segment * 10 + tl_scan_next(parser->scanner) - '0') > TL_MAX_SEGMENTS)
			return too_many_segments(parser);
	push(parser, (TlElement){.kind = TL_ELEMENT_REFERENCE, .segment = (uint8_t) segment});
	return true;
}

/* A reference, a variable, or the anchor at the end. */
static bool
parse_dollar(SideParser *parser)
{
	TlChar next = tl_scan_peek(parser->scanner);
	TlText name = tl_scan_name(parser->scanner);
	TlPattern value;

	if (next >= '1' && next <= '9')
		return parse_reference(parser);
	if (name.length == 0)
	{
		parser->side->at_end = true;
		return true;
	}
	if (!tl_scan_expand(parser->scanner, name, &value))
		return false;
	parser->variable.start = parser->side->elements.count;
	for (size_t i = 0; i < value.count; i++)
		push(parser, value.elements[i]);
	parser->variable.end_units = parser->units;
	return true;
}

/* Two apostrophes stand for one, inside quotes and out. */
static bool
parse_quoted(SideParser *parser)
{
	TlScanner *scanner = parser->scanner;
	const char *opening = scanner->at - 1;

	if (tl_scan_peek(scanner) == '\'')
	{
		push_char(parser, tl_scan_next(scanner));
		return true;
	}
	parser->quoted.start = parser->side->elements.count;
	for (TlChar c; (c = tl_scan_next(scanner)) != TL_END_OF_SOURCE; push_char(parser, c))
		if (c == '\'')
		{
			parser->quoted.end_units = parser->units;
			if (tl_scan_peek(scanner) != '\'')
				return true;
			scanner->at++;
		}
	scanner->at = opening;
	return tl_syntax_error(scanner, "unclosed quote");
}

static bool
parse_escaped(SideParser *parser)
{
	TlChar c;

	if (!tl_scan_escape(parser->scanner, &c))
		return false;
	push_char(parser, c);
	return true;
}

static bool
push_set(SideParser *parser, const TlSet *set)
{
	if (set != NULL)
		push(parser, (TlElement){.kind = TL_ELEMENT_SET, .set = set});
	return set != NULL;
}

/* Any character but a line break. */
static const TlSet *
dot(void)
{
	static const TlRange ranges[] = {{0, '\n' - 1},
									 {'\n' + 1, '\r' - 1},
									 {'\r' + 1, 0x2027},
									 {0x202A, TL_EDGE - 1},
									 {TL_EDGE + 1, 0x10FFFF}};
	static const TlSet set = {.ascii = {~(UINT64_C(1) << '\n' | UINT64_C(1) << '\r'), UINT64_MAX},
							  .ranges = ranges,
							  .range_count = TL_LENGTH(ranges)};

	return &set;
}

/* Reports the character that was just taken. */
static bool
misplaced(SideParser *parser, const char *problem)
{
	tl_utf8_previous(&parser->scanner->at);
	return tl_syntax_error(parser->scanner, problem);
}

static bool
parse_operand(SideParser *parser)
{
	if (tl_set_comes_next(parser->scanner))
		return push_set(parser, tl_parse_set(parser->scanner));

	TlChar c = tl_scan_next(parser->scanner);

	switch (c)
	{
		case '\\':
			return parse_escaped(parser);
		case '\'':
			return parse_quoted(parser);
		case '$':
			return parse_dollar(parser);
		case '(':
			return parse_segment(parser);
		case '&':
		case INCREMENT:
			return parse_call(parser);
		case '.':
			return push_set(parser, dot());
		default:
			if (c < 0x80 && c != 0 && strchr("!\"#%,-/:]_`~", c) != NULL)
				return misplaced(parser, "punctuation needs quotes or a backslash");
			push_char(parser, c);
			return true;
	}
}

/*
 * ICU remembers the offset at which the last quoted text or variable ended, even after a quantifier
 * has shrunk that text to one element. In 'ab'+ c+ the c ends at the same offset, so the second
 * quantifier takes all that comes before it. For a user's rules, apply_quantifier() forgets.
 */
static const Operand *
operand_ending_here(const SideParser *parser)
{
	if (parser->units == parser->quoted.end_units)
		return &parser->quoted;
	return parser->units == parser->variable.end_units ? &parser->variable : NULL;
}

static bool
apply_quantifier(SideParser *parser, TlChar quantifier)
{
	TlSide *side = parser->side;

	if (side->elements.count == parser->start)
		return misplaced(parser, "the quantifier has nothing to repeat");

	const Operand *operand = operand_ending_here(parser);
	size_t last = side->elements.count - 1;
	size_t start = operand != NULL ? TL_MIN(operand->start, last + 1) : last;
	TlElement element = side->elements.items[last];

	if (start != last || element.optional || element.repeats)
	{
		if (enclose(parser, start, (TlElement){.kind = TL_ELEMENT_GROUP}) == NULL)
			return false;
	}
	else
		parser->units -= units_of(element) - 1;
	side->elements.items[start].optional = quantifier != '+';
	side->elements.items[start].repeats = quantifier != '?';
	if (parser->scanner->from_user)
		parser->quoted = parser->variable = (Operand){0};
	return true;
}

/* One of ^ { } | @, which mark a place between elements. */
static bool
place_mark(SideParser *parser, TlChar mark)
{
	TlSide *side = parser->side;
	int32_t here = (int32_t) side->elements.count;
	int32_t *place = mark == '{' ? &side->key_start : mark == '}' ? &side->key_end : &side->cursor;

	if (parser->depth > 0 || parser->is_variable)
		return misplaced(parser, "this mark cannot stand in parentheses or in a variable");
	if (mark == '^')
	{
		if (here > 0 || side->at_start)
			return misplaced(parser, "^ must come first");
		side->at_start = true;
	}
	else if (mark == '@')
	{
		TlChar next = tl_scan_blanks(parser->scanner);

		if (side->cursor == 0 && here == 0 && side->cursor_shift <= 0)
			side->cursor_shift--;
		else if (side->cursor == TL_NO_MARK && (next == '@' || next == '|'))
			side->cursor_shift++;
		else
			return tl_syntax_error(parser->scanner, "@ belongs between | and the output");
	}
	else if (*place != TL_NO_MARK)
		return misplaced(parser, "this mark can stand only once");
	else
		*place = here;
	if (mark == '{')
		side->ante_segment_count = side->segment_count;
	return true;
}

static bool
ends_side(TlChar c)
{
	return c == TL_END_OF_SOURCE || c == ';' || c == '=' || c == '<' || c == '>' ||
		   c == LEFT_ARROW || c == RIGHT_ARROW || c == BOTH_ARROWS;
}

static bool
parse_elements(SideParser *parser)
{
	TlScanner *scanner = parser->scanner;
	bool ok = true;

	for (TlChar c; ok && !ends_side(c = tl_scan_blanks(scanner)) && c != ')'; tl_poll())
	{
		if (parser->side->at_end)
			ok = tl_syntax_error(scanner, "$ must come last, or start a variable");
		else if (c == '*' || c == '+' || c == '?')
			ok = apply_quantifier(parser, tl_scan_next(scanner));
		else if (c == '^' || c == '{' || c == '}' || c == '|' || c == '@')
			ok = place_mark(parser, tl_scan_next(scanner));
		else
			ok = parse_operand(parser);
	}
	return ok;
}

bool
tl_parse_side(TlScanner *scanner, TlSide *side, TlCallList *calls, bool is_variable)
{
	SideParser parser = {
		.scanner = scanner, .side = side, .calls = calls, .is_variable = is_variable};

	*side = (TlSide){.elements = side->elements,
					 .key_start = TL_NO_MARK,
					 .key_end = TL_NO_MARK,
					 .cursor = TL_NO_MARK};
	side->elements.count = 0;
	if (!parse_elements(&parser))
		return false;
	return tl_scan_peek(scanner) != ')' || tl_syntax_error(scanner, "unexpected \")\"");
}
