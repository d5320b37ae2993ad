#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/json_strings.h"
#include "pg/text.h"
#include "pg/text_walker.h"

typedef enum ShapeKind
{
	SHAPE_NO_TEXT,
	SHAPE_STRING,
	SHAPE_JSON,
	SHAPE_JSONB,
	SHAPE_ARRAY,
	SHAPE_ROW
} ShapeKind;

struct TlShape
{
	Oid type;
	int32 typmod;
	Oid collation;

	ShapeKind kind;
	Oid base_type; /* differs from the type if that is a domain */
	int32 base_typmod;
	void *domain_cache;

	TlShape *element;
	int16 element_length;
	bool element_by_value;
	char element_align;

	uint64 row_type_identifier; /* changes with the type's columns */
	TlShape **columns;
};

/* A walker and a collation, as the state of a TlJsonMapper. */
typedef struct JsonWalk
{
	TlTextWalker *walker;
	Oid collation;
} JsonWalk;

static ShapeKind
kind_of(Oid base_type)
{
	if (base_type == JSONOID || base_type == JSONBOID)
		return base_type == JSONOID ? SHAPE_JSON : SHAPE_JSONB;
	if (type_is_rowtype(base_type))
		return SHAPE_ROW;
	if (type_is_array(base_type))
		return SHAPE_ARRAY;

	/* A literal in a row, as in ROW('a'), has the type unknown. citext is stored as text is. */
	if (base_type == BPCHAROID || base_type == NAMEOID || base_type == UNKNOWNOID ||
		(TypeCategory(base_type) == TYPCATEGORY_STRING && IsBinaryCoercible(base_type, TEXTOID)))
		return SHAPE_STRING;
	return SHAPE_NO_TEXT;
}

static TlShape *
create_shape(TlTextWalker *walker, Oid type, int32 typmod, Oid collation)
{
	TlShape shape = {.type = type, .typmod = typmod, .collation = collation, .base_typmod = typmod};

	check_stack_depth();
	shape.base_type = getBaseTypeAndTypmod(type, &shape.base_typmod);
	shape.kind = kind_of(shape.base_type);
	if (shape.kind == SHAPE_ARRAY)
	{
		Oid element = get_element_type(shape.base_type);

		get_typlenbyvalalign(element, &shape.element_length, &shape.element_by_value,
							 &shape.element_align);
		shape.element = tl_shape_of(walker, element, shape.base_typmod, collation);
		if (shape.element == NULL)
			shape.kind = SHAPE_NO_TEXT;
	}

	MemoryContext outer = MemoryContextSwitchTo(walker->context);
	TlShape *kept = palloc(sizeof(*kept));

	*kept = shape;
	walker->shapes = lappend(walker->shapes, kept);
	MemoryContextSwitchTo(outer);
	return kept;
}

TlShape *
tl_shape_of(TlTextWalker *walker, Oid type, int32 typmod, Oid collation)
{
	TlShape *shape = NULL;

	if (!OidIsValid(collation))
		collation = DEFAULT_COLLATION_OID;
	for (int i = 0; i < list_length(walker->shapes) && shape == NULL; i++)
	{
		TlShape *known = list_nth(walker->shapes, i);

		if (known->type == type && known->typmod == typmod && known->collation == collation)
			shape = known;
	}
	if (shape == NULL)
		shape = create_shape(walker, type, typmod, collation);
	return shape->kind != SHAPE_NO_TEXT ? shape : NULL;
}

/* Returns the string itself unless it has changed. */
static text *
map_string(TlTextWalker *walker, text *string, Oid collation)
{
	text *mapped = walker->map(walker->state, string, collation);

	if (mapped == string ||
		(mapped != NULL && tl_text_equal(tl_text_bytes(mapped), tl_text_bytes(string))))
		return string;
	return mapped;
}

static text *
string_as_text(const TlShape *shape, Datum value)
{
	if (shape->base_type == NAMEOID || shape->base_type == UNKNOWNOID)
		return cstring_to_text(DatumGetCString(value));

	/* The padding of char(n) is no part of its text. */
	return DatumGetTextPP(shape->base_type == BPCHAROID ? DirectFunctionCall1(rtrim1, value)
														: value);
}

static Datum
text_as_string(const TlShape *shape, text *string)
{
	Datum value = PointerGetDatum(string);

	if (shape->base_type == BPCHAROID || shape->base_type == VARCHAROID)
		return DirectFunctionCall3(shape->base_type == BPCHAROID ? bpchar : varchar, value,
								   Int32GetDatum(shape->base_typmod), BoolGetDatum(false));
	if (shape->base_type == UNKNOWNOID)
		return CStringGetDatum(text_to_cstring(string));
	if (shape->base_type != NAMEOID)
		return value;
	if (tl_text_bytes(string).length >= NAMEDATALEN)
		ereport(ERROR, errcode(ERRCODE_STRING_DATA_RIGHT_TRUNCATION),
				errmsg("value too long for type name"));
	return DirectFunctionCall1(text_name, value);
}

