/* romanize() and fit_encoding(). */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include <unicode/uchar.h>

#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/translit/spelling.h"
#include "pg/text.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

/* How far the rules look back to choose between Zh and ZH. */
#define CHARACTERS_BEFORE 2

PG_FUNCTION_INFO_V1(tl_romanize);

Datum
tl_romanize(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(2))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_ROMANIZE);

	TlSpelling spelling = tl_spelling_arguments(fcinfo, 1);
	text *string = PG_GETARG_TEXT_PP(0);
	TlText value = tl_text_bytes(string);
	TlText ascii;

	if (tl_ascii_prefix(value) == value.length)
		PG_RETURN_TEXT_P(string);

	value = tl_to_utf8(value);
	tl_spelling_detect_language(&spelling, value);
	if (!tl_romanize_text(&spelling, value, &ascii))
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(tl_from_utf8(ascii));
}

/* An ASCII character of the same kind, which no rule changes or, as っ does, doubles. */
static char
stand_in(TlChar c)
{
	if (u_isupper(c))
		return 'Q';
	if (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK))
		return 'q';
	return u_isdigit(c) ? '0' : ' ';
}

/*
 * Romanizes a part of a value. The characters around it stay as they are, but the rules have to
 * know whether the part starts a word or stands among capitals, so stand-ins go along.
 */
static bool
romanize_part(const TlSpelling *spelling, TlText value, TlText part, TlText *ascii)
{
	TlBuffer framed = {.arena = CurrentMemoryContext};
	const char *start = part.bytes;
	const char *end = tl_text_end(part);
	size_t before = 0;
	size_t after = end < tl_text_end(value) ? 1 : 0;

	for (; before < CHARACTERS_BEFORE && start > value.bytes; before++)
		tl_utf8_previous(&start);
	while (start < part.bytes)
		tl_buffer_append_char(&framed, stand_in(tl_utf8_next(&start)));
	tl_buffer_append(&framed, part);
	if (after > 0)
		tl_buffer_append_char(&framed, stand_in(tl_utf8_next(&end)));

	if (!tl_romanize_text(spelling, tl_buffer_text(&framed), ascii))
		return false;
	*ascii = (TlText){ascii->bytes + before, ascii->length - before - after};
	return true;
}

/*
 * The part of the text to romanize next: from its first character that does not fit to the next
 * that fits and is not ASCII. The ASCII before it is taken in too, as context. Empty if all fits.
 */
static TlText
next_misfit(TlEncoding *encoding, TlText text)
{
	const char *start = text.bytes + tl_encoding_fitting_prefix(encoding, text);
	const char *end = start;

	for (const char *next = end; next < tl_text_end(text); end = next)
	{
		TlChar c = tl_utf8_next(&next);

		if (c >= 0x80 && end > start && tl_encoding_has_char(encoding, c))
			break;
		CHECK_FOR_INTERRUPTS();
	}
	while (end > start && start > text.bytes && !IS_HIGHBIT_SET(start[-1]))
		start--;
	return tl_text_between(start, end);
}

/* A few EBCDIC pages lack brackets or small letters. */
static void
check_spelling_fits(TlEncoding *encoding, TlText ascii)
{
	size_t fitting = tl_encoding_fitting_prefix(encoding, ascii);

	if (fitting < ascii.length)
		ereport(ERROR, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
				errmsg("character \"%c\" does not fit encoding \"%s\"", ascii.bytes[fitting],
					   tl_encoding_name(encoding)),
				errdetail("The encoding lacks some of ASCII, so not every spelling fits it."));
}

/* Appends the value, whose first misfit is given. False if the result is to be NULL. */
static bool
fit(TlEncoding *encoding, const TlSpelling *spelling, TlText value, TlText part, TlBuffer *out)
{
	const char *end = tl_text_end(value);
	const char *at = value.bytes;
	MemoryContext scratch = tl_arena_create(CurrentMemoryContext, "fit_encoding");
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	TlText ascii;

	while (part.length > 0 && romanize_part(spelling, value, part, &ascii))
	{
		check_spelling_fits(encoding, ascii);
		tl_buffer_append(out, tl_text_between(at, part.bytes));
		tl_buffer_append(out, ascii);
		at = tl_text_end(part);
		part = next_misfit(encoding, tl_text_between(at, end));
		MemoryContextReset(scratch);
	}
	tl_buffer_append(out, tl_text_between(at, end));

	MemoryContextSwitchTo(caller);
	tl_arena_destroy(scratch);
	return part.length == 0;
}

PG_FUNCTION_INFO_V1(tl_fit_encoding);

Datum
tl_fit_encoding(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(3))
		PG_RETURN_NULL();

	TlEncoding *encoding = tl_encoding_open(tl_to_utf8(tl_text_bytes(PG_GETARG_TEXT_PP(1))));
	tl_check_version(TL_FAMILY_ROMANIZE);

	TlSpelling spelling = tl_spelling_arguments(fcinfo, 2);
	TlText given = tl_to_utf8(tl_text_bytes(PG_GETARG_TEXT_PP(0)));
	TlText value = tl_transform_utf8(tl_get_transform(TL_SOURCE_ID, tl_text("NFC")), given);
	TlText misfit = next_misfit(encoding, value);
	TlBuffer fitted = {.arena = CurrentMemoryContext};

	if (misfit.length == 0)
		PG_RETURN_TEXT_P(tl_from_utf8(value));
	tl_spelling_detect_language(&spelling, value);
	if (!fit(encoding, &spelling, value, misfit, &fitted))
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(tl_from_utf8(tl_buffer_text(&fitted)));
}
