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

static inline TlJob
start_job(TlEngine *engine, const TlPass *pass, TlText text, TlArena *arena, TlError *error)
{
	uint64_t bytes = text.length;
	uint64_t max_growth = TL_MAX(bytes * TL_MAX_GROWTH, TL_MIN_RESULT_LIMIT);

	tl_cache_prepare(&engine->machines);
	return (TlJob){.run_nested = tl_interpret,
				   .registry = engine->registry,
				   .machines = engine->is_fusing ? &engine->machines : NULL,
				   .arena = arena,
				   .error = error,
				   .max_bytes = TL_MIN(max_growth, TL_MAX_RESULT_BYTES),
				   .max_growth = max_growth,
				   .budget =
					   (int64_t) (TL_BASE_STEPS + bytes * TL_STEPS_PER_BYTE * (pass->weight + 1)),
				   .steps_until_poll = TL_STEPS_PER_POLL};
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
 * Each script gets a machine of its own, behind a guard that refuses other scripts. That keeps the
 * tables small. On text of one script, Any-X is that script's transform, which can be fused with
 * what follows. Other transforms let Latin through as well, since any text may have some.
 */
static TlPass *
specialize(TlJob *job, TlPass *root, UScriptCode script)
{
	TlArena *arena = job->machines->arena;
	TlPass *first = first_pass(root);
	bool dispatches = first->kind == TL_PASS_DISPATCH;
	TlPass guard = {.kind = TL_PASS_GUARD,
					.scripts = {script, dispatches ? script : USCRIPT_LATIN}};
	TlPass rest = {.kind = TL_PASS_SEQUENCE};
	TlPass *passes[] = {tl_pass_create(arena, guard),
						dispatches ? tl_dispatch_child(job, first, script) : first, NULL};

	if (passes[1] == NULL)
		return NULL;
	if (root != first)
	{
		rest.sequence.children = root->sequence.children + 1;
		rest.sequence.count = root->sequence.count - 1;
	}
	passes[2] = tl_pass_create(arena, rest);
	return tl_pass_create(
		arena, (TlPass){.kind = TL_PASS_SEQUENCE,
						.sequence = {tl_copy(arena, passes, sizeof(passes)), TL_LENGTH(passes)}});
}

/* The script of the first letter that is not ASCII, or else of any. The text may be any bytes. */
static inline UScriptCode
choose_script(TlText text, size_t ascii_bytes)
{
	TlText rest = {text.bytes + ascii_bytes, text.length - ascii_bytes};
	UScriptCode script = TL_NO_SCRIPT;

	if (rest.length > 0 && tl_utf8_width(*rest.bytes) <= rest.length)
		script = tl_script_of(tl_utf8_peek(rest.bytes));
	if (TL_LIKELY(script > TL_NO_SCRIPT))
		return script;
	if (!tl_utf8_is_valid(rest))
		return TL_NO_SCRIPT;
	script = tl_first_script(rest);
	return script != TL_NO_SCRIPT ? script : tl_first_script(text);
}

/* The pass that one machine might run over the whole text. NULL on error. */
static inline TlPass *
whole_text_pass(TlTransform *transform, TlJob *job, UScriptCode script)
{
	TlMachineCache *cache = job->machines;

	if (TL_UNLIKELY(transform->by_script_epoch != cache->epoch))
	{
		transform->by_script = tl_alloc_zero(cache->arena, tl_script_count() * sizeof(TlPass *));
		transform->by_script_epoch = cache->epoch;
		tl_cache_measure(cache);
	}
	if (TL_UNLIKELY(transform->by_script[script] == NULL))
		transform->by_script[script] = specialize(job, transform->compiled, script);
	return transform->by_script[script];
}

static bool
run_and_check(TlJob *job, TlPass *pass, TlText text, TlBuffer *out)
{
	size_t start = out->length;

	if (!tl_utf8_is_valid(text))
		return tl_fail(job->error, TL_INVALID_CHARACTER,
					   "invalid byte sequence for encoding \"UTF8\"");
	if (!tl_run_text(job, pass, text, out))
		return false;
	return tl_is_storable((TlText){out->bytes + start, out->length - start}) ||
		   tl_fail(job->error, TL_INVALID_CHARACTER,
				   "result holds U+0000 or a lone surrogate, which text cannot store");
}

static TlPath
run_compiled(TlTransform *transform, TlText text, bool splits_pairs, TlBuffer *out, TlError *error)
{
	size_t ascii_bytes = tl_ascii_prefix(text);

	if (ascii_bytes == text.length && transform->ascii == TL_ASCII_KEPT)
		return TL_PATH_UNCHANGED;

	TlJob job = start_job(transform->engine, transform->compiled, text, out->arena, error);

	job.splits_pairs = splits_pairs;
	if (ascii_bytes == text.length && keeps_ascii(transform, &job))
		return TL_PATH_UNCHANGED;
	if (TL_LIKELY(job.machines != NULL))
	{
		TlPass *whole = whole_text_pass(transform, &job, choose_script(text, ascii_bytes));
		TlSpan span = tl_span_alone(text);
		size_t start = out->length;

		if (whole == NULL)
			return TL_PATH_FAILED;

		/* A machine accepts only UTF-8, and writes nothing that text cannot store. */
		if (whole->fusible && tl_machine_run(&job, whole, &span, out))
			return tl_check_length(&job, out->length - start) ? TL_PATH_FUSED : TL_PATH_FAILED;
	}
	return run_and_check(&job, transform->compiled, text, out) ? TL_PATH_INTERPRETED
															   : TL_PATH_FAILED;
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
