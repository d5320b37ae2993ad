#include "transform/parse/rules.h"

#include "base/edge_map.h"
#include "transform/limits.h"

typedef enum Direction
{
	NO_DIRECTION = 0,
	FORWARD = 1,
	REVERSE = 2,
	BOTH_DIRECTIONS = FORWARD | REVERSE
} Direction;

typedef struct RuleParser
{
	TlScanner *scanner;
	TlProgram *program;
	Direction direction;
	bool in_steps; /* the latest statement was a :: line, or there is none yet */
	size_t statement_count;
	size_t pass_count;
	TlSide left;
	TlSide right;

	/* The keys of this block's rules that are plain text with no context, as a trie. */
	TlEdgeMap plain_keys;
	TL_ARRAY(bool) ends_key;
} RuleParser;

static bool
count_pass(RuleParser *parser)
{
	return ++parser->pass_count <= TL_MAX_RULE_PASSES ||
		   tl_fail(parser->scanner->error, TL_LIMIT_EXCEEDED,
				   "rules have more than the limit of %d passes", TL_MAX_RULE_PASSES);
}

static bool
end_statement(RuleParser *parser)
{
	return tl_scan_accept(parser->scanner, ";") ||
		   tl_scan_peek(parser->scanner) == TL_END_OF_SOURCE ||
		   tl_syntax_error(parser->scanner, "expected a semicolon");
}

static void
start_step_block(RuleParser *parser)
{
	TL_PUSH(parser->scanner->scratch, parser->program->step_blocks,
			(TlStepList){.has_leading_filter = !parser->scanner->from_user});
	parser->in_steps = true;
}

static void
start_rule_block(RuleParser *parser)
{
	TlArena *scratch = parser->scanner->scratch;

	TL_PUSH(scratch, parser->program->rule_blocks, (TlRuleList){0});
	parser->in_steps = false;
	parser->plain_keys = (TlEdgeMap){.arena = scratch};
	parser->ends_key.count = 0;
	TL_PUSH(scratch, parser->ends_key, false);
}

static bool
parse_step_line(RuleParser *parser)
{
	TlProgram *program = parser->program;
	TlStep step;

	if (!tl_parse_step(parser->scanner, parser->direction == REVERSE, &step))
		return false;
	if (!parser->in_steps)
		start_step_block(parser);
	if (!step.is_only_filter)
	{
		TL_PUSH(parser->scanner->scratch,
				program->step_blocks.items[program->step_blocks.count - 1].steps, step);
		/* ":: Null" only ends a block of rules. */
		if (step.name.target.length > 0 &&
			(step.filter.set != NULL || !tl_name_is(step.name.target, "Null")) &&
			!count_pass(parser))
			return false;
	}
	else if (step.filter.set != NULL)
	{
		if (parser->direction == FORWARD && parser->statement_count > 1)
			return tl_syntax_error(parser->scanner, "a filter on its own must come first");
		program->filter = step.filter.set;
	}
	return end_statement(parser);
}

/* Takes "$name =" if that comes next. */
static TlText
accept_definition(TlScanner *scanner)
{
	const char *start = scanner->at;
	TlText name = tl_scan_accept(scanner, "$") ? tl_scan_name(scanner) : tl_text("");

	if (name.length > 0 && tl_scan_accept(scanner, "="))
		return name;
	scanner->at = start;
	return tl_text("");
}

static bool
parse_definition(RuleParser *parser, TlText name)
{
	TlScanner *scanner = parser->scanner;
	const TlSide *side = &parser->right;
	const char *start = scanner->at;
	size_t added_before = scanner->added_bytes;

	if (tl_intern_find(&scanner->variable_names, name) != TL_NOT_INTERNED)
	{
		scanner->at = name.bytes - 1;
		return tl_syntax_error(scanner, "the variable is already defined");
	}
	if (!tl_parse_side(scanner, &parser->right, &parser->program->calls, true))
		return false;
	if (side->at_end)
		return tl_syntax_error(scanner, "a variable cannot hold an anchor");

	size_t bytes = side->elements.count * sizeof(TlElement);
	TlVariable variable = {
		.value = {tl_copy(scanner->scratch, side->elements.items, bytes), side->elements.count},
		.expanded_bytes = (size_t) (scanner->at - start) + scanner->added_bytes - added_before};

	tl_intern(&scanner->variable_names, name);
	TL_PUSH(scanner->scratch, scanner->variables, variable);
	return end_statement(parser);
}

