/*
 * A row may refer to a later row of the file. To load such a file in parts, each row has to follow
 * those that it refers to, and rows that refer to each other have to go together. That is the order
 * in which Tarjan's algorithm finds the strongly connected components.
 *
 * Keys are compared by hash. That only chooses an order: the foreign key itself judges each row,
 * and a row that comes too early gets another round.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/hsearch.h"

#include "pg/load/attempt.h"
#include "pg/load/batch.h"
#include "pg/load/order.h"
#include "pg/load/references.h"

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
	size_t vertex; /* the first in the direction of the round */
} KeyHolder;

typedef struct Graph
{
	TlArena *arena;
	bool is_backwards;
	List *foreign_keys;
	ExprContext *evaluation;
	size_t batch_start; /* the vertex of the batch's first row */
	HTAB *holders;
	TL_ARRAY(Vertex) vertices;
	TL_ARRAY(uint64) edges; /* for each row and foreign key, the key referred to */
	TL_ARRAY(size_t) path;
	TL_ARRAY(size_t) waiting;
	size_t visited;
} Graph;

static void
add_keys(Graph *graph, const TlLoadRow *row, size_t vertex)
{
	uint64 *edge = &graph->edges.items[vertex * list_length(graph->foreign_keys)];
	ListCell *cell;

	graph->evaluation->ecxt_scantuple = row->slot;
	foreach (cell, graph->foreign_keys)
	{
		uint64 key = tl_load_hash_key(lfirst(cell), TL_LOAD_PARENT, graph->evaluation);
		bool is_held;

		*edge++ = tl_load_hash_key(lfirst(cell), TL_LOAD_CHILD, graph->evaluation);
		if (key == TL_LOAD_NO_KEY)
			continue;

		KeyHolder *holder = hash_search(graph->holders, &key, HASH_ENTER, &is_held);

		if (!is_held || graph->is_backwards)
			holder->vertex = vertex;
	}
}

/* A generated key may raise an error. Its row then has no edges, and a second call goes on. */
static void
add_vertices(TlLoad *load, void *argument)
{
	Graph *graph = argument;

	for (size_t i; (i = graph->vertices.count - graph->batch_start) < load->batch_rows;)
	{
		const TlLoadRow *row = load->rows.items[i];

		TL_PUSH(graph->arena, graph->vertices, (Vertex){.start = row->start});
		for (int k = 0; k < list_length(graph->foreign_keys); k++)
			TL_PUSH(graph->arena, graph->edges, TL_LOAD_NO_KEY);
		if (row->error == NULL)
			add_keys(graph, row, graph->batch_start + i);
	}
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

static void
read_graph(TlLoad *load, Graph *graph)
{
	HASHCTL sizes = {
		.keysize = sizeof(uint64), .entrysize = sizeof(KeyHolder), .hcxt = graph->arena};

	MemoryContextSwitchTo(graph->arena);
	graph->foreign_keys = tl_load_prepare_references(load);
	graph->evaluation = CreateStandaloneExprContext();
	graph->holders = hash_create("translit load keys", TL_LOAD_BATCH_ROWS, &sizes,
								 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
	while (tl_load_read_batch(load))
	{
		graph->batch_start = graph->vertices.count;
		while (graph->vertices.count < graph->batch_start + load->batch_rows)
			tl_load_attempt(load, add_vertices, graph);
	}
}

static int
compare_entries(const void *a, const void *b)
{
	uint64 first = ((const TlLoadOrderEntry *) a)->start.offset;
	uint64 second = ((const TlLoadOrderEntry *) b)->start.offset;

	return (first > second) - (first < second);
}

void
tl_load_select_rows(TlLoad *load, TlLoadOrder *rows)
{
	TlLoadOrder spent = load->order;

	qsort(rows->items, rows->count, sizeof(TlLoadOrderEntry), compare_entries);
	load->order = *rows;
	load->next_in_order = spent.count = 0;
	*rows = spent;
}

void
tl_load_order_rows(TlLoad *load, bool is_backwards)
{
	Graph graph = {.arena = tl_arena_create(load->context, "translit load order"),
				   .is_backwards = is_backwards};

	read_graph(load, &graph);
	load->order.count = load->next_in_order = 0;
	for (size_t i = 0; i < graph.vertices.count; i++)
	{
		size_t root = is_backwards ? graph.vertices.count - 1 - i : i;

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
