/*
 * ICU's transliterators work on any text that offers a few callbacks. Ours is a gap buffer, so that
 * an edit does not move the rest of the text, and its callbacks are where a cancel or a result
 * that is too long is noticed.
 */
#include "transform/passes/icu.h"

#include <stdlib.h>

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "base/utf16.h"
#include "transform/parse/scanner.h"

#define PIECE_BYTES 4096
#define SPARE_UNITS 64

/* What ICU reads outside the text, and everywhere once it is to stop. */
#define NO_UNIT 0xFFFF

/*
 * A gap buffer behind ICU's callbacks. They cannot raise an error, since a longjmp would leave
 * ICU's mutex locked. So they turn inert instead, and ICU runs off the end of the text.
 */
typedef struct Text
{
	UChar *units; /* from malloc() */
	int32_t capacity;
	int32_t gap_start;
	int32_t gap_end;
	size_t max_units;
	size_t wanted_units; /* by the edit that failed */
	bool is_inert;
	bool splits_pairs; /* as the job does */
} Text;

static int32_t
text_length(const UReplaceable *handle)
{
	const Text *text = (const Text *) handle;

	return text->capacity - (text->gap_end - text->gap_start);
}

static UChar
text_unit_at(const UReplaceable *handle, int32_t offset)
{
	const Text *text = (const Text *) handle;

	if (offset < 0 || offset >= text_length(handle) || text->is_inert || tl_stop_requested())
		return NO_UNIT;
	return text
		->units[offset < text->gap_start ? offset : offset - text->gap_start + text->gap_end];
}

static UChar32
text_char_at(const UReplaceable *handle, int32_t offset)
{
	UChar unit = text_unit_at(handle, offset);

	/*
	 * Hex-Any steps over the second half of a pair by the length of the whole, and so misses the
	 * escape that comes next. Shown that half alone, it keeps the next character whole.
	 */
	if (!U16_IS_SURROGATE(unit) || (U16_IS_TRAIL(unit) && !((const Text *) handle)->splits_pairs))
		return unit;

	UChar lead = U16_IS_LEAD(unit) ? unit : text_unit_at(handle, offset - 1);
	UChar trail = U16_IS_LEAD(unit) ? text_unit_at(handle, offset + 1) : unit;

	return U16_IS_LEAD(lead) && U16_IS_TRAIL(trail) ? U16_GET_SUPPLEMENTARY(lead, trail) : unit;
}

static void
move_gap(Text *text, int32_t offset)
{
	int32_t width = text->gap_end - text->gap_start;

	if (offset < text->gap_start)
		memmove(text->units + offset + width, text->units + offset,
				(size_t) (text->gap_start - offset) * sizeof(UChar));
	else
		memmove(text->units + text->gap_start, text->units + text->gap_end,
				(size_t) (offset - text->gap_start) * sizeof(UChar));
	text->gap_start = offset;
	text->gap_end = offset + width;
}

/* Whether the gap can take this many units, after growing it if need be. */
static bool
make_room(Text *text, int32_t count)
{
	size_t needed = (size_t) text_length((UReplaceable *) text) + (size_t) count;
	int32_t tail = text->capacity - text->gap_end;

	text->is_inert = text->is_inert || tl_stop_requested();
	if (text->is_inert || (text->units != NULL && count <= text->gap_end - text->gap_start))
		return !text->is_inert;

	size_t capacity = needed + needed / 2 + SPARE_UNITS;
	UChar *units = needed > text->max_units ? NULL : realloc(text->units, capacity * sizeof(UChar));

	if (units == NULL)
	{
		text->wanted_units = needed;
		text->is_inert = true;
		return false;
	}
	memmove(units + capacity - tail, units + text->gap_end, (size_t) tail * sizeof(UChar));
	text->units = units;
	text->capacity = (int32_t) capacity;
	text->gap_end = text->capacity - tail;
	return true;
}

static int32_t
pin(const Text *text, int32_t offset)
{
	return TL_MAX(0, TL_MIN(offset, text_length((const UReplaceable *) text)));
}

static void
text_replace(UReplaceable *handle, int32_t start, int32_t limit, const UChar *units, int32_t count)
{
	Text *text = (Text *) handle;
	int32_t removed = TL_MAX(0, pin(text, limit) - pin(text, start));

	if (!make_room(text, count))
		return;
	move_gap(text, pin(text, start));
	text->gap_end += removed;
	for (int32_t i = 0; i < count; i++)
		text->units[text->gap_start++] = units[i];
}

static void
text_extract(UReplaceable *handle, int32_t start, int32_t limit, UChar *units)
{
	for (int32_t offset = start; offset < limit; offset++)
		*units++ = text_unit_at(handle, offset);
}

