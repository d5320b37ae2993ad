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

#include "transform/fuse/complete.h"
#include "transform/fuse/fuser.h"

#define CHUNK_BYTES 1024
#define MOST_CHARS_BEHIND 8

/* A machine may learn this many transitions, and one more for each so many bytes that it gets. */
#define FREE_TRANSITIONS 16384
#define BYTES_PER_TRANSITION 16

/*
 * A mode with many more states becomes the usual one only if about one range in eight needs it. A
 * machine with saved rows would lose them, so it changes to any mode only at one range in three.
 */
#define SCORE_PER_RESTART 8
#define SCORE_PER_RESTART_WITH_ROWS 3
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
	uint64_t bytes_seen;
	uint64_t tuning_due; /* at this many bytes seen */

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
	TlJob *job; /* NULL to use known transitions alone */
	TlMachine *machine;
	TlBuffer *out;
	TlState state;
} Walk;

static void
transfer_machine(TlRecord *record, void *object)
{
	TlMachine *machine = object;

	TL_TRANSFER(record, machine->usual_start);
	TL_TRANSFER(record, machine->fuser.stream.costly);
	TL_TRANSFER(record, machine->fuser.stream.bit_count);
	TL_TRANSFER(record, machine->fuser.stream.widest);
}

void
tl_machine_save(TlJob *job, TlSnapshot *snapshot, TlMachine *machine)
{
	TlSaved pass = machine->fuser.pass->saved;

	tl_complete_table(job, &machine->fuser);
	tl_snapshot_link(snapshot, pass, TL_LINK_MACHINE,
					 tl_snapshot_add(snapshot, machine, transfer_machine));
	tl_table_save(snapshot, pass, TL_LINK_TABLE, &machine->table);
	tl_fuser_save(snapshot, pass, &machine->fuser);
}

static TL_NEVER_INLINE TlMachine *
create_machine(TlMachineCache *cache, TlPass *pass)
{
	TlMachine *machine = tl_alloc(cache->arena, sizeof(TlMachine));

	*machine = (TlMachine){.table = tl_table_create(cache, pass, TL_LINK_TABLE),
						   .usual_start = TL_STATE_FIRST,
						   .tuning_due = BYTES_BEFORE_TUNING};
	machine->table.is_hot = true;
	machine->fuser = tl_fuser_create(cache->arena, pass, &machine->table);
	tl_snapshot_restore(cache->snapshot, NULL, pass->saved, TL_LINK_MACHINE, transfer_machine,
						machine);
	tl_cache_note_addition(cache);
	return machine;
}

/* The outcome is TL_FULL if the machine may not grow. */
static TL_NEVER_INLINE TlMove
learn(TlJob *job, TlMachine *machine, TlState state, TlSymbol symbol)
{
	if (job->machines->is_due || tl_table_is_full(&machine->table) ||
		(machine->table.count > FREE_TRANSITIONS + machine->bytes_seen / BYTES_PER_TRANSITION &&
		 !job->machines->is_making_snapshot))
		return (TlMove){.outcome = TL_FULL};

	TlMove move = tl_fuser_step(&machine->fuser, job, state, symbol);

	tl_poll();
	if (move.outcome == TL_FULL)
		return move;
	tl_cache_note_addition(job->machines);
	return tl_table_add(&machine->table, state, symbol, move);
}

