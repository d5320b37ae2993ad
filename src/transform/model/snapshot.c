/* The bytes are the records, then an index of them, then the offset of that index. */
#include "transform/model/snapshot.h"

#include <unicode/uchar.h>
#include <unicode/ulocdata.h>

/* Enough for any type. It also keeps a transition within one cache line. */
#define MAX_ALIGNMENT 16

/* Names are links from this owner, by their number. */
#define OWNER_OF_NAMES TL_NOT_SAVED

/* The rules, properties and normalizations behind a snapshot are those of one ICU. */
typedef struct Versions
{
	UVersionInfo icu;
	UVersionInfo unicode;
	UVersionInfo cldr;
} Versions;

typedef struct Added
{
	const void *object;
	TlTransfer transfer;
} Added;

struct TlSnapshot
{
	TlArena *arena;
	TL_ARRAY(uint32_t) offsets; /* of record N at N - 1, as in the arrays below */
	TlEdgeMap links;
	TlInterner names;

	/* For reading */
	const char *bytes;
	void **objects;

	/* For writing */
	TlBuffer out;
	TL_ARRAY(Added) added;
	TlInterner keys; /* of those */
};

static bool
find_running_versions(Versions *versions)
{
	UErrorCode status = U_ZERO_ERROR;

	*versions = (Versions){0};
	u_getVersion(versions->icu);
	u_getUnicodeVersion(versions->unicode);
	ulocdata_getCLDRVersion(versions->cldr, &status);
	return U_SUCCESS(status);
}

static void
transfer_index(TlRecord *record)
{
	TlSnapshot *snapshot = record->snapshot;
	Versions running;
	bool is_known = find_running_versions(&running);
	Versions saved = running;

	TL_TRANSFER(record, saved);
	if (tl_is_reading(record) && (!is_known || memcmp(&saved, &running, sizeof(saved)) != 0))
		return;
	TL_TRANSFER(record, snapshot->offsets.count);
	TL_TRANSFER_ITEMS(record, snapshot->offsets.items, snapshot->offsets.count);
	tl_transfer_edges(record, &snapshot->links);
	tl_transfer_interner(record, &snapshot->names);
}

TlSnapshot *
tl_snapshot_open(TlArena *arena, TlText bytes)
{
	TlSnapshot *snapshot = tl_alloc(arena, sizeof(TlSnapshot));
	uint32_t index_offset;

	*snapshot = (TlSnapshot){.arena = arena, .bytes = bytes.bytes};
	if (bytes.length == 0)
		return snapshot;
	memcpy(&index_offset, tl_text_end(bytes) - sizeof(index_offset), sizeof(index_offset));
	transfer_index(&(TlRecord){snapshot, .at = bytes.bytes + index_offset});
	snapshot->objects = tl_alloc_zero(arena, snapshot->offsets.count * sizeof(void *));
	return snapshot;
}

TlSaved
tl_snapshot_named(const TlSnapshot *snapshot, TlText name)
{
	return tl_edge_follow(&snapshot->links, OWNER_OF_NAMES,
						  (TlChar) tl_intern_find(&snapshot->names, name));
}

TlSaved
tl_snapshot_linked(const TlSnapshot *snapshot, TlSaved owner, TlLink link)
{
	return owner != TL_NOT_SAVED ? tl_edge_follow(&snapshot->links, owner, link) : TL_NOT_SAVED;
}

static bool
read_record(TlSnapshot *snapshot, TlJob *job, TlSaved number, TlTransfer transfer, void *object)
{
	TlRecord record = {snapshot, snapshot->bytes + snapshot->offsets.items[number - 1], .job = job};

	transfer(&record, object);
	return !record.has_failed;
}

void *
tl_snapshot_object(TlSnapshot *snapshot, TlJob *job, TlSaved number, size_t bytes,
				   TlTransfer transfer)
{
	if (snapshot->objects[number - 1] == NULL)
	{
		void *object = tl_alloc_zero(snapshot->arena, bytes);

		if (read_record(snapshot, job, number, transfer, object))
			snapshot->objects[number - 1] = object;
	}
	return snapshot->objects[number - 1];
}

bool
tl_snapshot_restore(TlSnapshot *snapshot, TlJob *job, TlSaved owner, TlLink link,
					TlTransfer transfer, void *object)
{
	TlSaved number = tl_snapshot_linked(snapshot, owner, link);

	return number == TL_NOT_SAVED || read_record(snapshot, job, number, transfer, object);
}

TlSnapshot *
tl_snapshot_create(TlArena *arena)
{
	TlSnapshot snapshot = {arena, .links.arena = arena, .names.pool.arena = arena,
						   .out.arena = arena, .keys.pool.arena = arena};

	return tl_copy(arena, &snapshot, sizeof(snapshot));
}

