#include "postgres.h"

#include "nodes/primnodes.h"

#include "pg/call.h"

/* get_fn_expr_arg_stable() will not do: it counts PL/pgSQL's variables as stable. */
bool
tl_arguments_are_constant(FunctionCallInfo fcinfo, int first)
{
	const Node *call = fcinfo->flinfo->fn_expr;

	if (call == NULL || !IsA(call, FuncExpr) ||
		((const FuncExpr *) call)->funcid != fcinfo->flinfo->fn_oid)
		return false;
	for (int i = first; i < PG_NARGS(); i++)
		if (!IsA(list_nth(((const FuncExpr *) call)->args, i), Const))
			return false;
	return true;
}
