/*
 * The loader. Records become rows a batch at a time (load_rows.c), and a bad value is found there,
 * before anything is written. The rest go in by an INSERT statement, which brings every rule of
 * INSERT with it, or for a plain table by the same steps in bulk (load_direct.c). When writing
 * fails, it is rolled back and tried in smaller parts: a row is rejected only if it fails alone.
 *
 * Statement triggers and rules have to see the whole file as one statement. For such a target the
 * parts are only a rehearsal: they are rolled back too, and the rows that passed go in together.
 */
#ifndef TL_PG_LOAD_STATE_H
#define TL_PG_LOAD_STATE_H

#include "executor/tuptable.h"
#include "fmgr.h"
#include "utils/rel.h"
#include "utils/tuplestore.h"

#include "csv/reader.h"
#include "pg/encoding/names.h"

#define TL_LOAD_BATCH_ROWS 1000

typedef struct TlLoadInput
{
	TlText data;
	const char *path; /* NULL if it is data */
	int file;
	uint64 size;
	TlEncoding *encoding;
	TlCsvReader *reader;
} TlLoadInput;

/* Where one field of each record goes. */
typedef struct TlLoadField
{
	Form_pg_attribute column; /* NULL under an empty name in the header */
	FmgrInfo input;
	Oid input_parameter;
} TlLoadField;

typedef struct TlLoadRow
{
	TlCsvPosition start;
	bytea *raw; /* only if there is a table of rejects */
	TupleTableSlot *slot;
	bool joins_previous; /* they refer to each other, so they need one statement */
	ErrorData *error;    /* why it is rejected */
	const char *column;  /* whose value is being read, or was bad */
} TlLoadRow;

/* A row's turn, where that is not the order of the file. */
typedef struct TlLoadTurn
{
	TlCsvPosition start;
	bool joins_previous;
} TlLoadTurn;

typedef struct TlLoadCounts
{
	int64 read;
	int64 loaded;
	int64 rejected;
	int64 blank;
} TlLoadCounts;

typedef struct TlLoadStatement TlLoadStatement;
typedef struct TlLoadDirect TlLoadDirect;
typedef struct TlLoadRejects TlLoadRejects;

typedef struct TlLoad
{
	MemoryContext context;
	MemoryContext batch_context;
	MemoryContext row_context;

	TlLoadInput input;
	Relation target;
	TupleDesc description; /* the target's, without constraints */
	TlLoadField *fields;
	size_t field_count;

	TlLoadStatement *insert;
	TlLoadDirect *direct;   /* NULL unless the table is plain */
	TlLoadRejects *rejects; /* NULL if the first bad row is an error */

	TL_ARRAY(TlLoadTurn) turns; /* empty for the order of the file */
	size_t next_turn;
	TL_ARRAY(TlLoadRow *) rows; /* reused by each batch */
	size_t batch_rows;
	int stride;         /* how many rows to try writing at once */
	TlLoadRow *current; /* the row that an error would be about, if known */
	TlLoadCounts counts;

	/* During a rehearsal, the rows that would load and the rejects. Otherwise NULL. */
	Tuplestorestate *good_rows;
	Tuplestorestate *bad_rows;
} TlLoad;

/* load_input.c: the data or the file. Opening leaves the reader after any byte order mark. */
void tl_load_open_input(TlLoadInput *input, TlEncoding *named);
void tl_load_close_input(const TlLoadInput *input);

/* Raises the record's fault, if it has one. */
void tl_load_check_record(const TlLoadInput *input, const TlCsvRecord *record);

/* Terminated UTF-8, or bytes of the file, in the server's encoding with stand-ins where need be. */
const char *tl_load_readable(TlText utf8);
char *tl_load_readable_raw(const TlLoadInput *input, TlText raw);

/* load_header.c: settles the fields and the delimiter (0 if not given), and steps to the rows. */
void tl_load_read_header(TlLoad *load, TlChar delimiter, bool has_header);
bool tl_load_has_field(const TlLoad *load, AttrNumber column);

/* load_rows.c: reads the next batch, and switches to its memory context. False at the end. */
bool tl_load_read_batch(TlLoad *load);

/* Runs a step in a subtransaction. Returns its error if a row may be to blame, else raises it. */
ErrorData *tl_load_attempt(TlLoad *load, void (*step)(TlLoad *, void *), void *argument);

/* Runs a step and rolls it back. Raises any error. */
void tl_load_rehearse(TlLoad *load, void (*step)(TlLoad *, void *), void *argument);

void tl_load_report_progress(const TlLoad *load, bool restart);

/*
 * load_statement.c: INSERT of the named columns, from rows that the query calls source. Preparing
 * it checks the right to run it.
 */
TlLoadStatement *tl_load_prepare(Relation table, const char *source, TupleDesc description,
								 List *columns);

/* An empty store of rows for a statement, which the caller has to end. */
Tuplestorestate *tl_load_new_rows(void);
void tl_load_run(TlLoadStatement *statement, Tuplestorestate *rows);

/* load_direct.c: NULL unless writing to the table in bulk cannot be told from INSERT. */
TlLoadDirect *tl_load_direct_open(const TlLoad *load);
void tl_load_direct_close(TlLoadDirect *direct);

/* Adds defaults and generated columns, and checks the constraints that concern only this row. */
void tl_load_direct_complete(TlLoadDirect *direct, TupleTableSlot *slot);
void tl_load_direct_write(TlLoad *load, TlLoadRow **rows, int count);

/* load_write.c: loads all rows from the reader's position. */
void tl_load_rows(TlLoad *load);

/* load_order.c: sets the turns so that a row follows those of the file that it refers to. */
bool tl_load_refers_to_itself(Relation table);
void tl_load_order_rows(TlLoad *load);

/* load_rejects.c: a negative limit is none. */
TlLoadRejects *tl_load_rejects_open(Oid table, int64 limit);

/* Marks the row as bad. Raises the error if there is no row, or if it is a lack of rights. */
void tl_load_blame(TlLoad *load, TlLoadRow *row, ErrorData *error);

/* Stores the bad rows of the batch. With no table for them, raises the error of the first. */
void tl_load_reject_rows(TlLoad *load);

/* Inserts a store of rejects, if it has any, and ends it. */
void tl_load_write_rejects(const TlLoad *load, Tuplestorestate *store);

#endif