TlSaved
tl_snapshot_add(TlSnapshot *snapshot, const void *object, TlTransfer transfer)
{
	Added added = {object, transfer};
	uint32_t position = tl_intern(&snapshot->keys, (TlText){(const char *) &added, sizeof(added)});

	if (position == snapshot->added.count)
		TL_PUSH(snapshot->arena, snapshot->added, added);
	return position + 1;
}

void
tl_snapshot_name(TlSnapshot *snapshot, TlText name, TlSaved number)
{
	tl_snapshot_link(snapshot, OWNER_OF_NAMES, (TlLink) tl_intern(&snapshot->names, name), number);
}

void
tl_snapshot_link(TlSnapshot *snapshot, TlSaved owner, TlLink link, TlSaved number)
{
	if (tl_edge_follow(&snapshot->links, owner, link) == TL_NOT_SAVED)
		tl_edge_add(&snapshot->links, (TlEdge){owner, link, number});
}

TlText
tl_snapshot_finish(TlSnapshot *snapshot)
{
	TlRecord record = {.snapshot = snapshot};

	/* Writing a record adds the objects that it refers to. */
	for (size_t i = 0; i < snapshot->added.count; i++)
	{
		Added added = snapshot->added.items[i];

		TL_PUSH(snapshot->arena, snapshot->offsets, (uint32_t) snapshot->out.length);
		added.transfer(&record, (void *) added.object);
	}

	uint32_t index_offset = (uint32_t) snapshot->out.length;

	transfer_index(&record);
	TL_TRANSFER(&record, index_offset);
	return tl_buffer_text(&snapshot->out);
}

TlArena *
tl_record_arena(const TlRecord *record)
{
	return record->snapshot->arena;
}

void
tl_record_write(TlRecord *record, const void *value, size_t bytes)
{
	if (bytes > 0)
		tl_buffer_append(&record->snapshot->out, (TlText){value, bytes});
}

/* The pointer may be of any type, so it is copied and not cast. */
static void *
get_pointer(const void *pointer)
{
	void *value;

	memcpy(&value, pointer, sizeof(value));
	return value;
}

static void
set_pointer(void *pointer, const void *value)
{
	memcpy(pointer, &value, sizeof(value));
}

void
tl_transfer_items(TlRecord *record, void *pointer, size_t count, size_t item_bytes)
{
	static const char zeros[MAX_ALIGNMENT];
	const TlSnapshot *snapshot = record->snapshot;
	size_t alignment = TL_MIN(item_bytes & -item_bytes, MAX_ALIGNMENT);
	size_t offset =
		tl_is_reading(record) ? (size_t) (record->at - snapshot->bytes) : snapshot->out.length;
	size_t padding = -offset & (alignment - 1);

	if (tl_is_reading(record))
	{
		set_pointer(pointer, record->at + padding);
		record->at += padding + count * item_bytes;
	}
	else
	{
		tl_record_write(record, zeros, padding);
		tl_record_write(record, get_pointer(pointer), count * item_bytes);
	}
}

void
tl_transfer_each(TlRecord *record, void *pointer, size_t count, size_t item_bytes,
				 TlTransfer transfer)
{
	if (tl_is_reading(record) && count > 0)
		set_pointer(pointer, tl_alloc_zero(record->snapshot->arena, count * item_bytes));
	for (size_t i = 0; i < count; i++)
		transfer(record, (char *) get_pointer(pointer) + i * item_bytes);
}

void
tl_transfer_object(TlRecord *record, void *pointer, size_t bytes, TlTransfer transfer)
{
	TlSaved number = TL_NOT_SAVED;

	if (!tl_is_reading(record) && get_pointer(pointer) != NULL)
		number = tl_snapshot_add(record->snapshot, get_pointer(pointer), transfer);
	TL_TRANSFER(record, number);
	if (tl_is_reading(record) && number != TL_NOT_SAVED)
	{
		set_pointer(pointer,
					tl_snapshot_object(record->snapshot, record->job, number, bytes, transfer));
		record->has_failed |= get_pointer(pointer) == NULL;
	}
}

void
tl_transfer_text(TlRecord *record, void *text)
{
	TlText *view = text;

	TL_TRANSFER(record, view->length);
	TL_TRANSFER_ITEMS(record, view->bytes, view->length);
}

void
tl_transfer_interner(TlRecord *record, TlInterner *interner)
{
	TL_TRANSFER(record, interner->pool.length);
	TL_TRANSFER(record, interner->strings.count);
	TL_TRANSFER(record, interner->slot_count);
	TL_TRANSFER_ITEMS(record, interner->pool.bytes, interner->pool.length);
	TL_TRANSFER_ITEMS(record, interner->strings.items, interner->strings.count);
	TL_TRANSFER_ITEMS(record, interner->slots, interner->slot_count);
}

void
tl_transfer_edges(TlRecord *record, TlEdgeMap *map)
{
	TL_TRANSFER(record, map->count);
	TL_TRANSFER(record, map->slot_count);
	TL_TRANSFER_ITEMS(record, map->slots, map->slot_count);
}
