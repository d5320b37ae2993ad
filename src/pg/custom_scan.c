#include "postgres.h"

#include "miscadmin.h"

#include "pg/custom_scan.h"

static bool
has_custom_scan(const Plan *plan)
{
	List *children = NIL;
	ListCell *cell;

	check_stack_depth();
	if (plan == NULL)
		return false;
	if (IsA(plan, Append))
		children = ((const Append *) plan)->appendplans;
	else if (IsA(plan, MergeAppend))
		children = ((const MergeAppend *) plan)->mergeplans;
	else if (IsA(plan, SubqueryScan))
		children = list_make1(((const SubqueryScan *) plan)->subplan);
	foreach (cell, children)
		if (has_custom_scan(lfirst(cell)))
			return true;
	return IsA(plan, CustomScan) || has_custom_scan(plan->lefttree) ||
		   has_custom_scan(plan->righttree);
}

bool
tl_has_custom_scan(const PlannedStmt *statement)
{
	ListCell *cell;

	foreach (cell, statement->subplans)
		if (has_custom_scan(lfirst(cell)))
			return true;
	return has_custom_scan(statement->planTree);
}
