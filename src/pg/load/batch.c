#include "postgres.h"

#include "access/tableam.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/load/attempt.h"
#include "pg/load/batch.h"
#include "pg/load/direct.h"
#include "pg/load/rejects.h"

#define BATCH_BYTES (256 * 1024)
#define LONG_RECORD_BYTES (2 * 1024 * 1024)

typedef struct Batch
{
	size_t bytes;
	bool is_complete;
} Batch;

/* A line of spaces is blank too, unless the file has one column, where it is a value. */
static bool
is_blank(const TlLoad *load, const TlCsvRecord *record)
{
	const char *first = record->fields[0].bytes;

	return record->is_blank ||
		   (record->field_count == 1 && load->field_count > 1 && record->fault == TL_CSV_SOUND &&
			record->filled_count == 1 && first[strspn(first, " \t")] == '\0');
}

static const TlCsvRecord *
next_record(TlLoad *load)
{
	const TlCsvRecord *record;

	if (load->order.count > 0)
	{
		if (load->next_in_order == load->order.count)
			return NULL;
		tl_csv_seek(load->input.reader, load->order.items[load->next_in_order++].start);
	}
	while ((record = tl_csv_next(load->input.reader)) != NULL && is_blank(load, record))
		load->counts.blank++;

	/* It cannot be set aside whole, so it ends the load. */
	if (record != NULL && record->fault == TL_CSV_LINE_TOO_LONG)
		tl_load_check_record(&load->input, record);
	return record;
}

static TlLoadRow *
add_row(TlLoad *load, const TlCsvRecord *record)
{
	if (load->batch_rows == load->rows.count)
	{
		MemoryContext caller = MemoryContextSwitchTo(load->context);
		TlLoadRow *fresh = palloc(sizeof(*fresh));

		fresh->slot = MakeTupleTableSlot(load->description, table_slot_callbacks(load->target));
		TL_PUSH(load->context, load->rows, fresh);
		MemoryContextSwitchTo(caller);
	}

	TlLoadRow *row = load->rows.items[load->batch_rows++];

	*row = (TlLoadRow){.start = record->start, .slot = row->slot};
	if (load->rejects != NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(load->batch_context);

		row->raw = cstring_to_text_with_len(record->raw.bytes, (int) record->raw.length);
		MemoryContextSwitchTo(caller);
	}
	return row;
}

static void
check_field_count(const TlLoad *load, const TlCsvRecord *record)
{
	size_t expected = load->field_count;

	if (record->field_count < expected || record->filled_count > expected)
		ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
				errmsg("wrong number of fields: expected %zu, found %zu", expected,
					   record->field_count < expected ? record->field_count : record->filled_count),
				record->field_count < expected
					? errhint("Check the delimiter, and that a value with a line break is quoted.")
					: errhint("A value that holds the delimiter has to be quoted."));
}

static void
read_values(TlLoad *load, const TlCsvRecord *record, TlLoadRow *row)
{
	TupleTableSlot *slot = row->slot;
	bool converts = GetDatabaseEncoding() != PG_UTF8;

	memset(slot->tts_isnull, true, load->description->natts * sizeof(bool));
	for (size_t i = 0; i < load->field_count; i++)
	{
		TlLoadField *field = &load->fields[i];
		TlText value = record->fields[i];
		char *string = unconstify(char *, value.bytes);

		row->column = field->column != NULL ? NameStr(field->column->attname) : NULL;
		if (field->column == NULL && value.length > 0)
			ereport(ERROR, errcode(ERRCODE_BAD_COPY_FILE_FORMAT),
					errmsg("field %zu has a value but no name in the header", i + 1));
		if (field->column == NULL)
			continue;
		if (converts && tl_ascii_prefix(value) < value.length)
			string = pg_any_to_server(string, (int) value.length, PG_UTF8);
		slot->tts_values[field->column->attnum - 1] = InputFunctionCall(
			&field->input, string, field->input_parameter, field->column->atttypmod);
		slot->tts_isnull[field->column->attnum - 1] = string == NULL;
	}
	row->column = NULL;
	ExecStoreVirtualTuple(slot);
}

static bool
next_joins_previous(const TlLoad *load)
{
	return load->next_in_order < load->order.count &&
		   load->order.items[load->next_in_order].joins_previous;
}

/* Adds rows until the batch is complete or one is bad. Nothing is written, so no XID is used. */
static void
add_rows(TlLoad *load, void *argument)
{
	Batch *batch = argument;

	MemoryContextSwitchTo(load->row_context);
	for (;;)
	{
		bool joins_previous = next_joins_previous(load);
		bool is_full = load->batch_rows >= TL_LOAD_BATCH_ROWS || batch->bytes >= BATCH_BYTES;
		const TlCsvRecord *record;

		CHECK_FOR_INTERRUPTS();
		MemoryContextReset(load->row_context);
		load->current = NULL;
		if ((is_full && !joins_previous) || (record = next_record(load)) == NULL)
			break;

		TlLoadRow *row = load->current = add_row(load, record);

		row->joins_previous = joins_previous;
		batch->bytes += record->raw.length;
		tl_load_check_record(&load->input, record);
		check_field_count(load, record);
		read_values(load, record, row);
		if (load->direct != NULL)
			tl_load_direct_complete(load->direct, row->slot);
		ExecMaterializeSlot(row->slot);
	}
	batch->is_complete = true;
}

bool
tl_load_read_batch(TlLoad *load)
{
	Batch batch = {0};

	tl_load_report_progress(load, false);
	for (size_t i = 0; i < load->batch_rows; i++)
		ExecClearTuple(load->rows.items[i]->slot);
	load->batch_rows = 0;
	MemoryContextSwitchTo(load->batch_context);
	MemoryContextReset(load->batch_context);

	while (!batch.is_complete)
	{
		ErrorData *error = tl_load_attempt(load, add_rows, &batch);

		if (error == NULL)
			continue;
		tl_load_blame(load, load->current, error);

		/* Without rejects this is the last batch, but an earlier row may yet fail first. */
		batch.is_complete = load->rejects == NULL && !next_joins_previous(load);
	}

	/* Writing copies each row, so the reader's copy of a long record is freed first. */
	if (batch.bytes >= LONG_RECORD_BYTES)
		tl_csv_free_buffers(load->input.reader);
	return load->batch_rows > 0;
}
