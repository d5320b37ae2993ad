/*
 * Most transforms have one machine for any text. Those that treat each script differently have one
 * for each script instead, behind a guard that refuses letters of any other:
 *
 * - On text of one script, Any-X is that script's transform, which can be fused with what follows.
 * - A switch has a filter for every script, and one table for all of them would be too large. Its
 *   guards let Latin through as well, which turns up in text of every script.
 *
 * Any other mixture goes to the interpreter, which has a machine for each part of the tree.
 * Those serve all transforms that share the part. A machine for each pair of a language and a
 * script can overflow the cache. Once that has happened, rare pairs go to the interpreter as well.
 */
#include "transform/run/route.h"

#include "transform/compile/saved.h"
#include "transform/compile/tree.h"
#include "transform/fuse/cache.h"
#include "transform/fuse/machine.h"
#include "transform/model/script.h"
#include "transform/run/inert.h"

/*
 * A guard costs nothing, but the work before its refusal is lost. So after a refusal, texts are
 * checked for other scripts first, until this many in a row have had none.
 */
#define CHECKS_AFTER_REFUSAL 16

/*
 * A route gains credit for each text of its own, and loses one for each text of any route. So it is
 * rare unless it gets more than one text in 32.
 */
#define CREDIT_PER_TEXT 32
#define CREDIT_FOR_MACHINE 512

struct TlRoute
{
	TlPass *pass;
	uint64_t credit_ends; /* when the cache has counted this many routed texts */
	unsigned checks_left;
};

static bool
earns_machine(TlRoute *route, const TlMachineCache *cache)
{
	route->credit_ends = TL_MAX(route->credit_ends, cache->routed_texts) + CREDIT_PER_TEXT;
	return !cache->has_overflowed || route->credit_ends >= cache->routed_texts + CREDIT_FOR_MACHINE;
}

static TlPass *
first_pass(TlPass *pass)
{
	return pass->kind == TL_PASS_SEQUENCE && pass->sequence.count > 0 ? pass->sequence.children[0]
																	  : pass;
}

/* The script that a route lets through besides its own. Any-X cuts a text wherever two meet. */
static inline UScriptCode
second_script(TlPass *root)
{
	return root->fusible ? USCRIPT_LATIN : TL_NO_SCRIPT;
}

/* What the root does to text of one script. NULL if that script's transform cannot be loaded. */
static TlPass *
specialize(TlJob *job, TlPass *root, UScriptCode script)
{
	TlSnapshot *snapshot = job->machines->snapshot;
	TlSaved saved = tl_snapshot_linked(snapshot, root->saved, TL_LINK_ROUTE + script);

	if (saved != TL_NOT_SAVED)
		return tl_pass_load(snapshot, saved, job->error);

	TlArena *arena = job->machines->arena;
	TlPass *first = first_pass(root);
	TlPass rest = {.kind = TL_PASS_SEQUENCE};

	if (root != first)
	{
		rest.sequence.children = root->sequence.children + 1;
		rest.sequence.count = root->sequence.count - 1;
	}

	TlPass *passes[] = {
		tl_pass_create(arena,
					   (TlPass){.kind = TL_PASS_GUARD, .scripts = {script, second_script(root)}}),
		first->kind == TL_PASS_DISPATCH ? tl_dispatch_child(job, first, script) : first,
		tl_pass_create(arena, rest)};

	if (passes[1] == NULL)
		return NULL;
	return tl_pass_create(
		arena, (TlPass){.kind = TL_PASS_SEQUENCE,
						.sequence = {tl_copy(arena, passes, sizeof(passes)), TL_LENGTH(passes)}});
}

/* A name with its translation is the usual mixture, and shows at the last letter. */
static bool
would_pass_guard(TlText text, TlScriptPair scripts)
{
	const char *last = tl_scriptless_tail(text).bytes;
	UScriptCode script = last > text.bytes ? tl_script_of(tl_utf8_previous(&last)) : scripts.first;

	return (script == scripts.first || script == scripts.second) &&
		   tl_scripts_span(text, scripts).length == text.length;
}

