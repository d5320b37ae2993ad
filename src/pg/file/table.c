#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/typcache.h"

#include "pg/file/table.h"

TlFileTable
tl_file_table(const char *name, TupleDesc description)
{
	TlFileTable table = {.name = pstrdup(name),
						 .description = CreateTupleDescCopyConstr(description)};

	for (int i = 0; i < description->natts; i++)
		if (!TupleDescAttr(description, i)->attisdropped)
			table.columns = lappend(table.columns, TupleDescAttr(table.description, i));
	return table;
}

TlFileTable
tl_file_target(Relation target)
{
	TlFileTable table = tl_file_table(RelationGetRelationName(target), RelationGetDescr(target));

	table.is_for_insert = true;
	return table;
}

size_t
tl_file_find_column(const TlFileTable *table, const char *option, const char *name)
{
	ListCell *cell;

	foreach (cell, table->columns)
		if (strcmp(NameStr(((Form_pg_attribute) lfirst(cell))->attname), name) == 0)
			return foreach_current_index(cell);
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("option \"%s\" names \"%s\", which is not a column of \"%s\"", option, name,
				   table->name),
			errhint("The columns are: %s.", tl_file_column_list(table)));
}

const char *
tl_file_column_list(const TlFileTable *table)
{
	StringInfo names = makeStringInfo();
	ListCell *cell;

	foreach (cell, table->columns)
		appendStringInfo(names, "%s%s", names->len > 0 ? ", " : "",
						 quote_identifier(NameStr(((Form_pg_attribute) lfirst(cell))->attname)));
	return names->data;
}

static TlCsvKind kind_of(Oid type);

static bool
has_dates(TlCsvKind kind)
{
	return kind == TL_CSV_DATE || kind == TL_CSV_DATE_LIST || kind == TL_CSV_DATE_MIX;
}

static bool
composite_has_dates(Oid type)
{
	TupleDesc description = lookup_rowtype_tupdesc_copy(type, -1);

	for (int i = 0; i < description->natts; i++)
		if (!TupleDescAttr(description, i)->attisdropped &&
			has_dates(kind_of(TupleDescAttr(description, i)->atttypid)))
			return true;
	return false;
}

/* For any type but the plain dates, times, numbers and booleans. */
static TlCsvKind
kind_of_other(Oid type)
{
	Oid element = type_is_multirange(type) ? get_multirange_range(type)
				  : type_is_range(type)    ? get_range_subtype(type)
										   : get_element_type(type);
	char category;
	bool is_preferred;

	get_type_category_preferred(type, &category, &is_preferred);
	if (category == TYPCATEGORY_STRING)
		return TL_CSV_STRING;
	if (category == TYPCATEGORY_COMPOSITE)
		return composite_has_dates(type) ? TL_CSV_DATE_MIX : TL_CSV_OTHER;

	TlCsvKind inner = OidIsValid(element) ? kind_of(element) : TL_CSV_OTHER;

	return inner == TL_CSV_DATE ? TL_CSV_DATE_LIST : has_dates(inner) ? inner : TL_CSV_OTHER;
}

static TlCsvKind
kind_of(Oid type)
{
	check_stack_depth();
	switch (type = getBaseType(type))
	{
		case DATEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return TL_CSV_DATE;
		case INT2OID:
		case INT4OID:
		case INT8OID:
			return TL_CSV_INTEGER;
		case NUMERICOID:
		case FLOAT4OID:
		case FLOAT8OID:
			return TL_CSV_NUMBER;
		case MONEYOID:
			return TL_CSV_MONEY;
		case INTERVALOID:
			return TL_CSV_INTERVAL;
		case TIMEOID:
		case TIMETZOID:
			return TL_CSV_TIME;
		case BOOLOID:
			return TL_CSV_BOOLEAN;
		default:
			return kind_of_other(type);
	}
}

TlCsvStyle
tl_file_style(const TlFileOptions *options, Form_pg_attribute column)
{
	const TlCsvStyle *own = tl_file_own_style(options, NameStr(column->attname));
	TlCsvStyle style = own != NULL ? *own : options->format.style;

	style.kind = kind_of(column->atttypid);
	return style;
}
