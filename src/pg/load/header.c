#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "pg/encoding/convert.h"
#include "pg/excerpt.h"
#include "pg/load/header.h"
#include "pg/text.h"

#define LEADING_RECORDS 20
#define NAME_UNITS 512
#define SHOWN_BYTES 100

/* A column that a header may name. */
typedef struct Column
{
	Form_pg_attribute attribute;
	TlText name;
	TlText key;
} Column;

typedef struct Candidate
{
	TlCsvPosition start;
	TlChar delimiter;
	int named; /* columns */
} Candidate;

/*
 * What two spellings of a name have in common, as UTF-16. NFKC_Casefold also drops a stray byte
 * order mark. Empty for a blank name; the bytes are NULL for text too long to be a name.
 */
static TlText
name_key(TlText name)
{
	UChar given[NAME_UNITS];
	UChar folded[NAME_UNITS];
	UErrorCode status = U_ZERO_ERROR;
	int32_t length = 0;
	size_t kept = 0;

	u_strFromUTF8(given, NAME_UNITS, &length, name.bytes, (int32_t) name.length, &status);

	const UNormalizer2 *folding = unorm2_getNFKCCasefoldInstance(&status);

	if (U_SUCCESS(status))
		length = unorm2_normalize(folding, given, length, folded, NAME_UNITS, &status);
	if (U_FAILURE(status))
		return (TlText){NULL, SIZE_MAX};

	UChar *key = palloc(length * sizeof(UChar));

	for (int32_t i = 0; i < length; i++)
	{
		if (u_isUWhiteSpace(folded[i]))
			continue;
		if (kept > 0 && u_isUWhiteSpace(folded[i - 1]))
			key[kept++] = '_';
		key[kept++] = folded[i];
	}
	return (TlText){(const char *) key, kept * sizeof(UChar)};
}

static List *
list_columns(const TlLoad *load)
{
	/* The fields point into it, and the cached one may be rebuilt during the load. */
	TupleDesc description = CreateTupleDescCopyConstr(RelationGetDescr(load->target));
	List *columns = NIL;

	for (int i = 0; i < description->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(description, i);

		if (attribute->attisdropped)
			continue;

		Column *column = palloc(sizeof(*column));

		column->attribute = attribute;
		column->name = tl_to_utf8(tl_text(NameStr(attribute->attname)));
		column->key = name_key(column->name);
		columns = lappend(columns, column);
	}
	return columns;
}

/* The column with exactly this name, or else all that it may mean. */
static List *
columns_named(const List *columns, TlText name)
{
	TlText key = name.length > 0 ? name_key(name) : (TlText){0};
	List *found = NIL;
	ListCell *cell;

	CHECK_FOR_INTERRUPTS();
	if (key.bytes == NULL)
		return NIL;
	foreach (cell, columns)
	{
		Column *column = lfirst(cell);

		if (!tl_text_equal(column->key, key))
			continue;
		if (tl_text_equal(column->name, name))
			return list_make1(column);
		found = lappend(found, column);
	}
	return found;
}

static int
count_named(const List *columns, const TlCsvRecord *record)
{
	Bitmapset *named = NULL;

	for (size_t i = 0; i < Min(record->filled_count, TL_CSV_KEPT_FIELDS); i++)
	{
		List *found = columns_named(columns, record->fields[i]);

		if (found != NIL)
			named = bms_add_member(named, ((Column *) linitial(found))->attribute->attnum);
	}
	return bms_num_members(named);
}

static const TlCsvRecord *
next_filled_record(TlCsvReader *reader)
{
	const TlCsvRecord *record;

	do
		record = tl_csv_next(reader);
	while (record != NULL && record->is_blank);
	return record;
}

static Candidate
find_header(TlLoad *load, const List *columns, TlChar delimiter)
{
	const TlChar usual[] = {',', ';', '\t', '|', 0};
	const TlChar given[] = {delimiter, 0};
	TlCsvReader *reader = load->input.reader;
	TlCsvPosition start = tl_csv_position(reader);
	MemoryContext caller = MemoryContextSwitchTo(load->row_context);
	Candidate best = {.start = start, .delimiter = delimiter != 0 ? delimiter : ','};

	for (const TlChar *tried = delimiter != 0 ? given : usual; *tried != 0; tried++)
	{
		const TlCsvRecord *record;

		tl_csv_set_delimiter(reader, *tried);
		tl_csv_seek(reader, start);
		for (int i = 0; i < LEADING_RECORDS && (record = next_filled_record(reader)) != NULL; i++)
		{
			int named = count_named(columns, record);

			MemoryContextReset(load->row_context);
			if (named > best.named || (named == best.named && record->start.line < best.start.line))
				best = (Candidate){record->start, *tried, named};
			if (best.named == list_length(columns) && record->start.line >= best.start.line)
				break;
		}
	}
	MemoryContextSwitchTo(caller);
	return best;
}

static const char *
column_names(const List *columns)
{
	StringInfo names = makeStringInfo();
	ListCell *cell;

	foreach (cell, columns)
		appendStringInfo(names, "%s%s", names->len > 0 ? ", " : "",
						 quote_identifier(NameStr(((Column *) lfirst(cell))->attribute->attname)));
	return names->data;
}

