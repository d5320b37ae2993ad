#include "transform/passes/convert.h"

#include "transform/passes/icu.h"
#include "transform/passes/normalize.h"

/* A character's case mapping has at most three characters. */
#define MAX_MAPPING_BYTES (3 * TL_UTF8_MAX_BYTES)

static bool
change_case(TlJob *job, const TlPass *pass, TlText text, TlBuffer *out)
{
	for (const char *at = text.bytes; at < tl_text_end(text); at += tl_utf8_width(*at))
	{
		UErrorCode status = U_ZERO_ERROR;
		char *mapping = tl_buffer_reserve(out, (size_t) MAX_MAPPING_BYTES);
		int32_t bytes = pass->casing.function(pass->casing.map, mapping, MAX_MAPPING_BYTES, at,
											  (int32_t) tl_utf8_width(*at), &status);

		if (U_FAILURE(status))
			return tl_icu_failed(job->error, status);
		out->length += (size_t) bytes;
		tl_tick(job, 1);
		if (!tl_check_length(job, out->length))
			return false;
	}
	return true;
}

bool
tl_convert(TlJob *job, const TlPass *pass, TlText text, TlBuffer *out)
{
	switch (pass->kind)
	{
		case TL_PASS_NORMALIZE:
			return tl_normalize(job, pass->normalizer, text, out);
		case TL_PASS_CASE:
			return change_case(job, pass, text, out);
		case TL_PASS_REMOVE:
			return true;
		default:
			return tl_icu_pass_run(job, pass, text, out);
	}
}
