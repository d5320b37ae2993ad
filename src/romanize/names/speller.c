#include "romanize/names/speller.h"

bool
tl_name_rules_run(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error)
{
	if (TL_UNLIKELY(rules->transform == NULL || rules->epoch != tl_engine_epoch(rules->engine)))
	{
		rules->transform = NULL;
		rules->transform = tl_transform_open(rules->engine, TL_SOURCE_RULE_FILE,
											 tl_text(rules->name), out->arena, error);
		if (rules->transform == NULL)
			return false;
		rules->epoch = tl_engine_epoch(rules->engine);
	}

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
	for (size_t at = start; at < out->length; at++)
		if (at == start || out->bytes[at - 1] == ' ' || out->bytes[at - 1] == '-')
			out->bytes[at] = tl_ascii_upper(out->bytes[at]);
	return true;
}
