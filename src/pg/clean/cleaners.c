/* fix_mojibake() and clean_text(). */
#include "postgres.h"

#include "fmgr.h"

#include "clean/flaws.h"
#include "clean/mojibake.h"
#include "pg/clean/cleaners.h"
#include "pg/clean/named_page.h"
#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_fix_mojibake_sql);
PG_FUNCTION_INFO_V1(tl_fix_mojibake_read_as);
PG_FUNCTION_INFO_V1(tl_clean_text);

TlText
tl_without_mojibake(TlText utf8)
{
	TlText mended;
	TlError error;

	if (!tl_fix_mojibake(utf8, CurrentMemoryContext, &mended, &error))
		tl_raise(&error);
	return mended;
}

/* By our engine, since ICU's normalizer cannot be cancelled, and is quadratic in a run of marks. */
TlText
tl_in_nfc(TlText utf8)
{
	return tl_run_rule_file("nfc", utf8);
}

Datum
tl_fix_mojibake_sql(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_CLEANING);

	text *string = PG_GETARG_TEXT_PP(0);
	TlText utf8 = tl_to_utf8(tl_text_bytes(string));
	TlText mended = tl_without_mojibake(utf8);

	PG_RETURN_TEXT_P(mended.bytes == utf8.bytes ? string : tl_from_utf8(mended));
}

Datum
tl_fix_mojibake_read_as(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_CLEANING);

	text *string = PG_GETARG_TEXT_PP(0);
	TlPage *page = tl_page_argument(fcinfo, 1);
	TlText utf8 = tl_to_utf8(tl_text_bytes(string));
	TlText mended = tl_undo_misreading(page, utf8, CurrentMemoryContext);

	PG_RETURN_TEXT_P(mended.bytes == utf8.bytes ? string : tl_from_utf8(mended));
}

Datum
tl_clean_text(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_CLEANING);

	text *string = PG_GETARG_TEXT_PP(0);
	TlText utf8 = tl_to_utf8(tl_text_bytes(string));
	TlText clean = utf8;
	TlBuffer out = {.arena = CurrentMemoryContext};

	/* Removing comes first, as it may bring a mark next to its letter. */
	if (tl_survey(utf8).flaws & TL_REMOVABLE_FLAWS)
	{
		tl_remove_flaws(utf8, &out);
		clean = tl_buffer_text(&out);
	}
	clean = tl_in_nfc(clean);
	PG_RETURN_TEXT_P(clean.bytes == utf8.bytes ? string : tl_from_utf8(clean));
}
