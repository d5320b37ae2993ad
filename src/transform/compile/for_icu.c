#include "transform/compile/for_icu.h"

#include "transform/compile/resolve.h"
#include "transform/limits.h"
#include "transform/passes/icu.h"

/*
 * ICU does not know Any-Base. It cannot be stopped inside a chain of escapes either, since these
 * go on multiplying their range after the text has stopped growing.
 */
static bool
needs_our_engine(const TlEntry *entry)
{
	return strcmp(entry->id, "Any-Base") == 0 ||
		   (entry->kind == TL_ENTRY_ALGORITHM && entry->algorithm == TL_PASS_ESCAPE);
}

static void
append_step(TlBuffer *id, TlStep step, bool filter_leads)
{
	const TlText parts[] = {step.name.source, tl_text("-"), step.name.target,
							tl_text(step.name.variant.length > 0 ? "/" : ""), step.name.variant};

	tl_buffer_append(id, filter_leads ? step.filter.text : tl_text(""));
	for (size_t i = 0; i < TL_LENGTH(parts); i++)
		tl_buffer_append(id, parts[i]);
	tl_buffer_append(id, filter_leads ? tl_text("") : step.filter.text);
}

/* Spells the steps as ICU knows them. A null step stands in for one that does nothing. */
static bool
spell_steps(const TlCompiler *compiler, const TlStepList *list, TlText *ids, bool *ours)
{
	for (size_t i = 0; i < list->steps.count; i++)
	{
		TlStep step = list->steps.items[i];
		TlBuffer id = {.arena = compiler->scratch};

		if (step.name.target.length == 0)
			step.name = tl_split_id("Any-Null");

		const TlEntry *entry = tl_resolve_strictly(compiler->registry, &step.name, compiler->error);

		if (entry == NULL)
			return false;
		append_step(&id, step, list->has_leading_filter);
		ids[i] = tl_buffer_text(&id);
		ours[i] = needs_our_engine(entry);
	}
	return true;
}

/* One transliterator for the whole list, since under a filter its steps see the text around. */
static TlPass *
open_compound(const TlCompiler *compiler, const TlStepList *list, const TlText *ids)
{
	TlBuffer id = {.arena = compiler->scratch};

	tl_buffer_append(&id, list->filter.text);
	for (size_t i = 0; i < list->steps.count; i++)
	{
		tl_buffer_append(&id, tl_text(id.length > 0 ? ";" : ""));
		tl_buffer_append(&id, ids[i]);
	}
	return tl_icu_pass_open(compiler->arena, TL_PASS_ICU, tl_buffer_text(&id), compiler->error);
}

TlPass *
tl_compile_for_icu(const TlCompiler *compiler, TlText id)
{
	TlScanner scanner = tl_compiler_scanner(compiler, id, true);
	TlStepList list;
	TlText ids[TL_MAX_ID_STEPS];
	bool ours[TL_MAX_ID_STEPS];
	TlPass *passes[TL_MAX_ID_STEPS];
	bool any_ours = false;

	scanner.arena = compiler->scratch;
	if (!tl_parse_id(&scanner, &list) || !spell_steps(compiler, &list, ids, ours))
		return NULL;
	for (size_t i = 0; i < list.steps.count; i++)
		any_ours |= ours[i];
	if (!any_ours)
		return open_compound(compiler, &list, ids);
	if (list.filter.set != NULL || list.has_leading_filter)
		return tl_compile_id(compiler, id);

	for (size_t i = 0; i < list.steps.count; i++)
	{
		passes[i] = ours[i]
						? tl_compile_id(compiler, ids[i])
						: tl_icu_pass_open(compiler->arena, TL_PASS_ICU, ids[i], compiler->error);
		if (passes[i] == NULL)
			return NULL;
	}
	return tl_pass_sequence(compiler->arena, passes, list.steps.count);
}
