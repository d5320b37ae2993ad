/*
 * The path of one value. ASCII is returned as it is if no rule can change it. Otherwise one machine
 * tries the whole transform, and if it refuses, the interpreter takes the value from the start.
 *
 * Most values need only what is already known. That is tried first, with no job to set up. It also
 * proves them well-formed, since a machine learns from nothing else.
 */
#include "transform/compile/ascii.h"
#include "transform/engine.h"
#include "transform/internal.h"
#include "transform/limits.h"
#include "transform/run/interpreter.h"
#include "transform/run/route.h"

/* Beyond this, ICU can be quadratic, in places where it cannot be stopped. */
#define MAX_BYTES_FOR_ICU 16384

static inline TlJob
start_job(TlEngine *engine, const TlPass *pass, TlText text, TlArena *arena, TlError *error)
{
	uint64_t bytes = text.length;
	uint64_t max_growth = tl_max_growth(text);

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

static inline bool
may_be_kept(const TlTransform *transform, TlText text)
{
	return transform->ascii != TL_ASCII_MAY_CHANGE && tl_ascii_prefix(text) == text.length;
}

static bool
keeps_ascii(TlTransform *transform, TlJob *job)
{
	if (TL_UNLIKELY(transform->ascii == TL_ASCII_UNEXAMINED))
		transform->ascii =
			tl_pass_keeps_ascii(job, transform->compiled) ? TL_ASCII_KEPT : TL_ASCII_MAY_CHANGE;
	return transform->ascii == TL_ASCII_KEPT;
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
	size_t start = out->length;
	TlJob job = start_job(transform->engine, transform->compiled, text, out->arena, error);

	job.splits_pairs = splits_pairs;
	if (may_be_kept(transform, text) && keeps_ascii(transform, &job))
		return TL_PATH_UNCHANGED;

	TlPath path = TL_LIKELY(job.machines != NULL)
					  ? tl_route_run(&job, transform->compiled, text, out)
					  : TL_PATH_FAILED;

	/* A machine writes nothing that text cannot store. */
	if (path != TL_PATH_FAILED)
		return tl_check_length(&job, out->length - start) ? path : TL_PATH_FAILED;
	return run_and_check(&job, transform->compiled, text, out) ? TL_PATH_INTERPRETED
															   : TL_PATH_FAILED;
}

static TlPath
run_as_icu(TlTransform *transform, TlText text, TlBuffer *out, TlError *error)
{
	if (TL_LIKELY(transform->for_icu == NULL) || text.length > MAX_BYTES_FOR_ICU)
		return run_compiled(transform, text, true, out, error);

	TlJob job = start_job(transform->engine, transform->for_icu, text, out->arena, error);

	job.splits_pairs = true;
	return run_and_check(&job, transform->for_icu, text, out) ? TL_PATH_ICU : TL_PATH_FAILED;
}

/*
 * When a rule quotes what stands before its key, ICU can cut a surrogate pair in two: for "🌸佐々"
 * it repeats half of the flower. A later step may remove that half, so an id gives ICU's result
 * whenever text can store it. Otherwise, and always for rules, characters stay whole.
 */
static TL_NEVER_INLINE TlPath
work_out(TlTransform *transform, TlText text, TlBuffer *out, TlError *error)
{
	size_t start = out->length;

	if (transform->kind == TL_SOURCE_ID || transform->kind == TL_SOURCE_ID_FOR_ICU)
	{
		TlPath path = run_as_icu(transform, text, out, error);

		if (TL_LIKELY(path != TL_PATH_FAILED) || error->status != TL_INVALID_CHARACTER)
			return path;
		out->length = start;
	}
	return run_compiled(transform, text, false, out, error);
}

/* TL_PATH_FAILED if the result must be worked out. */
static TL_ALWAYS_INLINE TlPath
recall(TlTransform *transform, TlText bytes, TlBuffer *out)
{
	TlEngine *engine = transform->engine;
	TlPass *root = transform->compiled;

	if (bytes.length == 0)
		return TL_PATH_UNCHANGED;
	if (TL_UNLIKELY(transform->for_icu != NULL))
		return TL_PATH_FAILED;
	if (may_be_kept(transform, bytes))
		return transform->ascii == TL_ASCII_KEPT ? TL_PATH_UNCHANGED : TL_PATH_FAILED;
	if (TL_UNLIKELY(!engine->is_fusing || tl_utf8_is_cut_short(bytes)))
		return TL_PATH_FAILED;
	return tl_route_recall(&engine->machines, root, bytes, out);
}

TlPath
tl_transform_run(TlTransform *transform, TlText text, TlBuffer *out, TlError *error)
{
	TlPath path = recall(transform, text, out);

	return TL_LIKELY(path != TL_PATH_FAILED) ? path : work_out(transform, text, out, error);
}

TlPath
tl_transform_run_unchecked(TlTransform *transform, TlText bytes, TlBuffer *out, TlError *error)
{
	TlPath path = recall(transform, bytes, out);

	if (TL_LIKELY(path != TL_PATH_FAILED))
		return path;
	return tl_utf8_is_valid(bytes) ? work_out(transform, bytes, out, error) : TL_PATH_ILL_FORMED;
}
