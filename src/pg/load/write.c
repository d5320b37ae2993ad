/*
 * Records become rows a batch at a time (batch.c), and a bad value is found there, before anything
 * is written. The other rows go in by an INSERT statement, which brings every rule of INSERT with
 * it, or for a plain table by the same steps in bulk (direct.c). When writing fails, it is rolled
 * back and tried in smaller parts. So a row is rejected only if it fails alone.
 *
 * Statement triggers and rules have to see the whole file as one statement, and a stable function
 * must not see earlier parts of it. For such a target the parts are a dry run: they are all rolled
 * back, and the rows that passed then go in together.
 *
 * Where rows refer to each other, one that misses its parent waits, and the waiting rows get
 * another round for as long as a round changes anything. So a row is rejected only if its parent
 * does not load. order.c sorts each round so that one is usually enough.
 */
#include "postgres.h"

#include "pg/load/attempt.h"
#include "pg/load/batch.h"
#include "pg/load/direct.h"
#include "pg/load/order.h"
#include "pg/load/references.h"
#include "pg/load/rejects.h"
#include "pg/load/write.h"

/* Rows that are written together or not at all. */
typedef struct Part
{
	TlLoadRow **rows;
	int count;
} Part;

static void
store_part(Tuplestorestate *store, Part part)
{
	for (int i = 0; i < part.count; i++)
		tuplestore_puttupleslot(store, part.rows[i]->slot);
}

static void
run_insert(TlLoad *load, void *store)
{
	tl_load_run(load->insert, store);
}

static void
write_directly(TlLoad *load, void *argument)
{
	const Part *part = argument;

	tl_load_direct_write(load, part->rows, part->count);
}

/* After a failure, the row that the statement took last is the current one. */
static ErrorData *
attempt_insert(TlLoad *load, Part part)
{
	Tuplestorestate *store = tl_load_new_rows();
	int taken = part.count;

	store_part(store, part);

	ErrorData *error = tl_load_attempt(load, run_insert, store);

	/* If it took them all, the error is from an AFTER trigger and may be about any of them. */
	if (error != NULL && !tuplestore_ateof(store))
	{
		while (tuplestore_advance(store, true))
			taken--;
		if (taken > 0)
			load->current = part.rows[taken - 1];
	}
	tuplestore_end(store);
	return error;
}

static ErrorData *
attempt_part(TlLoad *load, Part part)
{
	load->current = part.count == 1 ? part.rows[0] : NULL;
	if (load->direct == NULL)
		return attempt_insert(load, part);

	/* An error then ends the load and knows its row, so this needs no subtransaction and no XID. */
	if (load->rejects == NULL)
	{
		write_directly(load, &part);
		return NULL;
	}

	ErrorData *error = tl_load_attempt(load, write_directly, &part);

	if (error == NULL)
		return NULL;
	tl_load_direct_note_error(load->direct, error);
	for (int i = 0; i < part.count; i++)
		part.rows[i]->error = NULL;
	return error;
}

/* Up to part_size rows. The row that last failed goes alone, and a joined group is never split. */
static Part
next_part(const TlLoad *load, Part rest, const TlLoadRow *failed)
{
	int count = 1;

	while (count < rest.count &&
		   (rest.rows[count]->joins_previous ||
			(count < load->part_size && rest.rows[0] != failed && rest.rows[count] != failed)))
		count++;
	return (Part){rest.rows, count};
}

/* A joined group that fails by itself is split up, so that each row gets an error of its own. */
static void
split_if_one_group(Part part)
{
	for (int i = 1; i < part.count; i++)
		if (!part.rows[i]->joins_previous)
			return;
	for (int i = 1; i < part.count; i++)
		part.rows[i]->joins_previous = false;
}

/*
 * A failure wastes the work on its part, and each part has a fixed cost. So the size halves at a
 * failure and grows slowly, which settles where those are about equal.
 */
