/* fit_length(). */
#include "postgres.h"

#include "mb/pg_wchar.h"

#include "clean/graphemes.h"
#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/errors.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_fit_length);

static size_t
grapheme_floor(TlText text, size_t least, size_t offset)
{
	TlError error;

	if (!tl_grapheme_floor(text, least, &offset, &error))
		tl_raise(&error);
	return offset;
}

static size_t
encoded_length(TlEncoding *encoding, TlText text, size_t start, size_t end)
{
	TlBuffer encoded = {.arena = CurrentMemoryContext};

	tl_encode_unchecked(encoding, (TlText){text.bytes + start, end - start}, &encoded);
	tl_free(encoded.bytes);
	return encoded.length;
}

/*
 * The last boundary up to the limit before which the text takes at most max_bytes, by bisection.
 * What is known to fit is not encoded again, unless the encoding has states.
 */
static size_t
longest_prefix(TlEncoding *encoding, TlText text, size_t limit, size_t max_bytes)
{
	size_t kept = 0;
	size_t kept_bytes = 0;

	/* Kept is the last boundary up to low, and no boundary after high fits. */
	for (size_t low = 0, high = limit, probe = limit; low < high; probe = high - (high - low) / 2)
	{
		size_t cut = grapheme_floor(text, low, probe);

		if (cut <= low)
		{
			low = probe;
			continue;
		}

		size_t bytes = encoding->has_shift_states
						   ? encoded_length(encoding, text, 0, cut)
						   : kept_bytes + encoded_length(encoding, text, kept, cut);

		if (bytes > max_bytes)
			high = cut - 1;
		else
		{
			low = probe;
			kept = cut;
			kept_bytes = bytes;
		}
	}
	return kept;
}

static size_t
cut_for_encoding(TlEncoding *encoding, TlText text, size_t max_bytes)
{
	/* No character takes less than a byte, so the rest cannot matter. */
	uint64 most_utf8_bytes = ((uint64) max_bytes + 1) * TL_UTF8_MAX_BYTES;
	TlText reach = tl_utf8_clip(text, Min(most_utf8_bytes, text.length));
	size_t fitting = tl_encoding_fitting_prefix(encoding, reach);
	size_t cut = longest_prefix(encoding, text, fitting, max_bytes);

	/* A character that the encoding lacks has no length. If there is room left for it, fail. */
	if (fitting < reach.length && encoded_length(encoding, text, 0, fitting) < max_bytes)
		tl_encode(encoding, reach, false, &(TlBuffer){.arena = CurrentMemoryContext});
	return cut;
}

/* NULL for UTF-8, which needs no converting. An SQL_ASCII database is taken to hold UTF-8. */
static TlEncoding *
target_encoding(FunctionCallInfo fcinfo)
{
	if (PG_ARGISNULL(2) &&
		(GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII))
		return NULL;

	TlEncoding *encoding = tl_encoding_open(PG_ARGISNULL(2) ? tl_text(GetDatabaseEncodingName())
															: tl_text_bytes(PG_GETARG_TEXT_PP(2)));

	return encoding->kind == TL_CONVERTER_UTF8 ? NULL : encoding;
}

Datum
tl_fit_length(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	tl_check_version(TL_FAMILY_CLEANING);

	text *string = PG_GETARG_TEXT_PP(0);
	TlText utf8 = tl_to_utf8(tl_text_bytes(string));
	int32 max_bytes = PG_GETARG_INT32(1);
	TlEncoding *encoding = target_encoding(fcinfo);

	if (max_bytes < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("invalid value for max_bytes: \"%d\"", max_bytes),
				errhint("It must not be negative."));

	size_t cut = encoding == NULL ? grapheme_floor(utf8, 0, max_bytes)
								  : cut_for_encoding(encoding, utf8, max_bytes);

	PG_RETURN_TEXT_P(cut == utf8.length ? string : tl_from_utf8((TlText){utf8.bytes, cut}));
}
