/*
 * ICU's word breaker takes longer than all other passes of Thai-Latin together, and no machine can
 * stand in for its dictionary. But the runs between the spaces of a column are names and the words
 * of addresses, which come again and again. So its answers for short runs are remembered.
 */
#include "transform/run/words.h"

#include "base/intern.h"
#include "transform/fuse/cache.h"
#include "transform/passes/word_break.h"

#define MAX_RUN_BYTES 96
#define MAX_REMEMBERED_BYTES (1 << 20)

/* No text holds this byte. */
#define SEPARATOR "\xFF"

struct TlKnownBreaks
{
	TlInterner windows;
	TlBuffer results;
	TL_ARRAY(uint32_t) ends; /* the result for window N lies between ends N and N + 1 */
	TlBuffer key;
};

static TlKnownBreaks *
known_breaks(TlMachineCache *cache, TlPass *pass)
{
	TlLearned *learned = tl_learned(cache, pass);
	TlArena *arena = cache->arena;

	if (learned->breaks == NULL)
	{
		TlKnownBreaks known = {
			.windows.pool.arena = arena, .results.arena = arena, .key.arena = arena};

		TL_PUSH(arena, known.ends, 0);
		learned->breaks = tl_copy(arena, &known, sizeof(known));
	}
	return learned->breaks;
}

static TlText
key_for(TlKnownBreaks *known, TlSpan window)
{
	tl_buffer_assign(&known->key, window.behind);
	tl_buffer_append(&known->key, tl_text(SEPARATOR));
	tl_buffer_append(&known->key, window.range);
	tl_buffer_append(&known->key, tl_text(SEPARATOR));
	tl_buffer_append(&known->key, window.ahead);
	return tl_buffer_text(&known->key);
}

/* The key is added last, so that it never lacks its result. */
static void
remember(TlKnownBreaks *known, TlText key, TlText result)
{
	known->ends.count = known->windows.strings.count + 1;
	known->results.length = known->ends.items[known->ends.count - 1];
	tl_buffer_append(&known->results, result);
	TL_PUSH(known->results.arena, known->ends, (uint32_t) known->results.length);
	tl_intern(&known->windows, key);
}

bool
tl_run_word_break(TlJob *job, TlPass *pass, TlTape *tape)
{
	TlSpan span = tl_tape_span(tape);

	if (job->machines == NULL || span.range.length > MAX_RUN_BYTES)
		return tl_break_words(job, pass->words, tape);

	TlKnownBreaks *known = known_breaks(job->machines, pass);
	TlText key = key_for(known, tl_word_break_window(span));
	uint32_t number = tl_intern_find(&known->windows, key);

	if (number != TL_NOT_INTERNED)
		return tl_tape_replace(
			job, tape, span.range.length,
			tl_text_between(known->results.bytes + known->ends.items[number],
							known->results.bytes + known->ends.items[number + 1]));
	if (!tl_break_words(job, pass->words, tape))
		return false;
	if (known->windows.pool.length < MAX_REMEMBERED_BYTES)
		remember(known, key, tl_text_between(tape->start + span.behind.length, tape->gap));
	tl_cache_note_addition(job->machines);
	return true;
}