static bool
walk_string(TlTextWalker *walker, const TlShape *shape, Datum *value, bool *is_null)
{
	text *string = string_as_text(shape, *value);
	text *mapped = map_string(walker, string, shape->collation);

	if (mapped == string)
		return false;
	*is_null = mapped == NULL;
	*value = *is_null ? (Datum) 0 : text_as_string(shape, mapped);
	return true;
}

static text *
map_json_string(void *state, text *string)
{
	JsonWalk *walk = state;

	return map_string(walk->walker, string, walk->collation);
}

static bool
is_readable_json(void *state, TlText literal, const TlText *utf8)
{
	const TlTextWalker *walker = ((JsonWalk *) state)->walker;

	return walker->is_readable_json(walker->state, literal, utf8);
}

static bool
walk_json(TlTextWalker *walker, const TlShape *shape, Datum *value)
{
	JsonWalk walk = {walker, shape->collation};
	TlJsonMapper mapper = {map_json_string,
						   walker->is_readable_json != NULL ? is_readable_json : NULL, &walk};

	return shape->kind == SHAPE_JSON ? tl_map_json_strings(value, &mapper)
									 : tl_map_jsonb_strings(value, &mapper);
}

static bool
walk_array(TlTextWalker *walker, const TlShape *shape, Datum *value)
{
	ArrayType *array = DatumGetArrayTypeP(*value);
	Datum *elements;
	bool *nulls;
	int count;
	bool has_changed = false;

	deconstruct_array(array, ARR_ELEMTYPE(array), shape->element_length, shape->element_by_value,
					  shape->element_align, &elements, &nulls, &count);
	for (int i = 0; i < count; i++)
		if (!nulls[i])
			has_changed |= tl_walk_text(walker, shape->element, &elements[i], &nulls[i]);
	if (has_changed)
		*value = PointerGetDatum(construct_md_array(elements, nulls, ARR_NDIM(array),
													ARR_DIMS(array), ARR_LBOUND(array),
													ARR_ELEMTYPE(array), shape->element_length,
													shape->element_by_value, shape->element_align));
	return has_changed;
}

static TlShape *
shape_of_column(TlTextWalker *walker, const FormData_pg_attribute *attribute)
{
	if (attribute->attisdropped)
		return NULL;

	TlShape *shape =
		tl_shape_of(walker, attribute->atttypid, attribute->atttypmod, attribute->attcollation);
	Oid type = shape != NULL ? shape->base_type : InvalidOid;

	return !walker->is_shallow || type == TEXTOID || type == VARCHAROID || type == BPCHAROID ? shape
																							 : NULL;
}

/* By the type that the row itself names, since values of type record differ in their columns. */
static TlShape **
shapes_of_columns(TlTextWalker *walker, TupleDesc row_type)
{
	TlShape *row = tl_shape_of(walker, row_type->tdtypeid, row_type->tdtypmod, InvalidOid);
	uint64 identifier = assign_record_type_identifier(row_type->tdtypeid, row_type->tdtypmod);

	if (identifier != row->row_type_identifier)
	{
		row->row_type_identifier = 0;
		row->columns =
			tl_resize(walker->context, row->columns, row_type->natts * sizeof(TlShape *));
		for (int i = 0; i < row_type->natts; i++)
			row->columns[i] = shape_of_column(walker, TupleDescAttr(row_type, i));
		row->row_type_identifier = identifier;
	}
	return row->columns;
}

static void
name_column(void *attribute)
{
	errcontext("column \"%s\"", NameStr(((Form_pg_attribute) attribute)->attname));
}

static bool
walk_row(TlTextWalker *walker, Datum *value)
{
	HeapTupleHeader header = DatumGetHeapTupleHeader(*value);
	HeapTupleData row = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	TupleDesc row_type =
		lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(header), HeapTupleHeaderGetTypMod(header));
	TlShape **columns = shapes_of_columns(walker, row_type);
	Datum *values = palloc(row_type->natts * sizeof(Datum));
	bool *nulls = palloc(row_type->natts * sizeof(bool));
	bool has_changed = false;

	heap_deform_tuple(&row, row_type, values, nulls);
	for (int i = 0; i < row_type->natts; i++)
	{
		if (nulls[i] || columns[i] == NULL)
			continue;

		ErrorContextCallback context = {error_context_stack, name_column,
										TupleDescAttr(row_type, i)};

		error_context_stack = &context;
		has_changed |= tl_walk_text(walker, columns[i], &values[i], &nulls[i]);
		error_context_stack = context.previous;
	}
	if (has_changed)
		*value = HeapTupleGetDatum(heap_form_tuple(row_type, values, nulls));
	ReleaseTupleDesc(row_type);
	return has_changed;
}

bool
tl_walk_text(TlTextWalker *walker, TlShape *shape, Datum *value, bool *is_null)
{
	bool has_changed;

	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	if (shape->kind == SHAPE_STRING)
		has_changed = walk_string(walker, shape, value, is_null);
	else if (shape->kind == SHAPE_ARRAY)
		has_changed = walk_array(walker, shape, value);
	else if (shape->kind == SHAPE_ROW)
		has_changed = walk_row(walker, value);
	else
		has_changed = walk_json(walker, shape, value);
	if (has_changed && shape->type != shape->base_type)
		domain_check(*value, *is_null, shape->type, &shape->domain_cache, walker->context);
	return has_changed;
}
