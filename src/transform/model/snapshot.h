/*
 * A snapshot is what one engine has compiled and learned, as bytes from which other engines start.
 * The build makes one and puts it into the library, where all backends share it.
 *
 * It holds no pointers. Each object is a numbered record, and is read when it is first needed.
 * Large arrays are not even read, but used where they lie. Whatever belongs to a pass and is needed
 * only later, such as its machine, is found by a link from the pass's number.
 *
 * One function both writes and reads each type, so that the two cannot disagree:
 *
 *     TL_TRANSFER(record, set->range_count);
 *     TL_TRANSFER_ITEMS(record, set->ranges, set->range_count);
 *
 * The bytes are trusted, as the rest of the library is. Only the program that wrote them, built
 * from the same sources, can read them.
 */
#ifndef TL_TRANSFORM_MODEL_SNAPSHOT_H
#define TL_TRANSFORM_MODEL_SNAPSHOT_H

#include "base/edge_map.h"
#include "base/intern.h"
#include "transform/model/job.h"

/* The number of a record. */
typedef uint32_t TlSaved;

#define TL_NOT_SAVED 0

/* What a pass may be linked to. The last two have a link for each script. */
typedef enum TlLink
{
	TL_LINK_MACHINE,
	TL_LINK_TABLE, /* the machine's */
	TL_LINK_STAGES,
	TL_LINK_LEAF,
	TL_LINK_HISTORIES,
	TL_LINK_INERT,
	TL_LINK_CHILD = 1 << 16,
	TL_LINK_ROUTE = 2 << 16
} TlLink;

/* A record that is being written or read. */
typedef struct TlRecord
{
	TlSnapshot *snapshot;
	const char *at; /* the next byte to read; NULL while writing */
	TlJob *job;     /* for reading what must ask ICU, or compile */
	bool has_failed;
} TlRecord;

/* Writes the object's fields, or reads them into it. */
typedef void (*TlTransfer)(TlRecord *record, void *object);

/* Reading */

/* The bytes must last. If there are none, or another ICU made them, the snapshot is empty. */
TlSnapshot *tl_snapshot_open(TlArena *arena, TlText bytes);

TlSaved tl_snapshot_named(const TlSnapshot *snapshot, TlText name);
TlSaved tl_snapshot_linked(const TlSnapshot *snapshot, TlSaved owner, TlLink link);

/* The record's object, which is read once and lasts as long as the snapshot. NULL on error. */
void *tl_snapshot_object(TlSnapshot *snapshot, TlJob *job, TlSaved number, size_t bytes,
						 TlTransfer transfer);

/* Reads a linked record, if there is one, into an object of the caller's. False on error. */
bool tl_snapshot_restore(TlSnapshot *snapshot, TlJob *job, TlSaved owner, TlLink link,
						 TlTransfer transfer, void *object);

/* Writing */

TlSnapshot *tl_snapshot_create(TlArena *arena);

/* Numbers the object, unless that was done before. It must last until the snapshot is finished. */
TlSaved tl_snapshot_add(TlSnapshot *snapshot, const void *object, TlTransfer transfer);

void tl_snapshot_name(TlSnapshot *snapshot, TlText name, TlSaved number);
void tl_snapshot_link(TlSnapshot *snapshot, TlSaved owner, TlLink link, TlSaved number);

/* Writes the records of all that was added, and of all that those refer to. */
TlText tl_snapshot_finish(TlSnapshot *snapshot);

/* Both */

TlArena *tl_record_arena(const TlRecord *record);

static inline bool
tl_is_reading(const TlRecord *record)
{
	return record->at != NULL;
}

void tl_record_write(TlRecord *record, const void *value, size_t bytes);

static inline void
tl_transfer_bytes(TlRecord *record, void *value, size_t bytes)
{
	if (tl_is_reading(record))
	{
		memcpy(value, record->at, bytes);
		record->at += bytes;
	}
	else
		tl_record_write(record, value, bytes);
}

/* For a value that has no pointers and no padding. */
#define TL_TRANSFER(record, value) tl_transfer_bytes(record, &(value), sizeof(value))

/* For an array of such values. Reading points into the snapshot, so the items must not change. */
#define TL_TRANSFER_ITEMS(record, items, count)                                                    \
	tl_transfer_items(record, &(items), count, sizeof(*(items)))

/* For an array of any type. Reading allocates it. */
#define TL_TRANSFER_EACH(record, items, count, transfer)                                           \
	tl_transfer_each(record, &(items), count, sizeof(*(items)), transfer)

/* For an object that others may share, or NULL. The object has its own record. */
#define TL_TRANSFER_OBJECT(record, object, transfer)                                               \
	tl_transfer_object(record, &(object), sizeof(*(object)), transfer)

/* Each takes the address of a pointer, which only reading sets. */
void tl_transfer_items(TlRecord *record, void *pointer, size_t count, size_t item_bytes);
void tl_transfer_each(TlRecord *record, void *pointer, size_t count, size_t item_bytes,
					  TlTransfer transfer);
void tl_transfer_object(TlRecord *record, void *pointer, size_t bytes, TlTransfer transfer);

/* What these read lies in the snapshot, and must not change. */
void tl_transfer_text(TlRecord *record, void *text);
void tl_transfer_interner(TlRecord *record, TlInterner *interner);
void tl_transfer_edges(TlRecord *record, TlEdgeMap *map);

#endif
