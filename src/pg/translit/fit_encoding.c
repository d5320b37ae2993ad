/*
 * fit_encoding(). It romanizes each stretch of characters that the encoding lacks, and keeps the
 * rest. The rules read their neighbours, so a stretch takes its context along.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/text.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

/* How far the rules look back to choose between Zh and ZH. */
#define CHARACTERS_BEFORE 2

#define DEGREE_SIGN 0x00B0
#define MIDDLE_DOT 0x00B7
#define ORDINAL_INDICATOR 0x00BA
#define CAPITAL_IOTA 0x0399
#define SMALL_IOTA 0x03B9
#define FRACTION_SLASH 0x2044
#define SQUARE_ROOT 0x221A

/* Whether it can be part of an exponent, an index, a root or a fraction. ™ and º cannot. */
static bool
is_small_figure(TlChar c)
{
	int32 form = u_getIntPropertyValue(c, UCHAR_DECOMPOSITION_TYPE);

	if (form == U_DT_SUPER || form == U_DT_SUB)
		return !(U_GET_GC_MASK(c) & (U_GC_SO_MASK | U_GC_LO_MASK));
	return c == FRACTION_SLASH || c == SQUARE_ROOT;
}

/* Such a unit may end in a digit, as ㎡ does. */
static bool
is_squared_unit(TlChar c)
{
	return u_getIntPropertyValue(c, UCHAR_DECOMPOSITION_TYPE) == U_DT_SQUARE;
}

/*
 * A character that the rules take for one of the same kind, and always spell with one ASCII
 * character: no rule drops it or, as っ does, doubles it.
 */
static TlChar
stand_in(TlChar c)
{
	if (u_isalpha(c) && uscript_hasScript(c, USCRIPT_GREEK))
		return u_isupper(c) ? CAPITAL_IOTA : SMALL_IOTA;
	if (u_isupper(c))
		return 'Q';
	if (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK))
		return 'q';
	if (c == DEGREE_SIGN)
		return ORDINAL_INDICATOR;
	return is_squared_unit(c) || U_GET_GC_MASK(c) & (U_GC_ND_MASK | U_GC_NO_MASK) ? '0' : ' ';
}

/* A number needs a space before another number, but none before its exponent or its unit. */
static TlChar
stand_in_ahead(TlChar c)
{
	return is_small_figure(c) || is_squared_unit(c) ? ' ' : stand_in(c);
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
		tl_buffer_append_char(&framed, stand_in_ahead(tl_utf8_next(&end)));

	if (!tl_romanize_text(spelling, tl_buffer_text(&framed), ascii))
		return false;
	*ascii = (TlText){ascii->bytes + before, ascii->length - before - after};
	return true;
}

static bool
joins_figures(TlChar c)
{
	return c == '/' || c == '.' || c == ',' || c == MIDDLE_DOT;
}

/* Whether a cut here would part small figures that make one number, and turn 10²⁴ into 10²4. */
static bool
splits_number(TlText text, const char *cut)
{
	const char *behind = cut;
	const char *ahead = cut;

	if (cut == text.bytes || cut == tl_text_end(text))
		return false;

	TlChar before = tl_utf8_previous(&behind);
	TlChar after = tl_utf8_next(&ahead);

	if (joins_figures(before) && behind > text.bytes)
		before = tl_utf8_previous(&behind);
	else if (joins_figures(after) && ahead < tl_text_end(text))
		after = tl_utf8_next(&ahead);
	return is_small_figure(before) && is_small_figure(after);
}

/*
 * The part of the text to romanize next: from its first character that does not fit to the next
 * that fits and is not ASCII, with no number split at either end. The ASCII before it is taken in
 * too, as context. Empty if all fits.
 */
static TlText
next_misfit(TlEncoding *encoding, TlText text)
{
	const char *start = text.bytes + tl_encoding_fitting_prefix(encoding, text);
	const char *end = start;

	for (const char *next = end; next < tl_text_end(text); end = next)
	{
		TlChar c = tl_utf8_next(&next);

		if (c >= 0x80 && end > start && tl_encoding_has_char(encoding, c) &&
			!splits_number(text, end))
			break;
		CHECK_FOR_INTERRUPTS();
	}
	while (splits_number(text, start))
	{
		tl_utf8_previous(&start);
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
					   encoding->name),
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

	TlEncoding *encoding = tl_encoding_open(tl_datum_to_utf8(PG_GETARG_DATUM(1)));

	tl_check_version(TL_FAMILY_ROMANIZE);

	TlSpelling spelling = tl_spelling_arguments(fcinfo, 2);
	TlText given = tl_datum_to_utf8(PG_GETARG_DATUM(0));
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