static TL_ALWAYS_INLINE TlOutcome
step(Walk *walk, TlSymbol symbol)
{
	TlMove move = tl_table_find(&walk->machine->table, walk->state, symbol);

	if (TL_UNLIKELY(move.outcome == TL_FULL) && walk->job != NULL)
		move = learn(walk->job, walk->machine, walk->state, symbol);
	walk->state = move.to;
	if (TL_LIKELY(move.outcome == TL_DONE))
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

/*
 * Copies the ASCII that follows an ASCII character, up to the last after which the state is known.
 * Returns where it stopped.
 */
static TL_ALWAYS_INLINE const char *
copy_ascii(const TlMachine *machine, TlText chunk, const char *at, char **out, TlState *state)
{
	const char *end = chunk.bytes + tl_skip_ascii(chunk, (size_t) (at - chunk.bytes));

	while ((*state = machine->after_ascii[(uint8_t) end[-1]]) == TL_STATE_FINISHED)
		end--;
	memcpy(*out, at, (size_t) (end - at));
	*out += end - at;
	return end;
}

/*
 * The inner loop, through the hash table or through saved rows. It stops after a chunk, or at a
 * character that needs more than that lookup.
 */
static TL_ALWAYS_INLINE const char *
follow(Walk *walk, TlText chunk, bool uses_rows, bool copies_ascii)
{
	const TlMachine *machine = walk->machine;
	const TlSlots hash = machine->table.hash;
	const TlRows rows = machine->table.rows;
	char *out = tl_buffer_reserve(walk->out, (chunk.length + 1) * TL_INLINE_BYTES + 1);
	TlState state = walk->state;
	const TlCell *row = uses_rows ? tl_row_of(&rows, state) : NULL;
	const char *at = chunk.bytes;

	for (const char *next = at; at < tl_text_end(chunk); at = next)
	{
		TlSymbol symbol = tl_symbol_next(&next);
		TlCell cell = uses_rows && row != NULL ? tl_row_cell(&rows, row, symbol) : TL_EMPTY_CELL;
		const TlOutput *output;

		if (TL_LIKELY(cell.output != 0))
		{
			output = &rows.outputs[cell.output];
			if (TL_UNLIKELY(output->length > TL_INLINE_BYTES))
				break;
			row = tl_row_after(&rows, cell);
			state = tl_row_state(row);
		}
		else
		{
			const TlTransition *transition = tl_transition_find(hash, state, symbol);

			if (TL_UNLIKELY(transition == NULL || transition->output.length > TL_INLINE_BYTES))
				break;
			output = &transition->output;
			state = transition->to;
			row = uses_rows ? tl_row_of(&rows, state) : NULL;
		}

		size_t length = output->length;

		memcpy(out, output, sizeof(*output));
		out += length;
		if (copies_ascii && symbol < 0x80 && state == machine->after_ascii[symbol])
		{
			next = copy_ascii(machine, chunk, next, &out, &state);
			row = uses_rows ? tl_row_of(&rows, state) : NULL;
		}
	}
	walk->state = state;
	walk->out->length = (size_t) (out - walk->out->bytes);
	return at;
}

/* Several copies of the loop, so that no machine pays for what it does not have. */
static TL_ALWAYS_INLINE const char *
follow_known(Walk *walk, TlText chunk)
{
	bool has_rows = walk->machine->table.rows.state_count > 0;

	if (walk->machine->copies_ascii)
		return follow(walk, chunk, true, true);
	return has_rows ? follow(walk, chunk, true, false) : follow(walk, chunk, false, false);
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

	/* Few stages care which letter of another script follows, and there are thousands. */
	if (outcome == TL_DONE && span->ahead.length > 0 && (uint8_t) *at >= 0x80)
		outcome = step(walk, TL_SYMBOL_UNKNOWN_AHEAD);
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
note_restart(const TlMachineCache *cache, TlMachine *machine, TlState start)
{
	bool has_rows = machine->table.rows.state_count > 0;

	/* A snapshot is made from nonsense words, which say little about what real text needs. */
	if (!cache->is_making_snapshot)
		machine->restart_score += has_rows ? SCORE_PER_RESTART_WITH_ROWS : SCORE_PER_RESTART;
	if (machine->restart_score > MAX_RESTART_SCORE ||
		(!has_rows && !tl_fuser_is_costlier(&machine->fuser, machine->usual_start, start)))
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
	machine->tuning_due = UINT64_MAX;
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

bool
tl_machine_stays_within_limit(const TlMachine *machine, TlText text)
{
	TlSpan span = tl_span_alone(text);

	return stays_within_limit(machine, &span, tl_max_growth(text));
}

/* After a first attempt from the usual start, whose output began at that offset. */
static TL_NEVER_INLINE TlOutcome
try_again(Walk walk, const TlSpan *span, TlOutcome outcome, size_t start)
{
	TlState from = walk.machine->usual_start;

	for (int chars_behind = 1; outcome != TL_DONE; outcome = walk_span(&walk, span, chars_behind))
	{
		if (outcome == TL_RESTART && from == walk.machine->usual_start)
			note_restart(walk.job->machines, walk.machine, walk.state);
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
		learned->machine = create_machine(job->machines, pass);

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

	if (machine == NULL || bytes.length > CHUNK_BYTES ||
		machine->bytes_seen >= machine->tuning_due ||
		!tl_machine_stays_within_limit(machine, bytes))
		return false;

	Walk walk = {NULL, machine, out, machine->usual_start};
	size_t start = out->length;
	const char *end = tl_text_end(bytes);
	const char *at = bytes.bytes;
	TlOutcome outcome = TL_DONE;

	while (outcome == TL_DONE && (at = follow_known(&walk, tl_text_between(at, end))) < end)
		outcome = step(&walk, tl_symbol_next(&at));
	if (TL_UNLIKELY(outcome != TL_DONE || step(&walk, TL_SYMBOL_END) != TL_DONE ||
					walk.state != TL_STATE_FINISHED))
	{
		out->length = start;
		return false;
	}
	note_range(machine, bytes);
	return true;
}
