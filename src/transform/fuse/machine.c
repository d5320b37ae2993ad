/*
 * A machine reads the character before the range, then the range, then what follows until no stage
 * is waiting for more. Three kinds of transition end that early, and drop the output so far. One
 * asks for more of the text before the range. A restart names another start state, in which more
 * stages remember what they wrote. A refusal leaves the range to the interpreter.
 *
 * Passes that each hold back a little input multiply each other's states, so a machine may never be
 * complete. Like RE2, it gives up learning while misses are too frequent, and for good when it is
 * full. It then refuses the ranges that miss, and the interpreter tries the parts of its tree.
 */
#include "transform/fuse/machine.h"

#include "transform/fuse/fuser.h"

#define CHUNK_BYTES 1024
#define MOST_CHARS_BEHIND 8

/* A machine may learn this many transitions, and one more for each so many bytes that it gets. */
#define FREE_TRANSITIONS 16384
#define BYTES_PER_TRANSITION 16

/* A mode with many more states becomes the usual one only if about one range in eight needs it. */
#define SCORE_PER_RESTART 8
#define MAX_RESTART_SCORE 64

/* Tuning takes 128 transitions for each state that ASCII leads to, so it waits for enough text. */
#define BYTES_BEFORE_TUNING 16384
#define BYTES_PER_ASCII_STATE 4096
#define MAX_ASCII_STATES 32

struct TlMachine
{
	TlTable table;
	TlState usual_start;
	uint32_t restart_score;
	size_t bytes_seen;
	size_t tuning_due; /* at this many bytes seen */

	/*
	 * Whether the machine has a set of states in which it copies any ASCII and stays in the set. If
	 * c leads from all of them to one state, that is after_ascii[c]; else TL_STATE_FINISHED is.
	 */
	bool copies_ascii;
	TlFuser fuser;
	TlState after_ascii[0x80];
};

/* One attempt at one range. */
typedef struct Walk
{
	TlJob *job;
	TlMachine *machine;
	TlBuffer *out;
	TlState state;
} Walk;

static TL_NEVER_INLINE TlMachine *
create_machine(TlJob *job, TlPass *pass)
{
	TlMachine *machine = tl_alloc(job->machines->arena, sizeof(TlMachine));

	*machine = (TlMachine){.table = tl_table_create(job->machines->arena),
						   .usual_start = TL_STATE_FIRST,
						   .tuning_due = BYTES_BEFORE_TUNING};
	machine->table.is_hot = true;
	machine->fuser = tl_fuser_create(job, pass, &machine->table);
	tl_cache_measure(job->machines);
	return machine;
}

/* NULL if the machine may not grow. */
static TL_NEVER_INLINE const TlTransition *
learn(TlJob *job, TlMachine *machine, TlState state, TlSymbol symbol)
{
	if (job->machines->is_due || tl_table_is_full(&machine->table) ||
		machine->table.count > FREE_TRANSITIONS + machine->bytes_seen / BYTES_PER_TRANSITION)
		return NULL;

	TlMove move = tl_fuser_step(&machine->fuser, job, state, symbol);

	tl_poll();
	if (move.outcome == TL_FULL)
		return NULL;
	tl_cache_note_addition(job->machines);
	return tl_table_add(&machine->table, state, symbol, move);
}

static TL_ALWAYS_INLINE TlOutcome
step(Walk *walk, TlSymbol symbol)
{
	const TlTable *table = &walk->machine->table;
	const TlTransition *transition = tl_transition_find(table->hash, walk->state, symbol);

	if (TL_UNLIKELY(transition == NULL) &&
		(transition = learn(walk->job, walk->machine, walk->state, symbol)) == NULL)
		return TL_FULL;

	TlMove move = tl_transition_move(table, transition);

	walk->state = move.to;
	tl_move_append(walk->out, move);
	return move.outcome;
}

/* The state after an ASCII character, if that is just copied; else TL_STATE_FINISHED. */
static TlState
state_after_copy(Walk walk, TlState state, char c)
{
	size_t start = walk.out->length;

	walk.state = state;

	bool is_copied = step(&walk, (TlSymbol) c) == TL_DONE && walk.out->length == start + 1 &&
					 walk.out->bytes[start] == c;

	walk.out->length = start;
	return is_copied ? walk.state : TL_STATE_FINISHED;
}

