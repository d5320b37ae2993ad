/*
 * An id is a list of steps, and a rule text is blocks of steps and of conversion rules. Both become
 * a sequence of passes. A step names an entry of the registry, which is compiled once and shared
 * by all transforms that use it. A step under a filter is only looked up here, and is compiled when
 * a character first passes the filter: romanize() names every script, and most texts have one.
 */
#include "transform/compile/tree.h"

#include "transform/compile/algorithm.h"
#include "transform/compile/resolve.h"
#include "transform/compile/saved.h"
#include "transform/compile/suggest.h"
#include "transform/model/rule_set.h"
#include "transform/model/script.h"
#include "transform/parse/rules.h"

/* A transform has one filter, so a new one replaces its own. */
static TlPass *
refilter(const TlCompiler *compiler, const TlSet *set, TlPass *pass)
{
	if (set == NULL || pass == NULL)
		return pass;

	TlPass filter = {.kind = TL_PASS_FILTER, .filter.body = pass};

	if (pass->kind == TL_PASS_FILTER)
		filter.filter = pass->filter;
	filter.filter.set = set;
	return tl_pass_create(compiler->arena, filter);
}

static TlPass *
compile_step(const TlCompiler *compiler, TlStep step)
{
	if (step.name.target.length == 0)
		return tl_pass_sequence(compiler->arena, NULL, 0);

	TlEntry *entry = compiler->from_user
						 ? tl_resolve_strictly(compiler->registry, &step.name, compiler->error)
						 : tl_resolve(compiler->registry, step.name);

	if (entry == NULL && !compiler->from_user)
		tl_fail_unknown_name(compiler->registry, step.name, compiler->error);
	if (entry == NULL)
		return NULL;
	if (step.filter.set == NULL)
		return tl_compile_entry(compiler, entry);

	TlPass filter = {.kind = TL_PASS_FILTER, .filter = {.set = step.filter.set, .entry = entry}};

	return tl_pass_create(compiler->arena, filter);
}

static TlPass *
compile_steps(const TlCompiler *compiler, const TlStepList *list)
{
	TlPass **passes = tl_alloc(compiler->scratch, list->steps.count * sizeof(TlPass *));

	for (size_t i = 0; i < list->steps.count; i++)
		if ((passes[i] = compile_step(compiler, list->steps.items[i])) == NULL)
			return NULL;
	if (list->steps.count == 1 && list->filter.set == NULL)
		return passes[0];

	const TlSet *filter = list->filter.set;

	if (filter == NULL && list->has_leading_filter && list->steps.count > 0)
		filter = list->steps.items[0].filter.set;
	return refilter(compiler, filter, tl_pass_sequence(compiler->arena, passes, list->steps.count));
}

TlScanner
tl_compiler_scanner(const TlCompiler *compiler, TlText source, bool is_id)
{
	return (TlScanner){.source = source,
					   .at = source.bytes,
					   .is_id = is_id,
					   .arena = compiler->arena,
					   .scratch = compiler->scratch,
					   .error = compiler->error,
					   .properties = &compiler->registry->properties,
					   .variable_names.pool.arena = compiler->scratch};
}

TlPass *
tl_compile_id(const TlCompiler *compiler, TlText id)
{
	TlScanner scanner = tl_compiler_scanner(compiler, id, true);
	TlStepList list;

	return tl_parse_id(&scanner, &list) ? compile_steps(compiler, &list) : NULL;
}

static TlPass *
compile_blocks(const TlCompiler *compiler, const TlProgram *program)
{
	TlPassList passes = {0};

	for (size_t i = 0; i < TL_MAX(program->step_blocks.count, program->rule_blocks.count); i++)
	{
		if (i < program->step_blocks.count)
		{
			TlPass *steps = compile_steps(compiler, &program->step_blocks.items[i]);

			/* For ICU, rules that are one step are that step, so their filter replaces its own. */
			if (steps == NULL || (!compiler->from_user && program->step_blocks.count == 1 &&
								  program->rule_blocks.count == 0))
				return steps;
			TL_PUSH(compiler->scratch, passes, steps);
		}
		if (i < program->rule_blocks.count && program->rule_blocks.items[i].count > 0)
		{
			const TlRuleList *block = &program->rule_blocks.items[i];
			TlPass rules = {.kind = TL_PASS_RULES,
							.rules =
								tl_rule_set_create(compiler->arena, block->items, block->count)};

			TL_PUSH(compiler->scratch, passes, tl_pass_create(compiler->arena, rules));
		}
	}
	return tl_pass_sequence(compiler->arena, passes.items, passes.count);
}

