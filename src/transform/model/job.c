#include "transform/model/job.h"

#include <unicode/utypes.h>

bool
tl_over_budget(TlJob *job)
{
	tl_fail(job->error, TL_LIMIT_EXCEEDED,
			"transform needs more than the limit of %d matching steps for each byte and pass",
			TL_STEPS_PER_BYTE);
	return tl_fail_detail(job->error, "It reads the same stretch of the text again and again.");
}

bool
tl_too_long(TlJob *job)
{
	tl_fail(job->error, TL_LIMIT_EXCEEDED, "result is longer than the limit of %zu bytes",
			job->max_bytes);
	return tl_fail_detail(job->error,
						  "A result may be %d times as long as its input, at least 4 kB and at "
						  "most 1 GB.",
						  TL_MAX_GROWTH);
}

bool
tl_is_storable(TlText text)
{
	/* Surrogates are ED A0 80 to ED BF BF. */
	for (const char *at = text.bytes;
		 (at = memchr(at, 0xED, (size_t) (tl_text_end(text) - at))) != NULL; tl_poll_at(at))
		if ((uint8_t) * ++at >= 0xA0)
			return false;
	return memchr(text.bytes, 0, text.length) == NULL;
}

bool
tl_icu_failed(TlError *error, int status)
{
	return tl_fail(error, TL_LIBRARY_FAILED, "ICU failed: %s", u_errorName((UErrorCode) status));
}
