/* romanize(). */
#include "postgres.h"

#include "pg/text.h"
#include "pg/translit/spelling.h"
#include "pg/upgrade/guard.h"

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