static Direction
accept_arrow(TlScanner *scanner)
{
	if (tl_scan_accept(scanner, "<>") || tl_scan_accept(scanner, "↔"))
		return BOTH_DIRECTIONS;
	if (tl_scan_accept(scanner, ">") || tl_scan_accept(scanner, "→"))
		return FORWARD;
	if (tl_scan_accept(scanner, "<") || tl_scan_accept(scanner, "←"))
		return REVERSE;
	return NO_DIRECTION;
}

static const char *
input_problem(TlPattern pattern)
{
	const char *problem = NULL;

	for (size_t i = 0; i < pattern.count && problem == NULL; i++)
	{
		const TlElement *element = &pattern.elements[i];

		if (element->kind == TL_ELEMENT_REFERENCE || element->kind == TL_ELEMENT_CALL)
			problem = "references and calls belong in the output";
		else if (element->kind == TL_ELEMENT_GROUP)
			problem = input_problem(element->group->pattern);
	}
	return problem;
}

static const char *
output_problem(TlPattern pattern, int segment_count)
{
	const char *problem = NULL;

	for (size_t i = 0; i < pattern.count && problem == NULL; i++)
	{
		const TlElement *element = &pattern.elements[i];

		if (tl_element_is_plain(element, TL_ELEMENT_CALL))
			problem = output_problem(element->group->pattern, segment_count);
		else if (element->segment > segment_count)
			problem = "the output refers to a segment that the input does not have";
		else if (!tl_element_is_plain(element, TL_ELEMENT_CHAR) &&
				 !tl_element_is_plain(element, TL_ELEMENT_REFERENCE))
			problem = "sets, segments and quantifiers belong in the input";
	}
	return problem;
}

/* Whether an earlier rule always matches first. Only plain text is compared. */
static bool
is_hidden(RuleParser *parser, const TlRule *rule)
{
	TlPattern key = tl_rule_key(rule);
	bool is_plain = rule->ante_count + rule->post_count == 0 && !rule->at_start && !rule->at_end;
	uint32_t node = 0;

	for (size_t i = 0; i < key.count; i++, tl_poll())
	{
		if (!tl_element_is_plain(&key.elements[i], TL_ELEMENT_CHAR))
			return false;

		TlEdge edge = {node, key.elements[i].c, (uint32_t) parser->ends_key.count};

		node = tl_edge_follow(&parser->plain_keys, edge.from, edge.c);
		if (node == 0)
		{
			tl_edge_add(&parser->plain_keys, edge);
			TL_PUSH(parser->scanner->scratch, parser->ends_key, false);
			node = edge.to;
		}
		if (parser->ends_key.items[node])
			return true;
	}
	parser->ends_key.items[node] = is_plain;
	return false;
}

static TlRule
make_rule(TlArena *arena, const TlSide *input, const TlSide *output)
{
	int32_t input_count = (int32_t) input->elements.count;
	int32_t key_start = TL_MAX(input->key_start, 0);
	int32_t key_end = input->key_end == TL_NO_MARK ? input_count : input->key_end;
	int32_t first = TL_MAX(output->key_start, 0);
	int32_t end =
		output->key_end == TL_NO_MARK ? (int32_t) output->elements.count : output->key_end;
	TlElement *elements = tl_alloc(arena, (size_t) (input_count + end - first) * sizeof(TlElement));

	for (int32_t i = 0; i < input_count; i++)
		elements[i] = input->elements.items[i];
	for (int32_t i = first; i < end; i++)
		elements[input_count + i - first] = output->elements.items[i];
	return (TlRule){.elements = elements,
					.ante_count = (uint32_t) key_start,
					.key_count = (uint32_t) (key_end - key_start),
					.post_count = (uint32_t) (input_count - key_end),
					.output_count = (uint32_t) (end - first),
					.cursor = output->cursor == TL_NO_MARK ? end - first
														   : output->cursor + output->cursor_shift,
					.segment_count = (uint8_t) input->segment_count,
					.ante_segment_count = (uint8_t) input->ante_segment_count,
					.at_start = input->at_start,
					.at_end = input->at_end};
}

