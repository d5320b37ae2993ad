/*
 * A row may refer to a later row of the file. To load such a file in parts, each row has to follow
 * those that it refers to, and rows that refer to each other have to go together. That is the order
 * in which Tarjan's algorithm finds the strongly connected components.
 *
 * Keys are compared by hash. That only chooses an order: the foreign key itself judges each row.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/hsearch.h"
#include "utils/typcache.h"

#include "pg/load/batch.h"
#include "pg/load/header.h"
#include "pg/load/order.h"
#include "pg/load/references.h"

#define NO_KEY 0

typedef struct Vertex
{
	TlCsvPosition start;
	size_t number; /* in the order of the search, from 1 */
	size_t lowest; /* number that it leads back to */
	int next_edge;
	bool is_ordered;
} Vertex;

typedef struct KeyHolder
{
	uint64 key;
	size_t vertex; /* the earliest */
} KeyHolder;

typedef struct Graph
{
	TlArena *arena;
	List *foreign_keys;
	HTAB *holders;
	TL_ARRAY(Vertex) vertices;
	TL_ARRAY(uint64) edges; /* for each row and foreign key, the key referred to */
	TL_ARRAY(size_t) path;
	TL_ARRAY(size_t) waiting;
	size_t visited;
} Graph;

/* Hashes one side of a foreign key, by those of its column pairs that the file has. */
static uint64
hash_key(const TlLoad *load, const TlLoadRow *row, const ForeignKeyCacheInfo *foreign_key,
		 const AttrNumber *columns)
{
	uint64 hash = foreign_key->conoid;

	if (row->error != NULL)
		return NO_KEY;
	for (int i = 0; i < foreign_key->nkeys; i++)
	{
		if (!tl_load_has_field(load, foreign_key->conkey[i]) ||
			!tl_load_has_field(load, foreign_key->confkey[i]))
			continue;

		Form_pg_attribute column = TupleDescAttr(load->description, columns[i] - 1);
		TypeCacheEntry *type =
			lookup_type_cache(column->atttypid, TYPECACHE_HASH_EXTENDED_PROC_FINFO);
		bool is_null;
		Datum value = slot_getattr(row->slot, columns[i], &is_null);

		if (!OidIsValid(type->hash_extended_proc))
			continue;
		if (is_null)
			return NO_KEY;
		hash = hash_combine64(hash, DatumGetUInt64(FunctionCall2Coll(
										&type->hash_extended_proc_finfo, column->attcollation,
										value, UInt64GetDatum(0))));
	}
	return hash != foreign_key->conoid ? hash : NO_KEY;
}

static void
add_vertex(const TlLoad *load, Graph *graph, const TlLoadRow *row)
{
	ListCell *cell;

	foreach (cell, graph->foreign_keys)
	{
		const ForeignKeyCacheInfo *foreign_key = lfirst(cell);
		uint64 key = hash_key(load, row, foreign_key, foreign_key->confkey);
		bool is_held;

		TL_PUSH(graph->arena, graph->edges, hash_key(load, row, foreign_key, foreign_key->conkey));
		if (key == NO_KEY)
			continue;

		KeyHolder *holder = hash_search(graph->holders, &key, HASH_ENTER, &is_held);

		if (!is_held)
			holder->vertex = graph->vertices.count;
	}
	TL_PUSH(graph->arena, graph->vertices, (Vertex){.start = row->start});
}

static void
enter(Graph *graph, size_t index)
{
	Vertex *vertex = &graph->vertices.items[index];

	vertex->number = vertex->lowest = ++graph->visited;
	TL_PUSH(graph->arena, graph->path, index);
	TL_PUSH(graph->arena, graph->waiting, index);
}

static void
follow_edge(Graph *graph, size_t index)
{
	Vertex *vertex = &graph->vertices.items[index];
	size_t edge = index * list_length(graph->foreign_keys) + vertex->next_edge++;
	const KeyHolder *holder =
		hash_search(graph->holders, &graph->edges.items[edge], HASH_FIND, NULL);

	if (holder == NULL)
		return;

	const Vertex *referred = &graph->vertices.items[holder->vertex];

	if (referred->number == 0)
		enter(graph, holder->vertex);
	else if (!referred->is_ordered)
		vertex->lowest = Min(vertex->lowest, referred->number);
}

static void
leave(TlLoad *load, Graph *graph)
{
	Vertex *vertices = graph->vertices.items;
	const Vertex *vertex = &vertices[graph->path.items[--graph->path.count]];

	if (vertex->lowest < vertex->number)
	{
		Vertex *referrer = &vertices[graph->path.items[graph->path.count - 1]];

		referrer->lowest = Min(referrer->lowest, vertex->lowest);
		return;
	}
	for (bool joins = false; !vertex->is_ordered; joins = true)
	{
		Vertex *member = &vertices[graph->waiting.items[--graph->waiting.count]];

		member->is_ordered = true;
		TL_PUSH(load->context, load->order, (TlLoadOrderEntry){member->start, joins});
	}
}

void
tl_load_order_rows(TlLoad *load)
{
	Graph graph = {.arena = tl_arena_create(load->context, "translit load order"),
				   .foreign_keys = tl_load_self_references(load->target)};
	HASHCTL sizes = {
		.keysize = sizeof(uint64), .entrysize = sizeof(KeyHolder), .hcxt = graph.arena};

	graph.holders = hash_create("translit load keys", TL_LOAD_BATCH_ROWS, &sizes,
								HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	while (tl_load_read_batch(load))
		for (size_t i = 0; i < load->batch_rows; i++)
			add_vertex(load, &graph, load->rows.items[i]);

	for (size_t root = 0; root < graph.vertices.count; root++)
	{
		if (graph.vertices.items[root].number == 0)
			enter(&graph, root);
		while (graph.path.count > 0)
		{
			size_t index = graph.path.items[graph.path.count - 1];

			CHECK_FOR_INTERRUPTS();
			if (graph.vertices.items[index].next_edge < list_length(graph.foreign_keys))
				follow_edge(&graph, index);
			else
				leave(load, &graph);
		}
	}
	tl_arena_destroy(graph.arena);
}
