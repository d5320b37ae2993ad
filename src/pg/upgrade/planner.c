#include "postgres.h"

#include "nodes/supportnodes.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "pg/encoding/names.h"
#include "pg/text.h"
#include "pg/upgrade/guard.h"
#include "pg/upgrade/planner.h"

/* NULL unless that argument is a constant. */
static const Const *
constant_argument(const FuncExpr *call, int number)
{
	const Node *argument = list_nth(call->args, number);

	return IsA(argument, Const) ? (const Const *) argument : NULL;
}

static bool
is_plain_encoding(const Const *name)
{
	return name != NULL && (name->constisnull ||
							!tl_encoding_has_version(
								tl_encoding_open(tl_text_bytes(DatumGetTextPP(name->constvalue)))));
}

static bool
is_exact_match(const Const *match, const Const *ignore_case)
{
	return match != NULL && !match->constisnull && ignore_case != NULL &&
		   strcmp(TextDatumGetCString(match->constvalue), "value") == 0 &&
		   !DatumGetBool(ignore_case->constvalue);
}

/* Whether its constants show that the call would make no check when it ran. */
static bool
is_exempt(const FuncExpr *call, TlFamily family)
{
	const char *name = get_func_name(call->funcid);
	int count = list_length(call->args);

	if (family == TL_FAMILY_CODE_PAGES && strcmp(name, "encoding_is_subset") != 0)
		return is_plain_encoding(constant_argument(call, 1));
	if (family == TL_FAMILY_MATCHING && strcmp(name, "null_default") != 0)
		return is_exact_match(constant_argument(call, count - 3),
							  constant_argument(call, count - 2));
	return false;
}

void
tl_check_planned_call(const Node *request)
{
	if (!IsA(request, SupportRequestSimplify))
		return;

	const SupportRequestSimplify *simplify = (const SupportRequestSimplify *) request;
	TlFamily family = tl_family_of_function(simplify->fcall->funcid);

	/* Without a root the expression is an object's own, which any query of its table loads. */
	if (simplify->root != NULL && family != TL_FAMILY_COUNT &&
		!(tl_checked_families & TL_FAMILY_BIT(family)) && !is_exempt(simplify->fcall, family))
		tl_check_version(family);
}

PG_FUNCTION_INFO_V1(tl_version_support);

Datum
tl_version_support(PG_FUNCTION_ARGS)
{
	tl_check_planned_call((const Node *) PG_GETARG_POINTER(0));
	PG_RETURN_POINTER(NULL);
}

PG_FUNCTION_INFO_V1(tl_version_support_1_1);

/* Its name in the script of 1.1. */
Datum
tl_version_support_1_1(PG_FUNCTION_ARGS)
{
	return tl_version_support(fcinfo);
}
