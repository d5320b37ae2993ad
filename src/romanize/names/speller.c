#include "romanize/names/speller.h"

bool
tl_name_rules_run(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error)
{
	if (TL_UNLIKELY(rules->transform == NULL))
		rules->transform = tl_transform_open(rules->engine, TL_SOURCE_RULE_FILE,
											 tl_text(rules->name), out->arena, error);
	if (TL_UNLIKELY(rules->transform == NULL))
		return false;

	TlPath path = tl_transform_run(rules->transform, text, out, error);

	if (path == TL_PATH_UNCHANGED)
		tl_buffer_append(out, text);
	return path != TL_PATH_FAILED;
}

bool
tl_name_rules_capitalize(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error)
{
	size_t start = out->length;

	if (!tl_name_rules_run(rules, text, out, error))
		return false;
	tl_capitalize_at(out, start);
	for (size_t at = start; at < out->length; tl_poll_at(out->bytes + at++))
		if (out->bytes[at] == ' ' || out->bytes[at] == '-')
			tl_capitalize_at(out, at + 1);
	return true;
}

bool
tl_append_listed(TlNameWord *word, TlSection section, TlPart part)
{
	const TlText *listed = tl_part_find(word, section, part);

	if (listed != NULL)
		tl_buffer_append(word->out, *listed);
	return listed != NULL;
}

bool
tl_append_by_rules(TlNameWord *word, TlPart part)
{
	return tl_name_rules_capitalize(&word->speller->rules, tl_part_text(word, part), word->out,
									word->error);
}
