/*
 * A machine reads the last few characters before the range, then the range, then what follows
 * until no stage is waiting for more. Two kinds of transition end that early. A refusal leaves the
 * range to the interpreter. A restart names another start state, in which more stages remember
 * what they wrote, and the range is read again from there. Either way the output so far is dropped.
 *
 * Nothing here affects a result: the choice of the usual start state and the tuning only save time.
 */
#include "transform/fuse/machine.h"

#include "base/intern.h"
#include "base/utf16.h"
#include "transform/fuse/cache.h"
#include "transform/fuse/fuser.h"
#include "transform/fuse/transitions.h"

#define TRANSITIONS_PER_MEASUREMENT 32
#define CHUNK_BYTES 1024
#define CHARS_BEHIND 6

/* A mode with many more states becomes the usual one only if about one range in eight needs it. */
#define SCORE_PER_RESTART 8
#define MAX_RESTART_SCORE 64

/* Tuning takes a larger table and a few hundred transitions, so it waits for this much text. */
#define BYTES_BEFORE_TUNING 16384
#define MAX_ASCII_STATES 8

struct TlMachine
{
	TlTransitions table;
	uint32_t usual_start;
	uint32_t restart_score;
	bool is_compound;

	/*
	 * Whether the machine has a set of states in which it copies any ASCII and stays in the set. If
	 * c leads from all of them to one state, that is after_ascii[c]; else TL_STATE_FINISHED is.
	 */
	bool copies_ascii;
	uint16_t after_ascii[0x80];
	size_t bytes_until_tuning;

	size_t measured_bytes;
	TlArena *arena;
	TlFuser *fuser;
	TlInterner long_outputs;
};

/* One attempt at one range. */
typedef struct Walk
{
	TlJob *job;
	TlMachine *machine;
	TlBuffer *out;
	uint32_t state;
} Walk;

static void
measure(TlMachineCache *cache, TlMachine *machine)
{
	cache->bytes -= machine->measured_bytes;
	machine->measured_bytes = tl_arena_bytes(machine->arena);
	cache->bytes += machine->measured_bytes;
}

static TlMachine *
create_machine(TlJob *job, TlPass *pass)
{
	TlArena *arena = tl_arena_create(job->arena, "translit machine");
	TlMachine *machine = tl_alloc(arena, sizeof(TlMachine));

	*machine =
		(TlMachine){.table = tl_transitions_create(arena),
					.usual_start = tl_scramble(TL_STATE_FIRST),
					.is_compound = pass->kind == TL_PASS_SEQUENCE || pass->kind == TL_PASS_FILTER,
					.bytes_until_tuning = BYTES_BEFORE_TUNING,
					.arena = arena,
					.fuser = tl_fuser_create(arena, pass),
					.long_outputs.pool.arena = arena};
	tl_arena_keep(arena, job->machines->arena);
	measure(job->machines, machine);
	return machine;
}

static TlTransition
encode_transition(TlMachine *machine, uint32_t state, uint32_t symbol, TlStepResult result)
{
	TlTransition transition = {symbol, (uint16_t) state, tl_scramble(result.state),
							   .length = TL_ENTRY_REFUSE};

	if (result.outcome == TL_RESTART)
		transition.length = TL_ENTRY_RESTART;
	else if (result.outcome == TL_DONE && result.output.length <= TL_INLINE_BYTES)
	{
		memcpy(transition.output, result.output.bytes, result.output.length);
		transition.length = (uint8_t) result.output.length;
	}
	else if (result.outcome == TL_DONE)
	{
		uint32_t number = tl_intern(&machine->long_outputs, result.output);

		memcpy(transition.output, &number, sizeof(number));
		transition.length = TL_LONG_OUTPUT;
	}
	return transition;
}

/* Under a tree that outgrew its machine, a subtree of several passes would likely do the same. */
static bool
may_be_large(const TlJob *job, const TlMachine *machine)
{
	return !(job->met_full_machine && machine->is_compound) &&
		   job->machines->bytes < TL_CACHE_BYTES_FOR_LARGE;
}

static TlOutcome
learn(const Walk *walk, uint32_t symbol)
{
	TlJob *job = walk->job;
	TlMachine *machine = walk->machine;
	size_t max_bytes = may_be_large(job, machine) ? TL_LARGE_MACHINE_BYTES : TL_SMALL_MACHINE_BYTES;

	if (job->learning_steps < 0)
		return TL_CANNOT_FUSE;
	if (machine->measured_bytes >= max_bytes || tl_machine_cache_is_full(job->machines) ||
		tl_fuser_state_count(machine->fuser) > UINT16_MAX)
	{
		job->met_full_machine = true;
		return TL_CANNOT_FUSE;
	}

	TlStepResult result = tl_fuser_step(machine->fuser, job, tl_unscramble(walk->state), symbol);

	tl_transition_add(machine->arena, &machine->table,
					  encode_transition(machine, walk->state, symbol, result));

	/* The first transitions set up the stages, and the table grows after a power of two. */
	if (machine->table.count < TRANSITIONS_PER_MEASUREMENT ||
		machine->table.count % TRANSITIONS_PER_MEASUREMENT == 1)
		measure(job->machines, machine);
	return TL_DONE;
}

