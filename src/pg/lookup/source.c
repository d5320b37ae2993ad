#include "postgres.h"

#include "access/relation.h"
#include "utils/builtins.h"
#include "utils/rel.h"

#include "pg/lookup/index.h"
#include "pg/lookup/matcher.h"
#include "pg/lookup/source.h"
#include "pg/relation.h"
#include "pg/row_receiver.h"
#include "pg/text.h"

static List *
columns_of(Relation lookup)
{
	List *columns = NIL;

	for (int i = 0; i < RelationGetNumberOfAttributes(lookup); i++)
		if (!TupleDescAttr(RelationGetDescr(lookup), i)->attisdropped)
			columns = lappend(columns, TupleDescAttr(RelationGetDescr(lookup), i));
	return columns;
}

static int
describe_columns(List *columns)
{
	StringInfoData names;
	ListCell *cell;

	if (columns == NIL)
		return errdetail("It has no columns.");
	initStringInfo(&names);
	foreach (cell, columns)
		appendStringInfo(&names, "%s\"%s\"", names.len > 0 ? ", " : "",
						 NameStr(((Form_pg_attribute) lfirst(cell))->attname));
	return errdetail("Its columns are %s.", names.data);
}

/* NULL if the name is empty. */
static Form_pg_attribute
named_column(Relation lookup, List *columns, const char *name)
{
	ListCell *cell;

	if (*name == '\0')
		return NULL;
	foreach (cell, columns)
		if (namestrcmp(&((Form_pg_attribute) lfirst(cell))->attname, name) == 0)
			return lfirst(cell);
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("column \"%s\" of lookup \"%s\" does not exist", name,
				   RelationGetRelationName(lookup)),
			describe_columns(columns));
}

static void
choose_columns(Relation lookup, const TlLookupName *name, Form_pg_attribute *search,
			   Form_pg_attribute *replace)
{
	List *columns = columns_of(lookup);

	*search = named_column(lookup, columns, NameStr(name->search_column));
	*replace = named_column(lookup, columns, NameStr(name->replace_column));
	if (*search != NULL && *replace != NULL)
		return;
	if (list_length(columns) != 2)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("lookup \"%s\" does not have exactly two columns",
					   RelationGetRelationName(lookup)),
				describe_columns(columns), errhint("Name search_column and replace_column."));

	bool swapped = *search == lsecond(columns) || *replace == linitial(columns);

	*search = list_nth(columns, swapped ? 1 : 0);
	*replace = list_nth(columns, swapped ? 0 : 1);
}

static void
free_plan(void *plan)
{
	SPI_freeplan(plan);
}

static SPIPlanPtr
prepare(TlSource *source, const char *query, int parameters)
{
	SPIPlanPtr plan =
		SPI_prepare_cursor(query, parameters, &source->key_type, CURSOR_OPT_GENERIC_PLAN);

	if (plan == NULL || SPI_keepplan(plan) != 0)
		elog(ERROR, "could not prepare \"%s\": %s", query, SPI_result_code_string(SPI_result));
	tl_arena_adopt(source->shared.arena, free_plan, plan);
	return plan;
}

static void
examine_plan(TlSource *source)
{
	CachedPlan *cached = SPI_plan_get_cached_plan(source->all_rows);
	const PlannedStmt *plan = linitial_node(PlannedStmt, cached->stmt_list);
	const CachedPlanSource *query = linitial(SPI_plan_get_plan_sources(source->all_rows));

	source->estimated_rows = plan->planTree->plan_rows;
	tl_dependencies_watch(&source->dependencies, source->shared.arena, linitial(query->query_list),
						  plan);
	ReleaseCachedPlan(cached, CurrentResourceOwner);
}

TlSource *
tl_source_create(const TlLookupName *name, bool may_probe)
{
	TlSource *source =
		tl_shared_create(sizeof(*source), "translit lookup query", (TlCacheKey){.bytes = {"", 0}});
	Form_pg_attribute search;
	Form_pg_attribute replace;

	SPI_connect();

	Relation lookup = tl_relation_open(name->relation, AccessShareLock);

	choose_columns(lookup, name, &search, &replace);

	char *query =
		psprintf("SELECT l.%s::pg_catalog.text, l.%s::pg_catalog.text FROM %s l",
				 quote_identifier(NameStr(search->attname)),
				 quote_identifier(NameStr(replace->attname)), tl_relation_sql_name(lookup));
	char *condition = may_probe ? tl_index_condition(lookup, search, &source->key_type) : NULL;

	source->all_rows = prepare(source, query, 0);
	examine_plan(source);
	if (condition != NULL)
		source->one_key = prepare(source, psprintf("%s WHERE %s", query, condition), 1);
	relation_close(lookup, NoLock);
	SPI_finish();
	return source;
}

static TlText
column_text(const TupleTableSlot *row, int column)
{
	if (row->tts_isnull[column])
		return (TlText){NULL, 0};
	return tl_text_bytes(DatumGetTextPP(row->tts_values[column]));
}

static void
add_row(void *matcher, const TupleTableSlot *row)
{
	if (!row->tts_isnull[0])
		tl_replace_add(matcher, column_text(row, 0), column_text(row, 1));
}

/* Being read-only, the query runs under the caller's snapshot. */
static void
run(SPIPlanPtr plan, ParamListInfo parameters, TlMatcher *matcher)
{
	SPI_connect();

	SPIExecuteOptions options = {
		.params = parameters, .read_only = true, .dest = tl_row_receiver(add_row, matcher)};
	int status = SPI_execute_plan_extended(plan, &options);

	if (status < 0)
		elog(ERROR, "could not read a lookup: %s", SPI_result_code_string(status));
	SPI_finish();
}

void
tl_source_read(const TlSource *source, TlMatcher *matcher)
{
	run(source->all_rows, NULL, matcher);
}

void
tl_source_probe(const TlSource *source, const text *string, TlMatcher *matcher)
{
	ParamListInfo parameters = makeParamList(1);

	parameters->params[0] =
		(ParamExternData){.pflags = PARAM_FLAG_CONST, .ptype = source->key_type};
	if (tl_index_key(source->key_type, string, &parameters->params[0].value))
		run(source->one_key, parameters, matcher);
}