/* In an output with references or calls, ICU does not count the literals just before the cursor. */
static void
misplace_cursor_as_icu(TlRule *rule)
{
	TlPattern output = tl_rule_output(rule);
	bool is_literal = true;

	for (size_t i = 0; i < output.count; i++)
		is_literal &= output.elements[i].kind == TL_ELEMENT_CHAR;
	if (is_literal || rule->cursor >= (int32_t) output.count)
		return;
	while (rule->cursor > 0 && output.elements[rule->cursor - 1].kind == TL_ELEMENT_CHAR)
		rule->cursor--;
}

static bool
braces_are_misplaced(const TlSide *side)
{
	int32_t count = (int32_t) side->elements.count;

	return side->key_end > count ||
		   side->key_start > (side->key_end == TL_NO_MARK ? count : side->key_end);
}

static TlElement *
find_plain_segment(TlSide *side, uint8_t segment)
{
	for (size_t i = 0; i < side->elements.count; i++, tl_poll())
		if (tl_element_is_plain(&side->elements.items[i], TL_ELEMENT_GROUP) &&
			side->elements.items[i].segment == segment)
			return &side->elements.items[i];
	return NULL;
}

/*
 * A two-way rule has its segments on one side only: x $1 <> y ([0-9]). To ICU a segment and its
 * reference are the same thing, so forward that means x ([0-9]) > y $1.
 */
static void
move_segments_to_input(TlSide *input, TlSide *output)
{
	if (input->segment_count > 0)
		return;
	for (size_t i = (size_t) TL_MAX(input->key_start, 0); i < input->elements.count; i++)
	{
		TlElement reference = input->elements.items[i];

		if (!tl_element_is_plain(&reference, TL_ELEMENT_REFERENCE))
			continue;

		TlElement *segment = find_plain_segment(output, reference.segment);

		if (segment == NULL)
			return; /* the reference stays, and is reported */
		input->elements.items[i] = *segment;
		*segment = reference;
		input->segment_count = output->segment_count;
	}
}

/* Returns the problem, if any. A side of a two-way rule may have marks for both directions. */
static const char *
add_rule(RuleParser *parser, TlSide *input, TlSide *output, bool is_two_way)
{
	if (braces_are_misplaced(input) || braces_are_misplaced(output))
		return "{ must come before }, and neither inside what a quantifier repeats";
	if (!is_two_way && input->cursor != TL_NO_MARK)
		return "| belongs in the output";
	if (!is_two_way && (output->key_start != TL_NO_MARK || output->key_end != TL_NO_MARK ||
						output->at_start || output->at_end))
		return "context and anchors belong in the input";
	if (is_two_way)
		move_segments_to_input(input, output);

	TlProgram *program = parser->program;
	TlRule rule = make_rule(parser->scanner->arena, input, output);
	const char *problem = input_problem((TlPattern){input->elements.items, input->elements.count});

	if (problem == NULL)
		problem = output_problem(tl_rule_output(&rule), rule.segment_count);
	if (problem == NULL && parser->scanner->from_user && is_hidden(parser, &rule))
		problem = "an earlier rule always matches first; put the longer one before it";
	if (!parser->scanner->from_user)
		misplace_cursor_as_icu(&rule);
	TL_PUSH(parser->scanner->scratch, program->rule_blocks.items[program->rule_blocks.count - 1],
			rule);
	return problem;
}

