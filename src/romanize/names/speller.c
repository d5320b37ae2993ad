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
	if (start == out->length)
		return true;

	char *last = out->bytes + out->length - 1;

	out->bytes[start] = tl_ascii_upper(out->bytes[start]);
	for (char *at = out->bytes + start; at < last; tl_poll_at(at++))
		if (TL_UNLIKELY(*at <= '-') && (*at == ' ' || *at == '-'))
			at[1] = tl_ascii_upper(at[1]);
	return true;
}
