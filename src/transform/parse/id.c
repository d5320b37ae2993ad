#include "transform/parse/id.h"

#include "transform/limits.h"
#include "transform/parse/set.h"

static const TlText any = {"Any", 3};

bool
tl_name_is(TlText name, const char *expected)
{
	for (size_t i = 0; i < name.length; i++)
		if (expected[i] == '\0' || tl_ascii_lower(name.bytes[i]) != tl_ascii_lower(expected[i]))
			return false;
	return expected[name.length] == '\0';
}

TlName
tl_split_id(const char *id)
{
	const char *hyphen = id + strcspn(id, "-");
	const char *target = hyphen + (*hyphen != '\0');
	const char *slash = target + strcspn(target, "/");

	return (TlName){tl_text_between(id, hyphen), tl_text_between(target, slash),
					tl_text(slash + (*slash != '\0'))};
}

/* A filter may stand anywhere among the names. */
static bool
parse_filter(TlScanner *scanner, TlFilter *filter)
{
	tl_scan_blanks(scanner);
	if (filter->set != NULL || !tl_set_comes_next(scanner))
		return true;

	const char *start = scanner->at;

	filter->set = tl_parse_set(scanner);
	filter->text = tl_text_between(start, scanner->at);
	tl_scan_blanks(scanner);
	return filter->set != NULL;
}

bool
tl_parse_filtered_name(TlScanner *scanner, TlStep *step)
{
	TlName *name = &step->name;

	*step = (TlStep){.filter.text = tl_text(""), .name = {tl_text(""), tl_text(""), tl_text("")}};

	/* The target and the variant come in either order. */
	for (TlText *part = &name->source; part != NULL;)
	{
		if (!parse_filter(scanner, &step->filter))
			return false;
		*part = tl_scan_name(scanner);
		if (!parse_filter(scanner, &step->filter))
			return false;
		if (part != &name->source && part->length == 0)
			break;
		part = name->target.length == 0 && tl_scan_accept(scanner, "-")    ? &name->target
			   : name->variant.length == 0 && tl_scan_accept(scanner, "/") ? &name->variant
																		   : NULL;
	}
	if (name->target.length == 0)
	{
		name->target = name->source;
		name->source = any;
	}
	if (name->source.length == 0)
		name->source = any;
	return name->target.length > 0 || name->variant.length == 0 ||
		   tl_syntax_error(scanner, "a variant needs a transform before it");
}

static TlName
inverse_of(TlName name)
{
	static const char *const inverses[][2] = {
		{"Null", "Null"},   {"Remove", "Null"}, {"Upper", "Lower"}, {"Lower", "Upper"},
		{"Title", "Lower"}, {"NFC", "NFD"},     {"NFD", "NFC"},     {"NFKC", "NFKD"},
		{"NFKD", "NFKC"},   {"FCC", "NFD"},     {"FCD", "FCD"}};

	if (tl_name_is(name.source, "Any"))
		for (size_t i = 0; i < TL_LENGTH(inverses); i++)
			if (tl_name_is(name.target, inverses[i][0]))
				return (TlName){any, tl_text(inverses[i][1]), name.variant};
	return (TlName){name.target, name.source, name.variant};
}

bool
tl_parse_step(TlScanner *scanner, bool reverse, TlStep *step)
{
	TlStep inverse = {.name.target.length = 0};

	if (!tl_parse_filtered_name(scanner, step))
		return false;

	bool has_inverse = tl_scan_accept(scanner, "(");

	if (has_inverse && !tl_parse_filtered_name(scanner, &inverse))
		return false;
	if (has_inverse && !tl_scan_accept(scanner, ")"))
		return tl_syntax_error(scanner, "expected \")\"");

	bool has_name = step->name.target.length > 0 || inverse.name.target.length > 0;
	bool has_filter = step->filter.set != NULL || inverse.filter.set != NULL;

	if (!has_name && !has_filter && !has_inverse)
		return tl_syntax_error(scanner, "expected the name of a transform");
	if (reverse && (has_inverse || !has_name))
		*step = inverse;
	else if (reverse)
		step->name = inverse_of(step->name);
	step->is_only_filter = has_filter && !has_name;
	return true;
}

bool
tl_parse_id(TlScanner *scanner, TlStepList *list)
{
	*list = (TlStepList){.filter.text = tl_text("")};
	if (scanner->source.length > TL_MAX_ID_BYTES)
		return tl_fail(scanner->error, TL_LIMIT_EXCEEDED,
					   "transform id is longer than the limit of %d bytes", TL_MAX_ID_BYTES);
	do
	{
		TlStep step;

		tl_scan_blanks(scanner);

		const char *start = scanner->at;

		if (!tl_parse_step(scanner, false, &step))
			return false;
		if (list->steps.count == 0)
			list->has_leading_filter = step.filter.text.bytes == start;
		if (!step.is_only_filter || step.filter.set == NULL)
			TL_PUSH(scanner->scratch, list->steps, step);
		else if (list->steps.count == 0 && list->filter.set == NULL)
			list->filter = step.filter;
		else
			return tl_syntax_error(scanner, "a filter on its own must come first");
		if (list->steps.count > TL_MAX_ID_STEPS)
			return tl_fail(scanner->error, TL_LIMIT_EXCEEDED,
						   "transform id has more than the limit of %d steps", TL_MAX_ID_STEPS);
	} while (tl_scan_accept(scanner, ";") && tl_scan_blanks(scanner) != TL_END_OF_SOURCE);

	if (tl_scan_blanks(scanner) != TL_END_OF_SOURCE)
		return tl_syntax_error(scanner, "expected a semicolon");
	return list->steps.count > 0 || tl_syntax_error(scanner, "expected the name of a transform");
}
