/*
 * Saving walks the tree of each open transform, and adds every pass and what was learned for it.
 *
 * A machine's states hold the numbers of its leaves' states, and those the numbers of histories. So
 * a snapshot must have all that was learned for every pass that it has, or the numbers would mean
 * something else to its reader.
 */
#include "transform/precompute.h"

#include "transform/compile/saved.h"
#include "transform/compile/tree.h"
#include "transform/fuse/leaf.h"
#include "transform/fuse/machine.h"
#include "transform/internal.h"
#include "transform/model/rule_set.h"
#include "transform/model/script.h"
#include "transform/run/inert.h"
#include "transform/run/interpreter.h"
#include "transform/run/route.h"

typedef struct Saver
{
	TlJob job;
	TlSnapshot *snapshot;
	TlPassList passes;
} Saver;

void
tl_engine_begin_snapshot(TlEngine *engine)
{
	tl_cache_prepare(&engine->machines);
	engine->machines.is_making_snapshot = true;
}

static bool save_tree(Saver *saver, TlPass *pass);

/* Those that an output calls, as in &Upper($1). */
static bool
save_functions(Saver *saver, TlPattern pattern)
{
	for (size_t i = 0; i < pattern.count; i++)
	{
		const TlElement *call = &pattern.elements[i];

		if (call->kind == TL_ELEMENT_CALL && !(save_tree(saver, call->group->function) &&
											   save_functions(saver, call->group->pattern)))
			return false;
	}
	return true;
}

static bool
save_linked(Saver *saver, const TlPass *owner, TlLink link, TlPass *pass)
{
	if (pass == NULL)
		return true;
	if (!save_tree(saver, pass))
		return false;
	tl_snapshot_link(saver->snapshot, owner->saved, link, pass->saved);
	return true;
}

/* A filtered step that no sample has reached is compiled now, so that no reader has to. */
static bool
save_parts(Saver *saver, TlPass *pass)
{
	bool ok = true;

	if (pass->kind == TL_PASS_FILTER)
		ok = tl_filter_body(&saver->job, pass) != NULL && save_tree(saver, pass->filter.body) &&
			 (pass->filter.entry == NULL || save_tree(saver, pass->filter.entry->pass));
	for (size_t i = 0; ok && pass->kind == TL_PASS_RULES && i < pass->rules->count; i++)
		ok = save_functions(saver, tl_rule_output(&pass->rules->rules[i]));
	for (size_t i = 0; ok && i < tl_pass_child_count(pass); i++)
		ok = save_tree(saver, pass->sequence.children[i]);
	for (size_t script = 0; ok && script < tl_script_count(); script++)
		ok = save_linked(saver, pass, TL_LINK_ROUTE + script,
						 tl_route_pass(saver->job.machines, pass, script)) &&
			 (pass->kind != TL_PASS_DISPATCH ||
			  save_linked(saver, pass, TL_LINK_CHILD + script, pass->dispatch.by_script[script]));
	return ok;
}

static bool
save_tree(Saver *saver, TlPass *pass)
{
	if (pass->saved != TL_NOT_SAVED)
		return true;

	tl_pass_save(saver->snapshot, pass);
	TL_PUSH(saver->job.arena, saver->passes, pass);
	return save_parts(saver, pass);
}

/* Completing a machine meets new states of its leaves, and new histories. Those are left out. */
static void
save_learned(Saver *saver)
{
	TlMachineCache *cache = saver->job.machines;
	TlPass **end = saver->passes.items + saver->passes.count;

	for (TlPass **pass = saver->passes.items; pass < end; pass++)
	{
		const TlLearned *learned = tl_learned(cache, *pass);

		if (learned->histories != NULL)
			tl_histories_save(saver->snapshot, (*pass)->saved, learned->histories);
		if (learned->leaf != NULL)
		{
			learned->leaf->table.is_frozen = true;
			tl_table_save(saver->snapshot, (*pass)->saved, TL_LINK_LEAF, &learned->leaf->table);
		}
		if (tl_has_inert_chars(cache, NULL, *pass))
			tl_inert_chars_save(cache, saver->snapshot, *pass);
	}
	for (TlPass **pass = saver->passes.items; pass < end; pass++)
		if ((*pass)->learned.machine != NULL)
			tl_machine_save(&saver->job, saver->snapshot, (*pass)->learned.machine);
}

static bool
save_transforms(Saver *saver, const TlTransformIndex *index)
{
	for (size_t i = 0; i < index->transforms.count; i++)
	{
		const TlTransform *transform = index->transforms.items[i];
		TlBuffer name = {.arena = saver->job.arena};

		if (!save_tree(saver, transform->compiled))
			return false;
		tl_snapshot_name(saver->snapshot, tl_name_in_snapshot(transform, &name),
						 transform->compiled->saved);
	}
	return true;
}

TlText
tl_engine_snapshot(TlEngine *engine, TlArena *arena, TlError *error)
{
	const TlRegistry *registry = engine->registry;
	TlSnapshot *snapshot = tl_snapshot_create(arena);
	Saver saver = {{.run_nested = tl_interpret,
					.registry = engine->registry,
					.machines = &engine->machines,
					.arena = arena,
					.error = error},
				   .snapshot = snapshot};

	if (!save_transforms(&saver, &engine->indexes[TL_SOURCE_RULE_FILE]) ||
		!save_transforms(&saver, &engine->indexes[TL_SOURCE_ID]))
		return tl_text("");
	save_learned(&saver);

	/* So an id that is not in the snapshot still finds its steps there. */
	for (uint32_t i = 0; i < registry->entries.count; i++)
	{
		const TlPass *pass = registry->entries.items[i]->pass;

		if (pass != NULL && pass->saved != TL_NOT_SAVED)
			tl_snapshot_name(snapshot, tl_interned(&registry->ids, i), pass->saved);
	}
	return tl_snapshot_finish(snapshot);
}