TlPass *
tl_compile_rules(const TlCompiler *compiler, TlText rules, bool reverse)
{
	TlScanner scanner = tl_compiler_scanner(compiler, rules, false);
	TlProgram program;

	if (!tl_parse_rules(&scanner, reverse, compiler->from_user, &program))
		return NULL;
	for (size_t i = 0; i < program.calls.count; i++, tl_poll())
	{
		const TlCall *call = &program.calls.items[i];

		call->group->function = compile_step(compiler, call->step);
		if (call->group->function == NULL)
			return NULL;
	}
	return refilter(compiler, program.filter, compile_blocks(compiler, &program));
}

static TlPass *
compile_icu_data(const TlCompiler *compiler, TlEntry *entry)
{
	TlBuffer text = {.arena = compiler->scratch};
	TlPass *pass = NULL;
	bool is_alias;

	if (entry->kind == TL_ENTRY_ICU_DATA &&
		tl_registry_read(compiler->registry, entry, &text, &is_alias))
		pass = is_alias ? tl_compile_id(compiler, tl_buffer_text(&text))
						: tl_compile_rules(compiler, tl_buffer_text(&text), entry->reverse);
	else
		compiler->error->message[0] = '\0';
	if (pass == NULL)
	{
		TlError cause = *compiler->error;

		tl_fail(compiler->error, TL_UNSUPPORTED, "cannot read ICU's rules for \"%s\"", entry->id);
		tl_fail_detail(compiler->error, "%s", cause.message);
	}
	return pass;
}

TlPass *
tl_compile_entry(const TlCompiler *caller, TlEntry *entry)
{
	if (entry->pass != NULL)
		return entry->pass;
	if (entry->saved != TL_NOT_SAVED)
		return entry->pass = tl_pass_load(caller->registry->snapshot, entry->saved, caller->error);

	TlCompiler compiler = {.registry = caller->registry,
						   .arena = tl_arena_create(caller->scratch, "translit entry"),
						   .scratch = tl_arena_create(caller->scratch, "translit parser"),
						   .error = caller->error};

	if (entry->kind == TL_ENTRY_ALGORITHM)
		entry->pass = tl_algorithm_open(compiler.arena, entry, compiler.error);
	else if (entry->text != NULL)
		entry->pass = tl_compile_rules(&compiler, tl_text(entry->text), entry->reverse);
	else
		entry->pass = compile_icu_data(&compiler, entry);

	if (entry->pass != NULL)
		tl_arena_keep(compiler.arena, compiler.registry->arena);
	else
		tl_arena_destroy(compiler.arena);
	tl_arena_destroy(compiler.scratch);
	return entry->pass;
}

static TlCompiler
compiler_for(const TlJob *job)
{
	return (TlCompiler){job->registry, job->registry->arena, job->arena, job->error, false};
}

TlPass *
tl_filter_body(TlJob *job, TlPass *filter)
{
	if (filter->filter.body == NULL)
	{
		TlCompiler compiler = compiler_for(job);
		TlPass *pass = tl_compile_entry(&compiler, filter->filter.entry);

		filter->filter.body =
			pass != NULL && pass->kind == TL_PASS_FILTER ? tl_filter_body(job, pass) : pass;
	}
	return filter->filter.body;
}

TlPass *
tl_dispatch_child(TlJob *job, TlPass *dispatch, UScriptCode script)
{
	TlPass **child = &dispatch->dispatch.by_script[script];

	if (*child != NULL)
		return *child;

	TlSnapshot *snapshot = job->registry->snapshot;
	TlSaved saved = tl_snapshot_linked(snapshot, dispatch->saved, TL_LINK_CHILD + script);

	if (saved != TL_NOT_SAVED)
		return *child = tl_pass_load(snapshot, saved, job->error);

	TlCompiler compiler = compiler_for(job);
	TlName name = dispatch->dispatch.name;
	TlEntry *entry = NULL;

	name.source = tl_text(uscript_getShortName(script));
	if (script != TL_NO_SCRIPT && script != dispatch->dispatch.target)
		entry = tl_resolve(job->registry, name);
	return *child = entry != NULL ? tl_compile_entry(&compiler, entry)
								  : tl_pass_sequence(compiler.arena, NULL, 0);
}
