/*
 * ICU normalizes a text in one call that cannot be cancelled, and sorts marks by insertion, which
 * is quadratic. So it gets pieces, cut where normalization allows it. A stretch with no such place
 * has its marks sorted here first.
 */
#include "transform/passes/normalize.h"

#include <unicode/uchar.h>

#include "base/utf16.h"

#define PIECE_BYTES 1024

/* The longest decomposition has 18 units. */
#define MAX_DECOMPOSITION 18

#define COMBINING_CLASSES 256

static bool
splits_at(const UNormalizer2 *normalizer, const char *at)
{
	return unorm2_hasBoundaryBefore(normalizer, tl_utf8_peek(at)) ||
		   unorm2_hasBoundaryAfter(normalizer, tl_utf8_previous(&at));
}

/* The last place inside the text where it can be split, or its start. */
static const char *
last_split(const UNormalizer2 *normalizer, TlText text)
{
	const char *at = tl_text_end(text);

	do
		tl_utf8_previous(&at);
	while (at > text.bytes && !splits_at(normalizer, at));
	return at;
}

TlText
tl_settled_prefix(const UNormalizer2 *normalizer, TlText text)
{
	const char *end = tl_text_end(text);

	if (text.length == 0 || unorm2_hasBoundaryAfter(normalizer, tl_utf8_previous(&end)))
		return text;
	return tl_text_between(text.bytes, last_split(normalizer, text));
}

bool
tl_can_follow(const UNormalizer2 *normalizer, int last_class, TlText text)
{
	for (const char *at = text.bytes; at < tl_text_end(text); at += tl_utf8_width(*at))
	{
		TlChar c = tl_utf8_peek(at);
		UChar units[TL_UTF8_MAX_BYTES];
		UErrorCode status = U_ZERO_ERROR;

		if (unorm2_hasBoundaryBefore(normalizer, c))
			break;

		int32_t count = tl_to_utf16((TlText){at, tl_utf8_width(*at)}, units);

		if (u_getCombiningClass(c) < TL_MAX(last_class, 1) ||
			unorm2_quickCheck(normalizer, units, count, &status) != UNORM_YES)
			return false;
	}
	return true;
}

int
tl_last_combining_class(TlText text)
{
	const char *end = tl_text_end(text);

	return u_getIntPropertyValue(tl_utf8_previous(&end), UCHAR_TRAIL_CANONICAL_COMBINING_CLASS);
}

static bool
normalize_piece(TlJob *job, const UNormalizer2 *normalizer, TlText text, TlBuffer *out)
{
	UChar small_units[PIECE_BYTES];
	UChar small_result[2 * PIECE_BYTES];
	UChar *units = text.length <= PIECE_BYTES ? small_units
											  : tl_alloc(job->arena, text.length * sizeof(UChar));
	UChar *result = small_result;
	UErrorCode status = U_ZERO_ERROR;
	int32_t count = tl_to_utf16(text, units);
	int32_t length =
		unorm2_normalize(normalizer, units, count, result, TL_LENGTH(small_result), &status);

	if (status == U_BUFFER_OVERFLOW_ERROR)
	{
		status = U_ZERO_ERROR;
		result = tl_alloc(job->arena, (size_t) length * sizeof(UChar));
		unorm2_normalize(normalizer, units, count, result, length, &status);
	}
	if (U_SUCCESS(status))
		tl_buffer_append_utf16(out, result, length);
	tl_free(units != small_units ? units : NULL);
	tl_free(result != small_result ? result : NULL);
	return U_SUCCESS(status) || tl_icu_failed(job->error, status);
}

/* A stable counting sort of the marks that end the buffer. */
static void
sort_marks(TlBuffer *buffer, size_t start)
{
	size_t length = buffer->length - start;
	char *marks = tl_copy(buffer->arena, buffer->bytes + start, length);
	size_t offsets[COMBINING_CLASSES + 1] = {start};

	for (const char *at = marks; at < marks + length; tl_poll())
	{
		size_t width = tl_utf8_width(*at);

		offsets[u_getCombiningClass(tl_utf8_next(&at)) + 1] += width;
	}
	for (int i = 1; i < COMBINING_CLASSES; i++)
		offsets[i] += offsets[i - 1];
	for (const char *at = marks; at < marks + length; tl_poll())
	{
		TlChar c = tl_utf8_next(&at);
		size_t *offset = &offsets[u_getCombiningClass(c)];

		*offset = (size_t) (tl_utf8_put(buffer->bytes + *offset, c) - buffer->bytes);
	}
	tl_free(marks);
}