/* Tries all of ASCII in every state that ASCII leads to. If those are too many, it tries later. */
static bool
prove_ascii_is_copied(Walk walk)
{
	TlState *after = walk.machine->after_ascii;
	TlState states[MAX_ASCII_STATES] = {state_after_copy(walk, walk.machine->usual_start, 'a')};
	size_t count = 1;

	for (size_t i = 0; i < count && states[i] != TL_STATE_FINISHED; i++)
		for (int c = 0; c < 0x80; c++)
		{
			TlState next = state_after_copy(walk, states[i], (char) c);
			size_t known = 0;

			while (known < count && states[known] != next)
				known++;
			if (next == TL_STATE_FINISHED || known == MAX_ASCII_STATES)
				return false;
			if (known > walk.machine->bytes_seen / BYTES_PER_ASCII_STATE)
			{
				walk.machine->tuning_due = 2 * walk.machine->bytes_seen;
				return false;
			}
			states[known] = next;
			count = TL_MAX(count, known + 1);
			after[c] = i == 0 || after[c] == next ? next : TL_STATE_FINISHED;
		}
	return states[0] != TL_STATE_FINISHED;
}

/* The inner loop. It stops after a chunk, or at a character that needs more than a lookup. */
static TL_ALWAYS_INLINE const char *
follow(Walk *walk, TlText chunk, bool copies_ascii)
{
	const TlSlots hash = walk->machine->table.hash;
	const TlState *after_ascii = walk->machine->after_ascii;
	char *out = tl_buffer_reserve(walk->out, (chunk.length + 1) * TL_INLINE_BYTES + 1);
	size_t state = walk->state;
	const char *at = chunk.bytes;

	for (const char *next = at; at < tl_text_end(chunk); at = next)
	{
		TlSymbol symbol = tl_symbol_next(&next);
		const TlTransition *transition = tl_transition_find(hash, state, symbol);

		if (TL_UNLIKELY(transition == NULL || transition->length > TL_INLINE_BYTES))
			break;

		size_t length = transition->length;

		state = transition->to;
		memcpy(out, (const char *) transition + offsetof(TlTransition, output),
			   TL_INLINE_BYTES + 1);
		out += length;

		if (copies_ascii && symbol < 0x80 && state == after_ascii[symbol])
		{
			const char *end = chunk.bytes + tl_skip_ascii(chunk, (size_t) (next - chunk.bytes));

			while ((state = after_ascii[(uint8_t) end[-1]]) == TL_STATE_FINISHED)
				end--;
			memcpy(out, next, (size_t) (end - next));
			out += end - next;
			next = end;
		}
	}
	walk->state = (TlState) state;
	walk->out->length = (size_t) (out - walk->out->bytes);
	return at;
}

/* Two copies of the loop, so that other text pays nothing for the shortcut over ASCII. */
static TL_ALWAYS_INLINE const char *
follow_known(Walk *walk, TlText chunk)
{
	return walk->machine->copies_ascii ? follow(walk, chunk, true) : follow(walk, chunk, false);
}

static TL_ALWAYS_INLINE TlOutcome
walk_range(Walk *walk, TlText range)
{
	const char *end = tl_text_end(range);
	size_t start = walk->out->length;

	for (const char *at = range.bytes;;)
	{
		TlText chunk = {at, TL_MIN((size_t) (end - at), CHUNK_BYTES)};

		at = follow_known(walk, chunk);
		if (TL_LIKELY(at == end))
			return TL_DONE;
		if (walk->out->length - start > walk->job->max_bytes)
			return TL_CANNOT_FUSE;

		TlOutcome outcome = step(walk, tl_symbol_next(&at));

		if (outcome != TL_DONE)
			return outcome;
		tl_tick(walk->job, CHUNK_BYTES);
	}
}

static TL_ALWAYS_INLINE TlOutcome
walk_behind(Walk *walk, TlText behind, int char_count)
{
	const char *at = tl_text_end(behind);
	TlOutcome outcome = TL_DONE;

	while (char_count-- > 0 && at > behind.bytes)
		tl_utf8_previous(&at);
	if (at > behind.bytes)
		outcome = step(walk, TL_SYMBOL_UNKNOWN_BEHIND);
	while (outcome == TL_DONE && at < tl_text_end(behind))
		outcome = step(walk, tl_context_symbol_next(TL_SYMBOL_BEHIND, &at));
	return outcome;
}

static TL_ALWAYS_INLINE TlOutcome
walk_span(Walk *walk, const TlSpan *span, int chars_behind)
{
	TlOutcome outcome =
		span->behind.length > 0 ? walk_behind(walk, span->behind, chars_behind) : TL_DONE;
	const char *at = span->ahead.bytes;

	if (outcome == TL_DONE)
		outcome = walk_range(walk, span->range);
	while (outcome == TL_DONE && walk->state != TL_STATE_FINISHED)
		outcome =
			step(walk, at < tl_text_end(span->ahead) ? tl_context_symbol_next(TL_SYMBOL_AHEAD, &at)
													 : TL_SYMBOL_END);
	return outcome;
}