static void
write_rows(TlLoad *load, Part rest)
{
	const TlLoadRow *failed = NULL;

	while (rest.count > 0)
	{
		Part part = next_part(load, rest, failed);
		ErrorData *error = attempt_part(load, part);

		if (error == NULL)
		{
			if (load->good_rows != NULL)
				store_part(load->good_rows, part);
			for (int i = 0; i < part.count; i++)
				load->counts.loaded += part.rows[i]->error == NULL;
			load->part_size = Min(load->part_size + load->part_size / 8 + 1, TL_LOAD_BATCH_ROWS);
		}
		else if (part.count == 1 && load->waiting != NULL &&
				 error->sqlerrcode == ERRCODE_FOREIGN_KEY_VIOLATION)
		{
			TL_PUSH(load->context, *load->waiting,
					(TlLoadOrderEntry){.start = part.rows[0]->start});
			FreeErrorData(error);
		}
		else if (part.count == 1)
		{
			tl_load_blame(load, part.rows[0], error);
			if (load->rejects == NULL)
				break;
		}
		else
		{
			failed = load->current;
			load->part_size = Min(load->part_size, part.count) / 2;
			split_if_one_group(part);
			FreeErrorData(error);
			continue;
		}
		rest = (Part){rest.rows + part.count, rest.count - part.count};
	}
	load->current = NULL;
}

/* The rows of the batch that are good so far. */
static Part
good_rows(const TlLoad *load)
{
	Part good = {palloc(load->batch_rows * sizeof(TlLoadRow *)), 0};
	bool joins = true;

	for (size_t i = 0; i < load->batch_rows; i++)
	{
		TlLoadRow *row = load->rows.items[i];

		joins &= row->joins_previous;
		if (row->error != NULL)
			continue;
		row->joins_previous = joins;
		joins = true;
		good.rows[good.count++] = row;
	}
	return good;
}

static void
load_in_batches(TlLoad *load)
{
	load->part_size = TL_LOAD_BATCH_ROWS;
	while (tl_load_read_batch(load))
	{
		write_rows(load, good_rows(load));
		tl_load_reject_rows(load);
	}
}

/*
 * Rounds go forwards and backwards in turn. That is for keys which order.c cannot see, such as
 * those that a trigger sets: a chain of them loads in two rounds, whichever way the file has it.
 */
static void
load_in_rounds(TlLoad *load)
{
	TlLoadOrder waiting = {0};
	bool is_last = false;

	for (bool is_backwards = false;; is_backwards = !is_backwards)
	{
		tl_load_order_rows(load, is_backwards);
		load->waiting = is_last ? NULL : &waiting;
		load_in_batches(load);
		load->waiting = NULL;
		if (waiting.count == 0)
			return;
		is_last = waiting.count == load->order.count;
		tl_load_select_rows(load, &waiting);
	}
}

static void
load_in_parts(TlLoad *load)
{
	if (load->refers_to_itself)
		load_in_rounds(load);
	else
		load_in_batches(load);
}

static void
load_in_one_statement(TlLoad *load, void *unused pg_attribute_unused())
{
	Tuplestorestate *store = tl_load_new_rows();

	while (tl_load_read_batch(load))
	{
		Part good = good_rows(load);

		store_part(store, good);
		load->counts.loaded += good.count;
		tl_load_reject_rows(load);
	}
	tl_load_run(load->insert, store);
	tuplestore_end(store);
}

static void
sort_out_rows(TlLoad *load, void *unused pg_attribute_unused())
{
	Tuplestorestate *none = tl_load_new_rows();

	/* If it fails with no rows as well, none is to blame. */
	tl_load_run(load->insert, none);
	tuplestore_end(none);
	load_in_parts(load);
}

static void
load_after_dry_run(TlLoad *load)
{
	MemoryContextSwitchTo(load->context);
	load->good_rows = tl_load_new_rows();
	load->bad_rows = tl_load_new_rows();
	tl_load_dry_run(load, sort_out_rows, NULL);
	tl_load_run(load->insert, load->good_rows);
	tuplestore_end(load->good_rows);
	tl_load_write_rejects(load, load->bad_rows);
}

/* Whether several statements differ from one. Any view may, since its table may have triggers. */
static bool
counts_statements(Relation table)
{
	const TriggerDesc *triggers = table->trigdesc;

	return table->rd_rules != NULL ||
		   (triggers != NULL &&
			(triggers->trig_insert_before_statement || triggers->trig_insert_after_statement));
}

void
tl_load_rows(TlLoad *load)
{
	bool needs_one_statement =
		counts_statements(load->target) ||
		(load->direct == NULL && tl_load_reads_snapshot(load->insert, load->target));

	load->refers_to_itself = tl_load_self_references(load->target) != NIL;
	if (needs_one_statement || load->refers_to_itself)
	{
		if (tl_load_attempt(load, load_in_one_statement, NULL) == NULL)
			return;
		tl_load_rewind(load);
	}
	if (needs_one_statement)
		load_after_dry_run(load);
	else
		load_in_parts(load);
}
