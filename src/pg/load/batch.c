#include "postgres.h"

#include "access/tableam.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/load/attempt.h"
#include "pg/load/batch.h"
#include "pg/load/direct.h"
#include "pg/load/rejects.h"

/* A batch of long records ends early, to stay in the processor's cache. */
#define BATCH_BYTES (256 * 1024)
#define LONG_RECORD_BYTES (2 * 1024 * 1024)

typedef struct Batch
{
	size_t bytes;
	bool is_complete;
} Batch;

static const TlCsvRecord *
next_record(TlLoad *load)
{
	if (load->order.count > 0)
	{
		if (load->next_in_order == load->order.count)
			return NULL;
		tl_csv_seek(load->reading.input.reader, load->order.items[load->next_in_order++].start);
	}
	return tl_reading_next(&load->reading);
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
		tl_reading_convert(&load->reading, row->slot->tts_values, row->slot->tts_isnull);
		ExecStoreVirtualTuple(row->slot);
		if (load->direct != NULL)
			tl_load_direct_complete(load->direct, row->slot);
		ExecMaterializeSlot(row->slot);
	}
	batch->is_complete = true;
}

void
tl_load_rewind(TlLoad *load)
{
	load->order.count = load->next_in_order = 0;
	load->waiting = NULL;
	load->current = NULL;
	load->counts = (TlLoadCounts){0};
	tl_csv_seek(load->reading.input.reader, load->reading.columns.layout.first_row);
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
		if (load->current != NULL)
			load->current->column = tl_reading_recover(&load->reading, error);
		tl_load_blame(load, load->current, error);

		/* Without rejects this is the last batch, but an earlier row may yet fail first. */
		batch.is_complete = load->rejects == NULL && !next_joins_previous(load);
	}

	/* Writing copies each row, so the reader's copy of a long record is freed first. */
	if (batch.bytes >= LONG_RECORD_BYTES)
		tl_csv_free_buffers(load->reading.input.reader);
	return load->batch_rows > 0;
}