static void
text_copy(UReplaceable *handle, int32_t start, int32_t limit, int32_t destination)
{
	Text *text = (Text *) handle;

	if (limit <= start || !make_room(text, limit - start))
		return;
	move_gap(text, pin(text, destination));
	text_extract(handle, start, limit, text->units + text->gap_start);
	text->gap_start += limit - start;
}

static void
free_text(void *text)
{
	free(((Text *) text)->units);
}

static bool
run_piece(TlJob *job, const UTransliterator *icu, Text *text, TlText piece, TlBuffer *out)
{
	static const UReplaceableCallbacks callbacks = {text_length,  text_unit_at, text_char_at,
													text_replace, text_extract, text_copy};
	UErrorCode status = U_ZERO_ERROR;

	text->gap_start = 0;
	text->gap_end = text->capacity;
	if (make_room(text, (int32_t) piece.length))
	{
		int32_t limit = text->gap_start = tl_to_utf16(piece, text->units);

		utrans_trans(icu, (UReplaceable *) text, &callbacks, 0, &limit, &status);
	}

	/* A pending interrupt has spoiled the text even if it turns out to raise no error. */
	bool was_stopped = text->is_inert || tl_stop_requested();

	tl_poll();
	if (text->wanted_units > 0)
		return tl_check_length(job, text->wanted_units) &&
			   tl_icu_failed(job->error, U_MEMORY_ALLOCATION_ERROR);
	if (U_FAILURE(status))
		return tl_icu_failed(job->error, status);
	text->is_inert = false;
	if (was_stopped)
		return run_piece(job, icu, text, piece, out);
	tl_buffer_append_utf16(out, text->units, text->gap_start);
	tl_buffer_append_utf16(out, text->units + text->gap_end, text->capacity - text->gap_end);
	return tl_check_length(job, out->length);
}

/* An escape starts with a backslash, "&" or "U+", and goes on with only these. */
static bool
may_continue_escape(TlText rest)
{
	TlChar c = tl_utf8_peek(rest.bytes);

	if (c == 'U' && rest.length > 1 && rest.bytes[1] == '+')
		return false;
	return tl_is_blank(c) || (c < 0x80 && (u_isalnum(c) || strchr("#+;{}<>()-", c) != NULL));
}

/* Inert callbacks do not hurry ICU along, so where it is safe ICU gets a piece at a time. */
static TlText
next_piece(TlPassKind kind, TlText text)
{
	const char *end = tl_text_end(kind == TL_PASS_ICU ? text : tl_utf8_clip(text, PIECE_BYTES));

	/* No escape is as long as a piece. */
	while (kind == TL_PASS_UNESCAPE && end < tl_text_end(tl_utf8_clip(text, 2 * PIECE_BYTES)) &&
		   may_continue_escape(tl_text_between(end, tl_text_end(text))))
		tl_utf8_next(&end);
	return tl_text_between(text.bytes, end);
}

bool
tl_icu_pass_run(TlJob *job, const TlPass *pass, TlText input, TlBuffer *out)
{
	TlArena *owner = tl_arena_create(job->arena, "translit ICU text");
	Text *text = tl_alloc_zero(owner, sizeof(Text));
	bool ok = true;

	tl_arena_adopt(owner, free_text, text);
	text->max_units = job->max_bytes;
	text->splits_pairs = job->splits_pairs;
	while (ok && input.length > 0)
	{
		TlText piece = next_piece(pass->kind, input);

		ok = run_piece(job, pass->icu, text, piece, out);
		input = tl_text_between(tl_text_end(piece), tl_text_end(input));
	}
	tl_arena_destroy(owner);
	return ok;
}

static void
close_transliterator(void *icu)
{
	utrans_close(icu);
}

TlPass *
tl_icu_pass_open(TlArena *arena, TlPassKind kind, TlText id, TlError *error)
{
	UChar *units = tl_alloc(arena, id.length * sizeof(UChar));
	UErrorCode status = U_ZERO_ERROR;
	UTransliterator *icu =
		utrans_openU(units, tl_to_utf16(id, units), UTRANS_FORWARD, NULL, 0, NULL, &status);

	tl_free(units);
	if (U_FAILURE(status))
	{
		tl_fail(error, TL_INVALID_ARGUMENT, "ICU cannot open transform id \"%.*s\"", TL_QUOTED(id));
		tl_fail_detail(error, "ICU reports %s.", u_errorName(status));
		return NULL;
	}
	tl_arena_adopt(arena, close_transliterator, icu);
	return tl_pass_create(arena, (TlPass){.kind = kind, .icu = icu});
}