static __attribute__((noreturn)) void
raise_no_header(const TlLoad *load, const List *columns, const TlCsvRecord *first)
{
	if (first == NULL)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("no header found: the file is empty"));

	/* A fault in quoting may only mean another delimiter, but these are the likely cause. */
	if (first->fault == TL_CSV_BAD_BYTES || first->fault == TL_CSV_LINE_TOO_LONG)
		tl_load_check_record(&load->input, first);
	ereport(
		ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
		errmsg("no header found: none of the first %d records names a column of \"%s\"",
			   LEADING_RECORDS, RelationGetRelationName(load->target)),
		errdetail("The first record is \"%s\". The columns are: %s.",
				  tl_excerpt(tl_text(tl_load_readable_raw(&load->input, first->raw)), SHOWN_BYTES),
				  column_names(columns)),
		errhint("Check the delimiter and the encoding, or pass header => false."));
}

static void
add_field(TlLoad *load, const Column *column)
{
	TlLoadField *field = &load->fields[load->field_count++];
	Oid input;

	if (column == NULL)
		return;
	for (const TlLoadField *earlier = load->fields; earlier < field; earlier++)
		if (earlier->column == column->attribute)
			ereport(ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
					errmsg("header names column \"%s\" more than once",
						   NameStr(column->attribute->attname)));
	field->column = column->attribute;
	getTypeInputInfo(field->column->atttypid, &input, &field->input_parameter);
	fmgr_info(input, &field->input);
}

/* NULL for a blank name. */
static const Column *
column_for_name(const TlLoad *load, const List *columns, TlText name)
{
	List *found = columns_named(columns, name);

	if (list_length(found) == 1)
		return linitial(found);
	if (name.length == 0 || name_key(name).length == 0)
		return NULL;

	const char *shown = tl_excerpt(tl_text(tl_load_readable(name)), SHOWN_BYTES);

	if (found != NIL)
		ereport(ERROR, errcode(ERRCODE_AMBIGUOUS_COLUMN),
				errmsg("name \"%s\" in the header is ambiguous", shown),
				errdetail("It may mean any of: %s.", column_names(found)));
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("header names \"%s\", which is not a column of \"%s\"", shown,
				   RelationGetRelationName(load->target)),
			errhint("The columns are: %s.", column_names(columns)));
}

static void
add_named_fields(TlLoad *load, const List *columns, const TlCsvRecord *header)
{
	TlLoadRow place = {.start = header->start};

	load->current = &place;
	tl_load_check_record(&load->input, header);
	if (header->filled_count > TL_CSV_KEPT_FIELDS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("header has more than %d fields", TL_CSV_KEPT_FIELDS));
	load->fields = palloc0(header->filled_count * sizeof(TlLoadField));
	for (size_t i = 0; i < header->filled_count; i++)
		add_field(load, column_for_name(load, columns, header->fields[i]));
	while (load->fields[load->field_count - 1].column == NULL)
		load->field_count--;
	load->current = NULL;
}

/* Leaves out the columns that INSERT takes no value for. */
static void
add_positional_fields(TlLoad *load, const List *columns)
{
	ListCell *cell;

	load->fields = palloc0(list_length(columns) * sizeof(TlLoadField));
	foreach (cell, columns)
	{
		const Column *column = lfirst(cell);

		if (!column->attribute->attgenerated &&
			column->attribute->attidentity != ATTRIBUTE_IDENTITY_ALWAYS)
			add_field(load, column);
	}
	if (load->field_count == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("\"%s\" has no column that takes a value",
					   RelationGetRelationName(load->target)));
}

/* Steps over a first line such as "sep=;", which Excel follows, and returns its delimiter or 0. */
static TlChar
read_declared_delimiter(const TlLoadInput *input)
{
	TlCsvPosition start = tl_csv_position(input->reader);
	const TlCsvRecord *record = tl_csv_next(input->reader);
	TlBuffer line = {.arena = CurrentMemoryContext};

	if (record != NULL && record->raw.length < SHOWN_BYTES)
		tl_decode(input->encoding, record->raw, true, &line);

	const char *text = tl_buffer_text(&line).bytes;
	size_t at = strlen("sep=");

	if (pg_strncasecmp(text, "sep=", at) == 0 && line.length == at + 1 && text[at] != '"' &&
		!isalnum((unsigned char) text[at]))
		return text[at];
	tl_csv_seek(input->reader, start);
	return 0;
}

void
tl_load_read_header(TlLoad *load, TlChar delimiter, bool has_header)
{
	TlCsvReader *reader = load->input.reader;
	List *columns = list_columns(load);
	TlChar declared = read_declared_delimiter(&load->input);
	int64 skipped = declared != 0;

	if (delimiter == 0)
		delimiter = declared;
	if (has_header)
	{
		Candidate best = find_header(load, columns, delimiter);

		tl_csv_set_delimiter(reader, best.delimiter);
		tl_csv_seek(reader, best.start);
		if (best.named == 0)
			raise_no_header(load, columns, next_filled_record(reader));
		add_named_fields(load, columns, tl_csv_next(reader));
		skipped = best.start.line - 1;
	}
	else
	{
		tl_csv_set_delimiter(reader, delimiter != 0 ? delimiter : ',');
		add_positional_fields(load, columns);
	}
	if (skipped > 0)
		ereport(NOTICE, errmsg("skipped " INT64_FORMAT " %s above the %s", skipped,
							   skipped == 1 ? "line" : "lines", has_header ? "header" : "rows"));
}

bool
tl_load_has_field(const TlLoad *load, AttrNumber column)
{
	for (size_t i = 0; i < load->field_count; i++)
		if (load->fields[i].column != NULL && load->fields[i].column->attnum == column)
			return true;
	return false;
}
