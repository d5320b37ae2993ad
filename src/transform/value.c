/*
 * The path of one value. ASCII is returned as it is if no rule can change it. Otherwise one machine
 * tries the whole transform, and if it refuses, the interpreter takes the value from the start.
 */
#include "transform/compile/ascii.h"
#include "transform/compile/tree.h"
#include "transform/engine.h"
#include "transform/fuse/machine.h"
#include "transform/internal.h"
#include "transform/limits.h"
#include "transform/model/script.h"
#include "transform/run/interpreter.h"

/* Beyond this, ICU can be quadratic, in places where it cannot be stopped. */
#define MAX_BYTES_FOR_ICU 16384

static TlJob
start_job(TlEngine *engine, const TlPass *pass, TlText text, TlArena *arena, TlError *error)
{
	uint64_t bytes = text.length;
	int64_t steps = (int64_t) (TL_BASE_STEPS + bytes * TL_STEPS_PER_BYTE * (pass->weight + 1));

	tl_machine_cache_prepare(&engine->machines);
	return (TlJob){.run_nested = tl_interpret,
				   .registry = engine->registry,
				   .machines = engine->is_fusing ? &engine->machines : NULL,
				   .arena = arena,
				   .error = error,
				   .max_bytes = TL_MIN(TL_MAX(bytes * TL_MAX_GROWTH, TL_MIN_RESULT_LIMIT),
									   TL_MAX_RESULT_BYTES),
				   .steps_until_poll = TL_STEPS_PER_POLL,
				   .steps_after_poll = steps,
				   .learning_steps = steps};
}

static bool
keeps_ascii(TlTransform *transform, TlJob *job)
{
	if (TL_UNLIKELY(transform->ascii == TL_ASCII_UNEXAMINED))
		transform->ascii =
			tl_pass_keeps_ascii(job, transform->compiled) ? TL_ASCII_KEPT : TL_ASCII_MAY_CHANGE;
	return transform->ascii == TL_ASCII_KEPT;
}

static TlPass *
first_pass(TlPass *pass)
{
	return pass->kind == TL_PASS_SEQUENCE && pass->sequence.count > 0 ? pass->sequence.children[0]
																	  : pass;
}

/*
 * Each script gets a machine of its own, which keeps the tables small. On text of one script,
 * Any-X is that script's transform, and that can be fused with what follows.
 */
static TlPass *
specialize(TlJob *job, TlPass *root, UScriptCode script)
{
	TlArena *arena = job->machines->arena;
	TlPass *first = first_pass(root);

	job->machines->bytes += sizeof(TlPass);
	if (first->kind != TL_PASS_DISPATCH)
		return tl_pass_create(arena,
							  (TlPass){.kind = TL_PASS_SEQUENCE,
									   .sequence = {tl_copy(arena, &root, sizeof(TlPass *)), 1}});

	TlPass rest = {.kind = TL_PASS_SEQUENCE};
	TlPass guard = {.kind = TL_PASS_GUARD, .guarded_script = script};
	TlPass *passes[] = {tl_pass_create(arena, guard), tl_dispatch_child(job, first, script), &rest};

	if (passes[1] == NULL)
		return NULL;
	if (root != first)
	{
		rest.sequence.children = root->sequence.children + 1;
		rest.sequence.count = root->sequence.count - 1;
	}
	job->machines->bytes += (root->weight + passes[1]->weight) * sizeof(TlPass);
	return tl_pass_sequence(arena, passes, TL_LENGTH(passes));
}

/* The pass that one machine might run over the whole text. NULL on error. */
static TlPass *
whole_text_pass(TlTransform *transform, TlJob *job, TlText text)
{
	TlMachineCache *cache = job->machines;

	if (cache == NULL)
		return transform->compiled;
	if (transform->by_script_epoch != cache->epoch)
	{
		if (tl_machine_cache_is_full(cache))
			return transform->compiled;
		transform->by_script = tl_alloc_zero(cache->arena, tl_script_count() * sizeof(TlPass *));
		transform->by_script_epoch = cache->epoch;
		cache->bytes += tl_script_count() * sizeof(TlPass *);
	}

	UScriptCode script = tl_first_script(text);

	if (transform->by_script[script] == NULL)
		transform->by_script[script] = specialize(job, transform->compiled, script);
	return transform->by_script[script];
}

static bool
run_and_check(TlJob *job, TlPass *pass, TlText text, TlBuffer *out)
{
	size_t start = out->length;

	if (!tl_run_text(job, pass, text, out))
		return false;
	return tl_is_storable((TlText){out->bytes + start, out->length - start}) ||
		   tl_fail(job->error, TL_INVALID_CHARACTER,
				   "result holds U+0000 or a lone surrogate, which text cannot store");
}

static TlPath
run_compiled(TlTransform *transform, TlText text, bool splits_pairs, TlBuffer *out, TlError *error)
{
	TlJob job = start_job(transform->engine, transform->compiled, text, out->arena, error);

	job.splits_pairs = splits_pairs;
	if (transform->ascii != TL_ASCII_MAY_CHANGE && tl_ascii_prefix(text) == text.length &&
		keeps_ascii(transform, &job))
		return TL_PATH_UNCHANGED;

	TlMachineCache *cache = &transform->engine->machines;
	TlPass *whole = whole_text_pass(transform, &job, text);
	TlSpan span = tl_span_alone(text);
	size_t start = out->length;
	TlOutcome outcome = whole != NULL ? tl_machine_run(&job, whole, &span, out) : TL_FAILED;

	/* A machine writes nothing that text cannot store. */
	if (outcome == TL_DONE)
		return tl_check_length(&job, out->length - start) ? TL_PATH_FUSED : TL_PATH_FAILED;
	if (outcome == TL_FAILED || !run_and_check(&job, transform->compiled, text, out))
		return TL_PATH_FAILED;
	if (job.met_full_machine)
		tl_machine_cache_note_refusal(cache, text.length,
									  transform->by_script_epoch == cache->epoch);
	return TL_PATH_INTERPRETED;
}

static TlPath
run_as_icu(TlTransform *transform, TlText text, TlBuffer *out, TlError *error)
{
	if (TL_LIKELY(transform->for_icu == NULL) || text.length > MAX_BYTES_FOR_ICU)
		return run_compiled(transform, text, true, out, error);

	TlJob job = start_job(transform->engine, transform->for_icu, text, out->arena, error);

	return run_and_check(&job, transform->for_icu, text, out) ? TL_PATH_ICU : TL_PATH_FAILED;
}

/*
 * When a rule quotes what stands before its key, ICU can cut a surrogate pair in two: for "🌸佐々"
 * it repeats half of the flower. A later step may remove that half, so an id gives ICU's result
 * whenever text can store it. Otherwise, and always for rules, characters stay whole.
 */
TlPath
tl_transform_run(TlTransform *transform, TlText text, TlBuffer *out, TlError *error)
{
	size_t start = out->length;

	if (text.length == 0)
		return TL_PATH_UNCHANGED;
	if (transform->kind == TL_SOURCE_ID || transform->kind == TL_SOURCE_ID_FOR_ICU)
	{
		TlPath path = run_as_icu(transform, text, out, error);

		if (TL_LIKELY(path != TL_PATH_FAILED) || error->status != TL_INVALID_CHARACTER)
			return path;
		out->length = start;
	}
	return run_compiled(transform, text, false, out, error);
}
