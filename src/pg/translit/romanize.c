/* romanize(). */
#include "postgres.h"

#include "mb/pg_wchar.h"

#include "pg/call.h"
#include "pg/text.h"
#include "pg/translit/spelling.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_romanize);

/* Constant arguments are read once for a call site. */
static inline TlSpelling
spelling_of_call(FunctionCallInfo fcinfo)
{
	FmgrInfo *function = fcinfo->flinfo;

	if (likely(function->fn_extra != NULL))
		return *(const TlSpelling *) function->fn_extra;

	TlSpelling spelling = tl_spelling_arguments(fcinfo, 1);

	if (tl_arguments_are_constant(fcinfo, 1))
		function->fn_extra = tl_copy(function->fn_mcxt, &spelling, sizeof(spelling));
	return spelling;
}

/* Returns NULL for a NULL result. */
static text *
romanize_value(TlSpelling spelling, text *string)
{
	TlText value = tl_text_bytes(string);

	/* Such bytes are safe to search for kana before they are checked. */
	bool is_searchable = GetDatabaseEncoding() == PG_UTF8 && !tl_utf8_is_cut_short(value);
	TlText spelled;

	if (!is_searchable)
		value = tl_to_utf8(value);
	tl_spelling_detect_language(&spelling, value);
	if (!is_searchable || spelling.language.kind == TL_JAPANESE)
		return tl_romanize_text(&spelling, is_searchable ? tl_verified(value) : value, &spelled)
				   ? tl_from_utf8(spelled)
				   : NULL;

	/* One rule file does it all. It checks the bytes as it goes, and writes a value directly. */
	text *result = tl_transform_value(tl_get_rule_file(spelling.language.rules), string);

	spelled = tl_text_bytes(result);
	if (!tl_settle_unknown(spelling.on_unknown, &spelled))
		return NULL;
	return spelled.bytes == VARDATA_ANY(result) ? result : tl_from_utf8(spelled);
}

Datum
tl_romanize(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(2))
		PG_RETURN_NULL();

	tl_check_version(TL_FAMILY_ROMANIZE);

	TlSpelling spelling = spelling_of_call(fcinfo);
	text *string = PG_GETARG_TEXT_PP(0);
	TlText value = tl_text_bytes(string);
	text *result =
		tl_ascii_prefix(value) == value.length ? string : romanize_value(spelling, string);

	if (result == NULL)
		PG_RETURN_NULL();
	PG_RETURN_TEXT_P(result);
}
