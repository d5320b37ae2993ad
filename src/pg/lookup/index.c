/*
 * A key is compared as text, but the index may be on a number or a uuid. So the string is first
 * read as a value of the index's type, and the matcher then compares the text of the row that is
 * found. That way '007' finds the row with the key 7, and still does not match it.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/stratnum.h"
#include "catalog/objectaddress.h"
#include "catalog/pg_am.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_inherits.h"
#include "catalog/pg_type.h"
#include "parser/parse_coerce.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "base/buffer.h"
#include "pg/lookup/index.h"
#include "pg/text.h"

/* The most digits that a numeric has before its point, and after it. */
#define NUMERIC_WHOLE_DIGITS 131072
#define NUMERIC_FRACTION_DIGITS 16383

/* Whether a type's input function accepts a string. True at least of all that the type outputs. */
typedef bool (*SpellingTest)(const char *string);

static bool
is_anything(const char *string)
{
	(void) string;
	return true;
}

static bool
is_integer_up_to(const char *string, int64 largest)
{
	char *end;

	errno = 0;

	int64 value = strtoll(string, &end, 10);

	return errno == 0 && end != string && *end == '\0' && value <= largest && value >= -largest - 1;
}

static bool
is_smallint(const char *string)
{
	return is_integer_up_to(string, PG_INT16_MAX);
}

static bool
is_integer(const char *string)
{
	return is_integer_up_to(string, PG_INT32_MAX);
}

static bool
is_bigint(const char *string)
{
	return is_integer_up_to(string, PG_INT64_MAX);
}

static bool
is_numeric(const char *string)
{
	const char *at = string + (*string == '-');
	size_t whole = strspn(at, "0123456789");
	size_t fraction = at[whole] == '.' ? strspn(at + whole + 1, "0123456789") : 0;

	if (whole == 0)
		return strcmp(string, "NaN") == 0 || strcmp(at, "Infinity") == 0;
	return at[whole + (fraction > 0) + fraction] == '\0' && whole <= NUMERIC_WHOLE_DIGITS &&
		   fraction <= NUMERIC_FRACTION_DIGITS;
}

static bool
is_uuid(const char *string)
{
	for (const char *shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"; *shape; shape++, string++)
		if (*shape == '-' ? *string != '-' : !isxdigit((unsigned char) *string))
			return false;
	return *string == '\0';
}

/* NULL for other types: before PostgreSQL 16, an input function can only fail by an error. */
static SpellingTest
spelling_test(Oid type)
{
	switch (type)
	{
		case TEXTOID:
			return is_anything;
		case INT2OID:
			return is_smallint;
		case INT4OID:
			return is_integer;
		case INT8OID:
			return is_bigint;
		case NUMERICOID:
			return is_numeric;
		case UUIDOID:
			return is_uuid;
		default:
			return TypeCategory(type) == TYPCATEGORY_STRING ? is_anything : NULL;
	}
}

static bool
is_unique_on(Relation index, Form_pg_attribute column)
{
	Form_pg_index form = index->rd_index;

	return index->rd_rel->relam == BTREE_AM_OID && form->indisvalid && form->indisunique &&
		   form->indimmediate && form->indnkeyatts == 1 &&
		   form->indkey.values[0] == column->attnum && RelationGetIndexPredicate(index) == NIL &&
		   spelling_test(index->rd_opcintype[0]) != NULL;
}

/* generate_collation_name() would leave out a schema that is on the search path now. */
static char *
qualified_collation(Oid collation)
{
	return getObjectIdentity(&(ObjectAddress){CollationRelationId, collation, 0}, false);
}

/* The index's own operator and collation. The matcher then compares the bytes. */
static char *
equality_for(Relation index, Form_pg_attribute column)
{
	Oid type = index->rd_opcintype[0];
	Oid equals = get_opfamily_member(index->rd_opfamily[0], type, type, BTEqualStrategyNumber);
	StringInfoData condition;

	initStringInfo(&condition);
	generate_operator_clause(&condition,
							 psprintf("l.%s", quote_identifier(NameStr(column->attname))),
							 column->atttypid, equals, "$1", type);
	if (OidIsValid(index->rd_indcollation[0]))
		appendStringInfo(&condition, " COLLATE %s", qualified_collation(index->rd_indcollation[0]));
	return condition.data;
}

char *
tl_index_condition(Relation lookup, Form_pg_attribute column, Oid *key_type)
{
	char *condition = NULL;
	ListCell *cell;

	/* An index covers a table's partitions, but not its other children. */
	if (lookup->rd_rel->relkind != RELKIND_PARTITIONED_TABLE &&
		find_inheritance_children(RelationGetRelid(lookup), NoLock) != NIL)
		return NULL;
	foreach (cell, RelationGetIndexList(lookup))
	{
		Relation index = index_open(lfirst_oid(cell), AccessShareLock);

		if (condition == NULL && is_unique_on(index, column))
		{
			condition = equality_for(index, column);
			*key_type = index->rd_opcintype[0];
		}
		index_close(index, AccessShareLock);
	}
	return condition;
}

bool
tl_index_key(Oid key_type, const text *string, Datum *key)
{
	char *spelling = tl_text_copy(CurrentMemoryContext, tl_verified(tl_text_bytes(string)));
	Oid input;
	Oid input_parameter;

	if (!spelling_test(key_type)(spelling))
		return false;
	getTypeInputInfo(key_type, &input, &input_parameter);
	*key = OidInputFunctionCall(input, spelling, input_parameter, -1);
	return true;
}