static inline TlOutcome
step(Walk *walk, uint32_t symbol)
{
	TlMachine *machine = walk->machine;
	const TlTransition *transition;
	uint32_t number;

	while ((transition = tl_transition_find(machine->table, walk->state, symbol))->from == 0)
	{
		TlOutcome outcome = learn(walk, symbol);

		if (outcome != TL_DONE)
			return outcome;
	}
	walk->state = transition->to;
	if (TL_LIKELY(transition->length <= TL_INLINE_BYTES))
	{
		memcpy(tl_buffer_reserve(walk->out, TL_INLINE_BYTES), transition->output, TL_INLINE_BYTES);
		walk->out->length += transition->length;
		return TL_DONE;
	}
	if (transition->length != TL_LONG_OUTPUT)
		return transition->length == TL_ENTRY_RESTART ? TL_RESTART : TL_CANNOT_FUSE;
	memcpy(&number, transition->output, sizeof(number));
	tl_buffer_append(walk->out, tl_interned(&machine->long_outputs, number));
	return TL_DONE;
}

/* The state after an ASCII character, if that is just copied; else TL_STATE_FINISHED. */
static uint16_t
state_after_copy(Walk walk, uint32_t state, char c)
{
	size_t start = walk.out->length;

	walk.state = state;

	bool is_copied = step(&walk, (uint32_t) c) == TL_DONE && walk.out->length == start + 1 &&
					 walk.out->bytes[start] == c;

	walk.out->length = start;
	return is_copied ? (uint16_t) walk.state : TL_STATE_FINISHED;
}

/* Tries all of ASCII in every state that ASCII leads to. */
static bool
prove_ascii_is_copied(Walk walk)
{
	uint16_t *after = walk.machine->after_ascii;
	uint16_t states[MAX_ASCII_STATES] = {state_after_copy(walk, walk.machine->usual_start, 'a')};
	size_t count = 1;

	for (size_t i = 0; i < count && states[i] != TL_STATE_FINISHED; i++)
		for (int c = 0; c < 0x80; c++)
		{
			uint16_t next = state_after_copy(walk, states[i], (char) c);
			size_t known = 0;

			while (known < count && states[known] != next)
				known++;
			if (next == TL_STATE_FINISHED || known == MAX_ASCII_STATES)
				return false;
			states[known] = next;
			count = TL_MAX(count, known + 1);
			after[c] = i == 0 || after[c] == next ? next : TL_STATE_FINISHED;
		}
	return states[0] != TL_STATE_FINISHED;
}

/* The inner loop. It stops before the first character that needs more than a lookup. */
static inline const char *
follow_known(Walk *walk, TlText text, bool copies_ascii)
{
	const TlTransitions table = walk->machine->table;
	const uint16_t *after_ascii = walk->machine->after_ascii;
	uint32_t state = walk->state;
	char *out = tl_buffer_reserve(walk->out, text.length * TL_INLINE_BYTES + 1);
	const char *at = text.bytes;

	for (const char *next = at; at < tl_text_end(text); at = next)
	{
		uint32_t symbol = (uint32_t) tl_utf8_next(&next);
		const TlTransition *transition = tl_transition_find(table, state, symbol);

		if (TL_UNLIKELY(transition->from == 0 || transition->length > TL_INLINE_BYTES))
			break;

		/* Copying eight bytes is one instruction. What follows the output is overwritten later. */
		memcpy(out, (const char *) transition + offsetof(TlTransition, output),
			   TL_INLINE_BYTES + 1);
		out += transition->length;
		state = transition->to;

		if (copies_ascii && symbol < 0x80 && state == after_ascii[symbol])
		{
			const char *end = text.bytes + tl_skip_ascii(text, (size_t) (next - text.bytes));

			while ((state = after_ascii[(uint8_t) end[-1]]) == TL_STATE_FINISHED)
				end--;
			memcpy(out, next, (size_t) (end - next));
			out += end - next;
			next = end;
		}
	}
	walk->state = state;
	walk->out->length = (size_t) (out - walk->out->bytes);
	return at;
}