/* That of the first letter that the second script does not account for. */
static UScriptCode
main_script(TlText text, UScriptCode second)
{
	const char *letter = tl_text_end(tl_script_span(text, second));

	return letter < tl_text_end(text) ? tl_script_of(tl_utf8_peek(letter)) : second;
}

static bool
run_by_script(TlJob *job, TlPass *root, const TlSpan *span, TlBuffer *out)
{
	TlLearned *learned = tl_learned(job->machines, root);

	if (TL_UNLIKELY(learned->routes == NULL))
	{
		learned->routes = tl_alloc_zero(job->machines->arena, tl_script_count() * sizeof(TlRoute));
		tl_cache_measure(job->machines);
	}

	UScriptCode script = main_script(span->range, second_script(root));
	TlRoute *route = &learned->routes[script];

	job->machines->routed_texts++;
	if (TL_UNLIKELY(route->pass == NULL) && earns_machine(route, job->machines))
		route->pass = specialize(job, root, script);
	if (route->pass == NULL || !route->pass->fusible)
		return false;
	if ((route->checks_left == 0 ||
		 would_pass_guard(span->range, (TlScriptPair){script, second_script(root)})) &&
		tl_machine_run(job, route->pass, span, out))
	{
		route->checks_left -= route->checks_left > 0;
		return true;
	}
	route->checks_left = CHECKS_AFTER_REFUSAL;
	return false;
}

static inline TlPath
fused_if(bool is_accepted)
{
	return is_accepted ? TL_PATH_FUSED : TL_PATH_FAILED;
}

TlPath
tl_route_run(TlJob *job, TlPass *root, TlText text, TlBuffer *out)
{
	TlSpan span = tl_span_alone(text);

	if (!tl_pass_suits_machine(root))
		return fused_if((root->fusible || first_pass(root)->kind == TL_PASS_DISPATCH) &&
						run_by_script(job, root, &span, out));
	if (tl_has_inert_chars(job->machines, job, root))
		return tl_run_around_inert(job->machines, job, root, text, out);
	return fused_if(tl_machine_run(job, root, &span, out));
}

/* main_script(), for any bytes, from one character. The guard corrects a bad guess. */
static inline UScriptCode
guess_script(TlText bytes, UScriptCode second)
{
	const char *at = bytes.bytes;

	if (second == USCRIPT_LATIN)
		at += TL_MIN(tl_ascii_prefix(bytes), bytes.length - 1);
	while (at + 1 < tl_text_end(bytes) && (uint8_t) *at < 'A')
		at++;

	TlChar c = tl_utf8_is_continuation(*at) ? TL_CODE_POINTS : tl_utf8_peek(at);

	return c < TL_CODE_POINTS ? tl_script_of(c) : TL_NO_SCRIPT;
}

TlPath
tl_route_recall(TlMachineCache *cache, TlPass *root, TlText bytes, TlBuffer *out)
{
	if (tl_pass_suits_machine(root))
		return tl_has_inert_chars(cache, NULL, root)
				   ? tl_run_around_inert(cache, NULL, root, bytes, out)
				   : fused_if(tl_machine_recall(cache, root, bytes, out));

	const TlRoute *routes = tl_learned(cache, root)->routes;
	const TlRoute *route =
		routes != NULL ? &routes[guess_script(bytes, second_script(root))] : NULL;

	if (route == NULL || route->pass == NULL || route->checks_left > 0 ||
		!tl_machine_recall(cache, route->pass, bytes, out))
		return TL_PATH_FAILED;
	cache->routed_texts++;
	return TL_PATH_FUSED;
}

TlPass *
tl_route_pass(const TlMachineCache *cache, TlPass *root, UScriptCode script)
{
	const TlRoute *routes = tl_learned(cache, root)->routes;

	return routes != NULL ? routes[script].pass : NULL;
}
