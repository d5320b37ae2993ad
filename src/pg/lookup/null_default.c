/* null_default(): a fallback for missing values. */
#include "postgres.h"

#include "access/detoast.h"
#include "miscadmin.h"
#include "utils/array.h"

#include "pg/errors.h"
#include "pg/lookup/argument.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"
#include "replace/characters.h"

#define MARKERS_ARGUMENT 2

static inline Datum
string_or_fallback(FunctionCallInfo fcinfo, bool is_missing)
{
	NullableDatum result = fcinfo->args[is_missing ? 1 : 0];

	fcinfo->isnull = result.isnull;
	return result.value;
}

/* Neither fetches nor decompresses the value. */
static inline bool
is_empty(Datum string)
{
	const void *value = DatumGetPointer(string);

	if (unlikely(VARATT_IS_EXTERNAL(value)))
		return toast_raw_datum_size(string) == VARHDRSZ;
	return VARSIZE_ANY_EXHDR(value) == 0;
}

PG_FUNCTION_INFO_V1(tl_null_default);

Datum
tl_null_default(PG_FUNCTION_ARGS)
{
	return string_or_fallback(fcinfo, PG_ARGISNULL(0) || is_empty(PG_GETARG_DATUM(0)));
}

static TlText
trimmed(Datum string)
{
	return tl_trim_blanks(tl_datum_to_utf8(string));
}

static void
add_markers(TlMatcher *matcher, Datum markers)
{
	ArrayIterator iterator = array_create_iterator(DatumGetArrayTypeP(markers), 0, NULL);
	Datum marker;
	bool is_null;
	TlError error;

	while (array_iterate(iterator, &marker, &is_null))
	{
		if (!is_null && !tl_matcher_add(matcher, trimmed(marker), (TlText){NULL, 0}, &error))
			tl_raise(&error);
		CHECK_FOR_INTERRUPTS();
	}
}

static bool
is_marker(FunctionCallInfo fcinfo, TlText value)
{
	static const TlArgumentReader reader = {MARKERS_ARGUMENT, add_markers};
	TlArgumentSite *site = fcinfo->flinfo->fn_extra;
	TlText unused;

	if (PG_ARGISNULL(MARKERS_ARGUMENT))
		return false;
	if (!tl_argument_site_is_ready(site))
	{
		site = tl_argument_site(fcinfo, &reader);
		site->options.rules = (TlMatchRules){TL_MATCH_VALUE, .ignore_case = true};
		tl_argument_compile(site, fcinfo, &reader);
	}
	return tl_matcher_replace(site->matcher, value, CurrentMemoryContext, &unused) != TL_NO_MATCH;
}

PG_FUNCTION_INFO_V1(tl_null_default_markers);

Datum
tl_null_default_markers(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_MATCHING);

	TlText value = PG_ARGISNULL(0) ? tl_text("") : trimmed(PG_GETARG_DATUM(0));

	return string_or_fallback(fcinfo, value.length == 0 || is_marker(fcinfo, value));
}