/* Decomposes and puts the marks in order, which ICU would do by insertion. */
static void
decompose(const UNormalizer2 *normalizer, TlText text, TlBuffer *out)
{
	TlBuffer parts = {.arena = out->arena};
	size_t marks_start = 0;
	uint8_t last_class = 0;
	bool in_order = true;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll())
	{
		UChar units[MAX_DECOMPOSITION + 1];
		UErrorCode status = U_ZERO_ERROR;
		TlChar c = tl_utf8_next(&at);
		int32_t count = unorm2_getDecomposition(normalizer, c, units, TL_LENGTH(units), &status);

		if (count < 0)
			tl_buffer_append_char(&parts, c);
		else
			tl_buffer_append_utf16(&parts, units, count);
	}
	for (const char *at = parts.bytes; at < parts.bytes + parts.length; tl_poll())
	{
		TlChar c = tl_utf8_next(&at);
		uint8_t class = u_getCombiningClass(c);

		if (class == 0 && !in_order)
			sort_marks(out, marks_start);
		in_order = class == 0 || (in_order && class >= last_class);
		last_class = class;
		tl_buffer_append_char(out, c);
		if (class == 0)
			marks_start = out->length;
	}
	if (!in_order)
		sort_marks(out, marks_start);
	tl_free(parts.bytes);
}

/* FCD leaves a text alone, undecomposed, if its marks are in order. */
static bool
is_ordered_for_fcd(const UNormalizer2 *normalizer, TlText text)
{
	UErrorCode status = U_ZERO_ERROR;
	int32_t trailing_class = 0;

	if (normalizer != unorm2_getInstance(NULL, "nfc", UNORM2_FCD, &status))
		return false;
	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll())
	{
		TlChar c = tl_utf8_next(&at);
		int32_t leading_class = u_getIntPropertyValue(c, UCHAR_LEAD_CANONICAL_COMBINING_CLASS);

		if (leading_class != 0 && leading_class < trailing_class)
			return false;
		trailing_class = u_getIntPropertyValue(c, UCHAR_TRAIL_CANONICAL_COMBINING_CLASS);
	}
	return true;
}

/* A text with no place to split it: in practice, one letter under thousands of marks. */
static bool
normalize_unsplittable(TlJob *job, const UNormalizer2 *normalizer, TlText text, TlBuffer *out)
{
	TlBuffer ordered = {.arena = job->arena};

	if (is_ordered_for_fcd(normalizer, text))
	{
		tl_buffer_append(out, text);
		return true;
	}
	decompose(normalizer, text, &ordered);

	bool ok = tl_check_length(job, ordered.length) &&
			  normalize_piece(job, normalizer, tl_buffer_text(&ordered), out);

	tl_free(ordered.bytes);
	return ok;
}

bool
tl_normalize(TlJob *job, const UNormalizer2 *normalizer, TlText text, TlBuffer *out)
{
	const char *end = tl_text_end(text);

	for (const char *start = text.bytes, *split; start < end; start = split)
	{
		TlText piece = tl_utf8_clip(tl_text_between(start, end), PIECE_BYTES);
		bool ok;

		split = tl_text_end(piece) == end ? end : last_split(normalizer, piece);
		if (split > start)
			ok = normalize_piece(job, normalizer, tl_text_between(start, split), out);
		else
		{
			for (split = tl_text_end(piece); split < end && !splits_at(normalizer, split);
				 tl_poll())
				tl_utf8_next(&split);
			ok = normalize_unsplittable(job, normalizer, tl_text_between(start, split), out);
		}
		tl_tick(job, (size_t) (split - start));
		if (!ok || !tl_check_length(job, out->length))
			return false;
	}
	return true;
}
