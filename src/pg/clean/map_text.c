/*
 * map_text(). The cleaner is called through an ordinary planned expression, cleaner($1). That fills
 * in its defaults, checks the right to execute it, and inlines it if it is simple SQL. The right to
 * use its schema is checked only when a name is looked up, and an OID has no name, so we do that.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/namespace.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/regproc.h"
#include "utils/syscache.h"

#include "base/host.h"
#include "pg/text_walker.h"

PG_FUNCTION_INFO_V1(tl_map_text);

/* The cleaner, ready to run on strings of one collation. */
typedef struct Prepared
{
	Oid collation;
	ExprState *expression;
} Prepared;

typedef struct MapCall
{
	TlTextWalker walker;
	TlShape *shape;

	/* The rest is for one cleaner, and lives in the context. */
	Oid cleaner;
	Oid user;
	uint64 catalog_changes;
	MemoryContext context;
	ExprContext *evaluation;
	List *prepared;
} MapCall;

/*
 * PL/pgSQL keeps a call for a whole transaction, during which its cleaner may be redefined, or the
 * rights to it revoked.
 */
static uint64 catalog_changes;

static void
count_change(Datum argument pg_attribute_unused(), int cache pg_attribute_unused(),
			 uint32 hash pg_attribute_unused())
{
	catalog_changes++;
}

static uint64
catalog_changes_so_far(void)
{
	static const int catalogs[] = {PROCOID, NAMESPACEOID, AUTHOID, AUTHMEMROLEMEM};
	static bool is_listening;

	for (size_t i = 0; !is_listening && i < lengthof(catalogs); i++)
		CacheRegisterSyscacheCallback(catalogs[i], count_change, 0);
	is_listening = true;
	return catalog_changes;
}

static bool
is_text(Oid type)
{
	return type == TEXTOID || type == VARCHAROID;
}

static void
refuse_volatile(Oid cleaner, bool is_volatile)
{
	if (is_volatile)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cleaner \"%s\" is volatile", format_procedure(cleaner)),
				errhint("Declare it IMMUTABLE or STABLE, if it and its defaults are."));
}

/* Returns cleaner($1). */
static Expr *
build_call(Oid cleaner, Oid collation)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(cleaner));

	if (!HeapTupleIsValid(tuple))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
				errmsg("function with OID %u does not exist", cleaner));

	Form_pg_proc function = (Form_pg_proc) GETSTRUCT(tuple);
	Param *string = makeNode(Param);

	/* It raises the error that the cleaner's qualified name would. */
	LookupExplicitNamespace(get_namespace_name(function->pronamespace), false);
	if (function->prokind != PROKIND_FUNCTION || function->proretset || function->pronargs == 0 ||
		function->pronargs - function->pronargdefaults > 1 ||
		!is_text(function->proargtypes.values[0]) || !is_text(getBaseType(function->prorettype)))
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("cleaner \"%s\" is not a function from text to text", format_procedure(cleaner)),
			errhint("Any further arguments need defaults. To pass others, wrap the call in a "
					"function of your own."));
	refuse_volatile(cleaner, function->provolatile == PROVOLATILE_VOLATILE);

	string->paramkind = PARAM_EXTERN;
	string->paramid = 1;
	string->paramtype = function->proargtypes.values[0];
	string->paramtypmod = -1;
	string->paramcollid = collation;
	string->location = -1;

	FuncExpr *call = makeFuncExpr(cleaner, function->prorettype, list_make1(string), collation,
								  collation, COERCE_EXPLICIT_CALL);

	ReleaseSysCache(tuple);
	return (Expr *) call;
}

static ExprState *
expression_for(MapCall *call, Oid collation)
{
	for (int i = 0; i < list_length(call->prepared); i++)
	{
		const Prepared *known = list_nth(call->prepared, i);

		if (known->collation == collation)
			return known->expression;
	}

	MemoryContext outer = MemoryContextSwitchTo(call->context);
	Expr *planned = expression_planner(build_call(call->cleaner, collation));
	Prepared *prepared = palloc(sizeof(*prepared));

	refuse_volatile(call->cleaner, contain_volatile_functions((Node *) planned));
	*prepared = (Prepared){collation, ExecInitExpr(planned, NULL)};
	call->prepared = lappend(call->prepared, prepared);
	MemoryContextSwitchTo(outer);
	return prepared->expression;
}

static text *
clean_string(void *state, text *string, Oid collation)
{
	MapCall *call = state;
	bool is_null;

	call->evaluation->ecxt_param_list_info->params[0].value = PointerGetDatum(string);

	Datum result = ExecEvalExpr(expression_for(call, collation), call->evaluation, &is_null);

	return is_null ? NULL : DatumGetTextPP(result);
}

/* The cleaner is checked here, so even for a value with no string. */
static void
choose_cleaner(MapCall *call, Oid cleaner)
{
	call->evaluation = NULL;
	call->prepared = NIL;
	call->cleaner = cleaner;
	call->user = GetUserId();
	call->catalog_changes = catalog_changes_so_far();
	MemoryContextReset(call->context);
	expression_for(call, DEFAULT_COLLATION_OID);

	MemoryContext outer = MemoryContextSwitchTo(call->context);
	ParamListInfo parameters = makeParamList(1);
	Oid *types;
	int count;

	get_func_signature(cleaner, &types, &count);
	parameters->params[0] = (ParamExternData){.ptype = types[0]};
	call->evaluation = CreateStandaloneExprContext();
	call->evaluation->ecxt_param_list_info = parameters;
	MemoryContextSwitchTo(outer);
}

static MapCall *
prepare_call(FmgrInfo *function, Oid collation)
{
	if (function->fn_extra != NULL)
		return function->fn_extra;

	Oid type = get_fn_expr_argtype(function, 0);
	MapCall *call = MemoryContextAllocZero(function->fn_mcxt, sizeof(MapCall));

	call->walker = (TlTextWalker){.map = clean_string, .state = call, .context = function->fn_mcxt};
	call->shape = tl_shape_of(&call->walker, type, -1, collation);
	if (call->shape == NULL && !type_is_array_domain(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("map_text cannot look into a value of type %s", format_type_be(type)),
				errhint("It takes a string, a row, an array, json or jsonb."));
	call->context = tl_arena_create(function->fn_mcxt, "translit cleaner");
	return function->fn_extra = call;
}

Datum
tl_map_text(PG_FUNCTION_ARGS)
{
	MapCall *call = prepare_call(fcinfo->flinfo, PG_GET_COLLATION());
	Datum value = PG_GETARG_DATUM(0);

	if (call->evaluation == NULL || call->cleaner != PG_GETARG_OID(1) ||
		call->user != GetUserId() || call->catalog_changes != catalog_changes)
		choose_cleaner(call, PG_GETARG_OID(1));
	if (call->shape != NULL)
		tl_walk_text(&call->walker, call->shape, &value, &fcinfo->isnull);
	return value;
}
