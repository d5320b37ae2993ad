/* Opening transforms, and the cache of them. */
#include "transform/engine.h"

#include "transform/compile/for_icu.h"
#include "transform/compile/saved.h"
#include "transform/compile/suggest.h"
#include "transform/internal.h"

/* The largest transform is not counted, or one large rule set would keep emptying the cache. */
#define CACHE_BUDGET (4 << 20)

/* An estimate for the objects that ICU allocates, which no arena counts. */
#define BYTES_IN_ICU 16384

/* A longer id is not looked for in the snapshot. */
#define MAX_SAVED_SOURCE_BYTES 128

TlEngine *
tl_engine_create(TlArena *parent, TlArena *scratch)
{
	return tl_engine_resume(parent, scratch, tl_text(""));
}

TlEngine *
tl_engine_resume(TlArena *parent, TlArena *scratch, TlText snapshot_bytes)
{
	TlArena *arena = tl_arena_create(scratch, "translit engine");
	TlEngine *engine = tl_alloc(arena, sizeof(TlEngine));
	TlSnapshot *snapshot =
		tl_snapshot_open(tl_arena_create(arena, "translit snapshot"), snapshot_bytes);

	*engine = (TlEngine){.arena = arena,
						 .registry = tl_registry_create(arena, snapshot),
						 .machines = {.parent = arena, .snapshot = snapshot, .is_due = true},
						 .is_fusing = true,
						 .indexes[TL_SOURCE_RULE_FILE].sources.pool.arena = arena};
	tl_arena_keep(arena, parent);
	return engine;
}

void
tl_engine_set_fusing(TlEngine *engine, bool fusing)
{
	engine->is_fusing = fusing;
}

const char *
tl_engine_next_id(const TlEngine *engine, size_t *position)
{
	tl_registry_complete(engine->registry);
	while (*position < engine->registry->entries.count)
	{
		const TlEntry *entry = engine->registry->entries.items[(*position)++];

		if (entry->is_listed)
			return entry->id;
	}
	return NULL;
}

uint64_t
tl_engine_epoch(const TlEngine *engine)
{
	return engine->epoch;
}

TlText
tl_transform_source(const TlTransform *transform)
{
	return transform->source;
}

/* Emptying the cache costs little: named transforms, the slow ones to compile, stay registered. */
static void
make_room(TlEngine *engine)
{
	if (engine->cache != NULL && engine->cached_bytes - engine->largest_bytes < CACHE_BUDGET)
		return;

	TlArena *old = engine->cache;

	engine->cache = tl_arena_create(engine->arena, "translit transforms");
	engine->epoch++;
	engine->cached_bytes = engine->largest_bytes = 0;
	for (size_t kind = 0; kind < TL_SOURCE_RULE_FILE; kind++)
		engine->indexes[kind] = (TlTransformIndex){.sources.pool.arena = engine->cache};
	if (old != NULL)
		tl_arena_destroy(old);
}

static TlPass *
compile_rule_file(const TlCompiler *compiler, TlText file)
{
	TlName name = {tl_text("Rules"), file, tl_text("")};
	TlEntry *entry = tl_registry_get(compiler->registry, name);

	if (entry != NULL)
		return tl_compile_entry(compiler, entry);
	tl_fail_unknown_name(compiler->registry, name, compiler->error);
	return NULL;
}

/* People write an id in any case, with or without a space after a semicolon or one at its end. */
TlText
tl_name_in_snapshot(const TlTransform *transform, TlBuffer *name)
{
	TlText source = transform->source;

	tl_buffer_append_char(name, '0' + transform->kind);
	for (size_t i = 0; i < source.length; i++)
	{
		char byte = tl_ascii_lower(source.bytes[i]);
		bool follows_semicolon = i > 0 && source.bytes[i - 1] == ';';

		if (!(byte == ' ' && follows_semicolon) &&
			!(byte == ';' && !follows_semicolon && i + 1 == source.length))
			tl_buffer_append(name, (TlText){&byte, 1});
	}
	return tl_buffer_text(name);
}

static TlSaved
find_in_snapshot(const TlTransform *transform, TlArena *scratch)
{
	TlBuffer name = {.arena = scratch};

	if (transform->source.length > MAX_SAVED_SOURCE_BYTES)
		return TL_NOT_SAVED;
	return tl_snapshot_named(transform->engine->registry->snapshot,
							 tl_name_in_snapshot(transform, &name));
}

static bool
compile(TlTransform *transform, TlArena *scratch, TlError *error)
{
	TlCompiler compiler = {transform->engine->registry, transform->arena, scratch, error, true};
	TlSaved saved = find_in_snapshot(transform, scratch);

	if (saved != TL_NOT_SAVED)
		transform->compiled = tl_pass_load(compiler.registry->snapshot, saved, error);
	else if (transform->kind == TL_SOURCE_RULES)
		transform->compiled = tl_compile_rules(&compiler, transform->source, false);
	else if (transform->kind == TL_SOURCE_RULE_FILE)
		transform->compiled = compile_rule_file(&compiler, transform->source);
	else
		transform->compiled = tl_compile_id(&compiler, transform->source);
	if (transform->compiled == NULL || transform->kind != TL_SOURCE_ID_FOR_ICU)
		return transform->compiled != NULL;
	transform->for_icu = tl_compile_for_icu(&compiler, transform->source);
	return transform->for_icu != NULL;
}

static void
add_to_index(TlTransform *transform)
{
	TlTransformIndex *index = &transform->engine->indexes[transform->kind];
	TlArena *arena = index->sources.pool.arena;

	TL_RESERVE(arena, index->transforms, index->transforms.count + 1);
	tl_intern(&index->sources, transform->source);
	index->transforms.items[index->transforms.count++] = transform;
	tl_arena_keep(transform->arena, arena);
}

static void
add_to_cache(TlTransform *transform)
{
	TlEngine *engine = transform->engine;
	size_t bytes = tl_arena_bytes(transform->arena) + 2 * transform->source.length +
				   (transform->for_icu != NULL ? BYTES_IN_ICU : 0);

	make_room(engine);
	add_to_index(transform);
	engine->cached_bytes += bytes;
	engine->largest_bytes = TL_MAX(engine->largest_bytes, bytes);
}

TlTransform *
tl_transform_open(TlEngine *engine, TlSourceKind kind, TlText source, TlArena *scratch,
				  TlError *error)
{
	const TlTransformIndex *index = &engine->indexes[kind];
	uint32_t number = tl_intern_find(&index->sources, source);

	if (number != TL_NOT_INTERNED)
		return index->transforms.items[number];

	TlArena *work = tl_arena_create(scratch, "translit compiler");
	TlArena *arena = tl_arena_create(work, "translit transform");
	TlTransform *transform = tl_alloc(arena, sizeof(TlTransform));

	*transform = (TlTransform){.engine = engine, .arena = arena, .kind = kind, .source = source};
	if (compile(transform, work, error))
	{
		transform->source.bytes = tl_text_copy(arena, source);
		if (kind == TL_SOURCE_RULE_FILE)
			add_to_index(transform);
		else
			add_to_cache(transform);
	}
	else
		transform = NULL;
	tl_arena_destroy(work);
	return transform;
}