static inline void
note_range(TlMachine *machine, TlText range)
{
	machine->bytes_seen += range.length;
	machine->restart_score -= machine->restart_score > 0;
}

static void
note_restart(TlMachine *machine, TlState start)
{
	machine->restart_score += SCORE_PER_RESTART;
	if (machine->restart_score > MAX_RESTART_SCORE ||
		!tl_fuser_is_costlier(&machine->fuser, machine->usual_start, start))
	{
		machine->usual_start = start;
		machine->restart_score = 0;
		machine->tuning_due = machine->bytes_seen + BYTES_BEFORE_TUNING;
	}
}

/* The shortcut over ASCII pays only for text that is mostly ASCII. This range is the sample. */
static TL_NEVER_INLINE void
tune(Walk walk, TlText range)
{
	TlMachine *machine = walk.machine;
	size_t sample_bytes = TL_MIN(range.length, CHUNK_BYTES);
	size_t ascii_bytes = 0;

	for (size_t i = 0; i < sample_bytes; i++)
		ascii_bytes += (uint8_t) range.bytes[i] < 0x80;
	machine->tuning_due = SIZE_MAX;
	machine->copies_ascii = false;
	if (ascii_bytes * 2 > sample_bytes)
		machine->copies_ascii = prove_ascii_is_copied(walk);
}

/*
 * The interpreter fails if the text is too long after any pass, and a machine never sees those
 * texts. So it accepts a range only if they cannot have been too long. At any moment the text is
 * partly the input of a pass and partly its output, hence the factor of two.
 */
static inline bool
stays_within_limit(const TlMachine *machine, const TlSpan *span, uint64_t max_growth)
{
	uint64_t between_passes =
		2 * (uint64_t) machine->fuser.stream.widest * (span->range.length + 2);

	return span->behind.length + span->ahead.length + between_passes + 2 * TL_MAX_LEAF_BYTES <=
		   max_growth;
}

/* After a first attempt from the usual start, whose output began at that offset. */
static TL_NEVER_INLINE TlOutcome
try_again(Walk walk, const TlSpan *span, TlOutcome outcome, size_t start)
{
	TlState from = walk.machine->usual_start;

	for (int chars_behind = 1; outcome != TL_DONE; outcome = walk_span(&walk, span, chars_behind))
	{
		if (outcome == TL_RESTART && from == walk.machine->usual_start)
			note_restart(walk.machine, walk.state);
		if (outcome == TL_RESTART)
			from = walk.state;
		else if (outcome == TL_NEEDS_HISTORY && chars_behind < MOST_CHARS_BEHIND)
			chars_behind *= 2;
		else
			break;
		walk.state = from;
		walk.out->length = start;
	}
	return outcome;
}

bool
tl_machine_run(TlJob *job, TlPass *pass, const TlSpan *span, TlBuffer *out)
{
	TlLearned *learned = tl_learned(job->machines, pass);

	if (TL_UNLIKELY(learned->machine == NULL))
		learned->machine = create_machine(job, pass);

	TlMachine *machine = learned->machine;
	Walk walk = {job, machine, out, machine->usual_start};
	size_t start = out->length;

	note_range(machine, span->range);
	if (TL_UNLIKELY(machine->bytes_seen >= machine->tuning_due))
		tune(walk, span->range);

	TlOutcome outcome = walk_span(&walk, span, 1);

	if (TL_UNLIKELY(outcome != TL_DONE))
		outcome = try_again(walk, span, outcome, start);
	if (TL_LIKELY(outcome == TL_DONE && stays_within_limit(machine, span, job->max_growth)))
		return true;
	if (outcome == TL_FULL)
		tl_cache_note_refusal(job->machines, span->range.length);
	out->length = start;
	return false;
}

bool
tl_machine_recall(TlMachineCache *cache, TlPass *pass, TlText bytes, TlBuffer *out)
{
	TlMachine *machine = tl_learned(cache, pass)->machine;
	TlSpan span = tl_span_alone(bytes);

	if (machine == NULL || bytes.length > CHUNK_BYTES ||
		machine->bytes_seen >= machine->tuning_due ||
		!stays_within_limit(machine, &span, tl_max_growth(bytes)))
		return false;

	Walk walk = {NULL, machine, out, machine->usual_start};
	size_t start = out->length;
	const TlTransition *last =
		follow_known(&walk, bytes) == tl_text_end(bytes)
			? tl_transition_find(machine->table.hash, walk.state, TL_SYMBOL_END)
			: NULL;

	if (TL_UNLIKELY(last == NULL || last->length > TL_INLINE_BYTES ||
					last->to != TL_STATE_FINISHED))
	{
		out->length = start;
		return false;
	}
	tl_move_append(out, tl_transition_move(&machine->table, last));
	note_range(machine, bytes);
	return true;
}
