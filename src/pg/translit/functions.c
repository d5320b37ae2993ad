/* translit(), translit_rules(), base_chars() and translit_ids(). */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"

#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_translit);
PG_FUNCTION_INFO_V1(tl_translit_rules);
PG_FUNCTION_INFO_V1(tl_base_chars);
PG_FUNCTION_INFO_V1(tl_translit_ids);

static inline Datum
apply_argument(FunctionCallInfo fcinfo, TlSourceKind kind)
{
	FmgrInfo *function = fcinfo->flinfo;

	if (unlikely(function->fn_extra == NULL))
		function->fn_extra = MemoryContextAllocZero(function->fn_mcxt, sizeof(TlTransformMemo));

	text *value = PG_GETARG_TEXT_PP(0);

	PG_RETURN_TEXT_P(
		tl_transform_value(tl_transform_argument(fcinfo, kind, function->fn_extra), value));
}

Datum
tl_translit(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_TRANSLIT);
	return apply_argument(fcinfo, TL_SOURCE_ID);
}

Datum
tl_translit_rules(PG_FUNCTION_ARGS)
{
	tl_check_version(TL_FAMILY_RULES);
	return apply_argument(fcinfo, TL_SOURCE_RULES);
}

Datum
tl_base_chars(PG_FUNCTION_ARGS)
{
	text *value = PG_GETARG_TEXT_PP(0);

	tl_check_version(TL_FAMILY_BASE_CHARS);
	PG_RETURN_TEXT_P(tl_transform_value(tl_get_rule_file("base"), value));
}

static int
compare_ids(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(a), lfirst(b));
}

Datum
tl_translit_ids(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	List *ids = NIL;
	ListCell *cell;
	size_t position = 0;

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	for (const char *id; (id = tl_engine_next_id(tl_engine(), &position)) != NULL;)
		ids = lappend(ids, pstrdup(id));
	list_sort(ids, compare_ids);
	foreach (cell, ids)
	{
		Datum id = CStringGetTextDatum(lfirst(cell));
		bool is_null = false;

		tuplestore_putvalues(result->setResult, result->setDesc, &id, &is_null);
	}
	return (Datum) 0;
}
