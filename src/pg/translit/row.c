/* translit_row(): every text column of a row. */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "pg/text_walker.h"
#include "pg/translit/transforms.h"
#include "pg/upgrade/guard.h"

PG_FUNCTION_INFO_V1(tl_translit_row);

typedef struct RowCall
{
	TlTransformMemo memo;
	TlTextWalker walker;
	TlShape *shape;
} RowCall;

/* Looks the transform up for each column, because a domain's constraint may open others. */
static text *
transform_column(void *state, text *string, Oid collation pg_attribute_unused())
{
	FunctionCallInfo fcinfo = state;
	RowCall *call = fcinfo->flinfo->fn_extra;

	return tl_transform_value(tl_transform_argument(fcinfo, TL_SOURCE_ID, &call->memo), string);
}

static RowCall *
prepare_call(FmgrInfo *function)
{
	if (function->fn_extra != NULL)
		return function->fn_extra;

	Oid type = get_fn_expr_argtype(function, 0);

	if (!type_is_rowtype(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("translit_row takes a row, not a value of type %s", format_type_be(type)),
				errhint("For a single value, use translit."));

	RowCall *call = MemoryContextAllocZero(function->fn_mcxt, sizeof(RowCall));

	call->walker =
		(TlTextWalker){.map = transform_column, .is_shallow = true, .context = function->fn_mcxt};
	call->shape = tl_shape_of(&call->walker, type, -1, InvalidOid);
	return function->fn_extra = call;
}

Datum
tl_translit_row(PG_FUNCTION_ARGS)
{
	RowCall *call = prepare_call(fcinfo->flinfo);
	Datum row = PG_GETARG_DATUM(0);

	tl_check_version(TL_FAMILY_TRANSLIT);
	/* The id is checked even for a row with no text. */
	tl_transform_argument(fcinfo, TL_SOURCE_ID, &call->memo);
	call->walker.state = fcinfo;
	tl_walk_text(&call->walker, call->shape, &row, &fcinfo->isnull);
	return row;
}