static TlOutcome
walk_range(Walk *walk, TlText range)
{
	size_t start = walk->out->length;

	for (const char *at = range.bytes; at < tl_text_end(range);)
	{
		TlText chunk = tl_utf8_clip(tl_text_between(at, tl_text_end(range)), CHUNK_BYTES);
		TlOutcome outcome = TL_DONE;

		/* Two copies of the loop, so that other text pays nothing for the shortcut. */
		at = walk->machine->copies_ascii ? follow_known(walk, chunk, true)
										 : follow_known(walk, chunk, false);
		if (!tl_spend(walk->job, (size_t) (at - chunk.bytes) + 1))
			return TL_FAILED;
		if (at < tl_text_end(chunk))
			outcome = step(walk, (uint32_t) tl_utf8_next(&at));
		if (outcome != TL_DONE)
			return outcome;
		if (!tl_check_length(walk->job, walk->out->length - start))
			return TL_FAILED;
	}
	return TL_DONE;
}

/* A few characters nearly always settle what rules ask; if not, the machine refuses. */
static TlOutcome
walk_behind(Walk *walk, TlText behind)
{
	const char *at = tl_text_end(behind);
	TlOutcome outcome = TL_DONE;

	if (tl_fuser_looks_behind(walk->machine->fuser, tl_unscramble(walk->state)))
		for (int count = 0; count < CHARS_BEHIND && at > behind.bytes; count++)
			tl_utf8_previous(&at);
	if (at > behind.bytes)
		outcome = step(walk, TL_SYMBOL_UNKNOWN_BEHIND);
	while (outcome == TL_DONE && at < tl_text_end(behind))
		outcome = step(walk, TL_SYMBOL_BEHIND | (uint32_t) tl_utf8_next(&at));
	return outcome;
}

static TlOutcome
walk_span(Walk *walk, const TlSpan *span)
{
	TlOutcome outcome = span->behind.length > 0 ? walk_behind(walk, span->behind) : TL_DONE;
	const char *at = span->ahead.bytes;

	if (outcome == TL_DONE)
		outcome = walk_range(walk, span->range);
	while (outcome == TL_DONE && walk->state != TL_STATE_FINISHED)
		outcome = step(walk, at < tl_text_end(span->ahead)
								 ? TL_SYMBOL_AHEAD | (uint32_t) tl_utf8_next(&at)
								 : TL_SYMBOL_END);
	return outcome;
}

static void
note_restart(TlMachine *machine, uint32_t start)
{
	machine->restart_score += SCORE_PER_RESTART;
	if (machine->restart_score > MAX_RESTART_SCORE ||
		!tl_fuser_is_costlier(machine->fuser, tl_unscramble(machine->usual_start),
							  tl_unscramble(start)))
	{
		machine->usual_start = start;
		machine->restart_score = 0;
		machine->bytes_until_tuning = BYTES_BEFORE_TUNING;
	}
}

/* The shortcut over ASCII pays only for text that is mostly ASCII. This range is the sample. */
static void
tune(Walk walk, TlText range)
{
	TlMachine *machine = walk.machine;
	TlText sample = tl_utf8_clip(range, CHUNK_BYTES);

	machine->bytes_until_tuning = SIZE_MAX;
	machine->copies_ascii = false;
	if (may_be_large(walk.job, machine) && !walk.job->met_full_machine)
	{
		tl_transitions_spread(machine->arena, &machine->table);
		measure(walk.job->machines, machine);
	}
	if (tl_utf16_length(sample) * 3 > sample.length * 2)
		machine->copies_ascii = prove_ascii_is_copied(walk);
}

TlOutcome
tl_machine_run(TlJob *job, TlPass *pass, const TlSpan *span, TlBuffer *out)
{
	if (job->machines == NULL || !pass->fusible)
		return TL_CANNOT_FUSE;
	if (pass->machine_epoch != job->machines->epoch)
	{
		if (tl_machine_cache_is_full(job->machines))
		{
			job->met_full_machine = true;
			return TL_CANNOT_FUSE;
		}
		pass->machine = create_machine(job, pass);
		pass->machine_epoch = job->machines->epoch;
	}

	TlMachine *machine = pass->machine;
	Walk walk = {job, machine, out, machine->usual_start};
	size_t start = out->length;

	if (TL_LIKELY(machine->bytes_until_tuning > span->range.length))
		machine->bytes_until_tuning -= span->range.length;
	else
		tune(walk, span->range);

	TlOutcome outcome = walk_span(&walk, span);

	if (outcome == TL_RESTART)
		note_restart(machine, walk.state);
	else if (machine->restart_score > 0)
		machine->restart_score--;
	while (outcome == TL_RESTART)
	{
		out->length = start;
		outcome = walk_span(&walk, span);
	}
	if (outcome != TL_DONE)
		out->length = start;
	return outcome;
}