static bool
parse_conversion(RuleParser *parser)
{
	TlScanner *scanner = parser->scanner;
	TlCallList *calls = &parser->program->calls;
	const char *start = scanner->at;

	if (!tl_parse_side(scanner, &parser->left, calls, false))
		return false;

	Direction arrow = accept_arrow(scanner);

	if (arrow == NO_DIRECTION)
		return tl_syntax_error(scanner, "expected >, < or <>");
	if (!tl_parse_side(scanner, &parser->right, calls, false) || !end_statement(parser))
		return false;
	if ((arrow & parser->direction) == 0)
		return true;

	bool forward = parser->direction == FORWARD;
	const char *problem =
		add_rule(parser, forward ? &parser->left : &parser->right,
				 forward ? &parser->right : &parser->left, arrow == BOTH_DIRECTIONS);

	if (problem == NULL)
		return true;
	scanner->at = start;
	return tl_syntax_error(scanner, problem);
}

static void
skip_past(TlScanner *scanner, const char *enders)
{
	TlChar c;

	do
		c = tl_scan_next(scanner);
	while (c != TL_END_OF_SOURCE && !(c > 0 && c < 0x80 && strchr(enders, c) != NULL));
}

static bool
parse_statement(RuleParser *parser)
{
	TlScanner *scanner = parser->scanner;

	parser->statement_count++;
	if (tl_scan_accept(scanner, "::"))
		return parse_step_line(parser);
	if (parser->in_steps)
	{
		start_rule_block(parser);
		if (!count_pass(parser))
			return false;
	}

	/* Pragmas set up ICU's internals, which have no counterpart here. */
	if (tl_scan_sees(scanner, "use variable range") ||
		tl_scan_sees(scanner, "use maximum backup") || tl_scan_sees(scanner, "use nfd rules") ||
		tl_scan_sees(scanner, "use nfc rules"))
	{
		skip_past(scanner, ";");
		return true;
	}

	TlText name = accept_definition(scanner);

	return name.length > 0 ? parse_definition(parser, name) : parse_conversion(parser);
}

#define REVERSE_ARRAY(type, array)                                                                 \
	for (size_t low = 0, high = (array).count; low + 1 < high; low++, high--)                      \
	{                                                                                              \
		type swapped = (array).items[low];                                                         \
		(array).items[low] = (array).items[high - 1];                                              \
		(array).items[high - 1] = swapped;                                                         \
	}

/* As in ICU, the result starts with a block of steps even when the rules ended without one. */
static void
reverse_program(TlProgram *program)
{
	REVERSE_ARRAY(TlStepList, program->step_blocks)
	REVERSE_ARRAY(TlRuleList, program->rule_blocks)
	for (size_t i = 0; i < program->step_blocks.count; i++)
		REVERSE_ARRAY(TlStep, program->step_blocks.items[i].steps)
}

bool
tl_parse_rules(TlScanner *scanner, bool reverse, bool from_user, TlProgram *program)
{
	RuleParser parser = {
		.scanner = scanner, .program = program, .direction = reverse ? REVERSE : FORWARD};

	scanner->from_user = from_user;
	*program = (TlProgram){0};
	if (!tl_scan_check_size(scanner))
		return false;
	start_step_block(&parser);
	for (TlChar c; (c = tl_scan_blanks(scanner)) != TL_END_OF_SOURCE; tl_poll())
	{
		if (c == '#')
			skip_past(scanner, "\n\r");
		else if (c == ';')
			tl_scan_next(scanner);
		else if (!parse_statement(&parser))
			return false;
	}
	if (parser.in_steps &&
		program->step_blocks.items[program->step_blocks.count - 1].steps.count == 0)
		program->step_blocks.count--;
	if (reverse)
		reverse_program(program);

	/* ICU ignores the filter of rules that are one block with no steps. */
	if (!from_user && program->rule_blocks.count == 1 && program->step_blocks.count == 1 &&
		program->step_blocks.items[0].steps.count == 0)
		program->filter = NULL;
	return true;
}
