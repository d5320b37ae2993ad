/*
 * An Aho-Corasick automaton over the reversed keys, built lazily. It reads the text backwards, so
 * its state at each position names the longest key that starts there, and links to the shorter
 * ones.
 *
 * A state stands for an ending that some keys share. With the keys "he", "she" and "the", the state
 * for "he" covers all three, and has the children "she" and "the". The keys of a state are a range
 * of one array. The first time a text reaches the state we enter it: we sort that range by the next
 * byte, which yields its children. Bytes are reduced to labels, one for each byte that occurs in a
 * key, and the states that texts will often reach get a row of next steps by label, as in a lazy
 * DFA.
 */
#include "replace/automaton.h"

#include "replace/characters.h"

/* The two states of depth 0. In word mode, no key can end just before a byte of a word. */
#define ROOT 0
#define IN_WORD 1

#define NO_LABEL 0 /* of a byte that is in no key, and of a key that has no byte left */
#define POLL_STEPS 4096
#define CACHED_ROW_CELLS ((size_t) 128 << 10) /* what a processor's cache will hold */
#define MOST_ROW_CELLS ((size_t) 2 << 20)
#define MOST_STATES ((size_t) 8 << 20)

/* Where a scan stands: the offset of a state's row, or the state itself if it has none. */
typedef uint32_t Place;

#define PLACE_UNKNOWN 0
#define PLACE_HAS_CANDIDATE 0x80000000u
#define PLACE_IS_STATE 0x40000000u
#define PLACE_INDEX 0x3FFFFFFFu

/* Stands for an ending that some keys share. Only its first four fields are set until entered. */
typedef struct State
{
	uint32_t first_key; /* those keys, as a range of TlAutomaton.keys */
	uint32_t key_count;
	uint32_t depth; /* the ending's length */
	uint8_t label;  /* that of its first byte */
	bool is_key;    /* the ending is all of the range's first key */
	uint8_t child_count;
	uint32_t first_child;
	uint32_t fallback; /* the state for the ending's longest proper prefix */
	uint32_t shorter;  /* the first candidate along the fallbacks */
	Place place;       /* PLACE_UNKNOWN until entered */
} State;

struct TlAutomaton
{
	TlArena *arena;
	const TlPairs *pairs;
	bool whole_words;
	uint8_t labels[256];
	uint8_t unmatched_state[256]; /* for each label, ROOT or IN_WORD */
	size_t label_count;
	uint32_t *keys; /* the pairs' offsets, sorted as far as states have been entered */
	uint32_t *sorted_keys;
	uint8_t *key_labels;
	TL_ARRAY(State) states;
	TL_ARRAY(Place) cells; /* rows of the next place for each label, each preceded by its state */
	TL_ARRAY(uint32_t) to_enter;
	TL_ARRAY(TlFind) finds;
};

static inline void
poll_at(size_t step)
{
	if (step % POLL_STEPS == POLL_STEPS - 1)
		tl_poll();
}

static TlText
key_at(const TlAutomaton *automaton, size_t index)
{
	return tl_pair_at(automaton->pairs, automaton->keys[index]).key;
}

/* Sorts a state's keys by the label before their shared ending, and counts each label's keys. */
static void
sort_keys(TlAutomaton *automaton, const State *state, uint32_t *counts)
{
	uint32_t *keys = automaton->keys + state->first_key;
	uint32_t starts[256];

	memset(counts, 0, automaton->label_count * sizeof(*counts));
	for (size_t i = 0; i < state->key_count; i++)
	{
		TlText key = key_at(automaton, state->first_key + i);
		size_t left = key.length - state->depth;

		automaton->key_labels[i] =
			left == 0 ? NO_LABEL : automaton->labels[(uint8_t) key.bytes[left - 1]];
		counts[automaton->key_labels[i]]++;
		poll_at(i);
	}
	if (state->key_count <= 1)
		return;

	for (uint32_t label = 0, start = 0; label < automaton->label_count; start += counts[label++])
		starts[label] = start;
	for (size_t i = 0; i < state->key_count; i++)
	{
		automaton->sorted_keys[starts[automaton->key_labels[i]]++] = keys[i];
		poll_at(i);
	}
	memcpy(keys, automaton->sorted_keys, state->key_count * sizeof(*keys));
}

static void
add_children(TlAutomaton *automaton, State *state, const uint32_t *counts)
{
	uint32_t first_key = state->first_key + counts[NO_LABEL];
	uint32_t end = state->first_key + state->key_count;

	state->first_child = (uint32_t) automaton->states.count;
	for (size_t label = NO_LABEL + 1; first_key < end; label++)
		if (counts[label] > 0)
		{
			automaton->states.items[automaton->states.count++] = (State){
				.first_key = first_key,
				.key_count = counts[label],
				.depth = state->depth + 1,
				.label = (uint8_t) label,
			};
			first_key += counts[label];
			state->child_count++;
		}
}

/* The longest candidate that is a proper prefix of the state's ending. */
static uint32_t
shorter_candidate(const TlAutomaton *automaton, const State *state)
{
	const State *fallback = &automaton->states.items[state->fallback];

	if (!fallback->is_key)
		return fallback->shorter;

	TlText key = key_at(automaton, state->first_key);

	if (automaton->whole_words &&
		!tl_no_word_after(key, key.length - state->depth + fallback->depth))
		return fallback->shorter;
	return state->fallback;
}

/* Most states lie deep in one key. Their rows would push the busy ones out of the cache. */
static size_t
row_budget(const State *state)
{
	return state->key_count == 1 && state->depth > TL_UTF8_MAX_BYTES ? CACHED_ROW_CELLS
																	 : MOST_ROW_CELLS;
}

/* Completes a state. Whatever can leave by longjmp comes before the first change. */
static void
enter(TlAutomaton *automaton, uint32_t index, uint32_t fallback)
{
	uint32_t counts[256];
	size_t row_end = automaton->cells.count + 1 + automaton->label_count;
	bool gets_row = row_end <= row_budget(&automaton->states.items[index]);

	tl_poll();
	TL_RESERVE(automaton->arena, automaton->states,
			   automaton->states.count +
				   TL_MIN(automaton->label_count, automaton->states.items[index].key_count));
	if (gets_row)
		TL_RESERVE(automaton->arena, automaton->cells, row_end);

	State *state = &automaton->states.items[index];

	sort_keys(automaton, state, counts);
	add_children(automaton, state, counts);
	state->is_key = counts[NO_LABEL] > 0;
	state->fallback = fallback;
	state->shorter = shorter_candidate(automaton, state);
	state->place = PLACE_IS_STATE | index;
	if (gets_row)
	{
		automaton->cells.items[automaton->cells.count] = index;
		state->place = (Place) automaton->cells.count + 1;
		memset(automaton->cells.items + state->place, 0, automaton->label_count * sizeof(Place));
		automaton->cells.count = row_end;
	}
	if (state->is_key || state->shorter != TL_NO_CANDIDATE)
		state->place |= PLACE_HAS_CANDIDATE;
}

static inline uint32_t
state_at(const TlAutomaton *automaton, Place place)
{
	uint32_t index = place & PLACE_INDEX;

	return place & PLACE_IS_STATE ? index : automaton->cells.items[index - 1];
}

static inline Place
recorded_step(const TlAutomaton *automaton, Place from, uint8_t label)
{
	return TL_UNLIKELY(from & PLACE_IS_STATE)
			   ? PLACE_UNKNOWN
			   : automaton->cells.items[(from & PLACE_INDEX) + label];
}

/* Returns ROOT if there is no such child. */
static uint32_t
find_child(const State *states, const State *parent, uint8_t label)
{
	for (uint32_t low = parent->first_child, high = low + parent->child_count; low < high;)
	{
		uint32_t middle = (low + high) / 2;

		if (states[middle].label == label)
			return middle;
		if (states[middle].label < label)
			low = middle + 1;
		else
			high = middle;
	}
	return ROOT;
}

/*
 * The place after one more byte. The children with this label along the fallbacks are each
 * other's fallbacks, so those that are new are entered from the shallowest up. The search ends at
 * one that is not new, or at a fallback whose row has the answer.
 */
static Place
follow(TlAutomaton *automaton, uint32_t from, uint8_t label)
{
	const State *states = automaton->states.items;
	Place reached = PLACE_UNKNOWN;

	automaton->to_enter.count = 0;
	for (size_t step = 0; reached == PLACE_UNKNOWN; from = states[from].fallback)
	{
		uint32_t child = find_child(states, &states[from], label);

		if (child != ROOT && states[child].place != PLACE_UNKNOWN)
		{
			reached = states[child].place;
			break;
		}
		if (child != ROOT)
			TL_PUSH(automaton->arena, automaton->to_enter, child);
		if (states[from].depth == 0)
			reached = states[automaton->unmatched_state[label]].place;
		else
			reached = recorded_step(automaton, states[states[from].fallback].place, label);
		poll_at(step++);
	}
	while (automaton->to_enter.count > 0)
	{
		uint32_t child = automaton->to_enter.items[--automaton->to_enter.count];

		enter(automaton, child, state_at(automaton, reached));
		reached = automaton->states.items[child].place;
	}
	return reached;
}

/* A step that no row has recorded. It stays out of line to keep the loop of a scan small. */
static TL_NEVER_INLINE Place
learn_step(TlAutomaton *automaton, Place from, uint8_t label)
{
	Place to = follow(automaton, state_at(automaton, from), label);

	if (!(from & PLACE_IS_STATE))
		automaton->cells.items[(from & PLACE_INDEX) + label] = to;
	return to;
}

static inline Place
step(TlAutomaton *automaton, Place from, char byte)
{
	uint8_t label = automaton->labels[(uint8_t) byte];
	Place to = recorded_step(automaton, from, label);

	return TL_LIKELY(to != PLACE_UNKNOWN) ? to : learn_step(automaton, from, label);
}

/* Starts afresh when the states have outgrown their budget, or there are none yet. */
static Place
start_place(TlAutomaton *automaton)
{
	if (automaton->states.count <= IN_WORD ||
		automaton->states.items[IN_WORD].place == PLACE_UNKNOWN ||
		automaton->states.count > MOST_STATES)
	{
		automaton->cells.count = automaton->states.count = 0;
		TL_PUSH(automaton->arena, automaton->states,
				(State){.key_count = (uint32_t) automaton->pairs->count});
		TL_PUSH(automaton->arena, automaton->states, (State){0});
		enter(automaton, ROOT, ROOT);
		enter(automaton, IN_WORD, IN_WORD);
	}
	return automaton->states.items[ROOT].place;
}

static void
record_find(TlAutomaton *automaton, size_t start, Place place)
{
	uint32_t index = state_at(automaton, place);
	const State *state = &automaton->states.items[index];

	TL_PUSH(automaton->arena, automaton->finds,
			(TlFind){(uint32_t) start, state->is_key ? index : state->shorter});
}

const TlFind *
tl_automaton_scan(TlAutomaton *automaton, TlText text, size_t from, size_t to, size_t *count)
{
	Place place = start_place(automaton);

	automaton->finds.count = 0;
	for (size_t at = TL_MIN(text.length, to + automaton->pairs->longest_key); at > from;)
	{
		for (size_t stop = at - TL_MIN(at - from, POLL_STEPS); at > stop;)
		{
			place = step(automaton, place, text.bytes[--at]);
			if (TL_UNLIKELY(place & PLACE_HAS_CANDIDATE) && at < to)
				record_find(automaton, at, place);
		}
		tl_poll();
	}
	*count = automaton->finds.count;
	return automaton->finds.items;
}

TlPair
tl_automaton_next(const TlAutomaton *automaton, uint32_t *candidate)
{
	const State *state = &automaton->states.items[*candidate];

	*candidate = state->shorter;
	return tl_pair_at(automaton->pairs, automaton->keys[state->first_key]);
}

/* Only an ASCII byte shows by itself that it is part of a word. */
static void
label_word_bytes(TlAutomaton *automaton)
{
	uint8_t in_no_key = (uint8_t) automaton->label_count++;

	for (TlChar c = 0; c < 0x80; c++)
		if (tl_is_word_character(c))
		{
			if (automaton->labels[c] == NO_LABEL)
				automaton->labels[c] = in_no_key;
			automaton->unmatched_state[automaton->labels[c]] = IN_WORD;
		}
}

TlAutomaton *
tl_automaton_create(TlArena *arena, const TlPairs *pairs, bool whole_words)
{
	TlAutomaton *automaton = tl_alloc(arena, sizeof(*automaton));

	*automaton = (TlAutomaton){
		.arena = arena,
		.pairs = pairs,
		.whole_words = whole_words,
		.label_count = NO_LABEL + 1,
		.keys = tl_alloc(arena, pairs->count * sizeof(uint32_t)),
		.sorted_keys = tl_alloc(arena, pairs->count * sizeof(uint32_t)),
		.key_labels = tl_alloc(arena, pairs->count),
	};
	for (size_t i = 0, offset = 0; i < pairs->count; i++)
	{
		TlPair pair = tl_pair_at(pairs, offset);

		/* UTF-8 leaves some bytes unused, so the labels fit in one. */
		for (size_t at = 0; at < pair.key.length; at++)
			if (automaton->labels[(uint8_t) pair.key.bytes[at]] == NO_LABEL)
				automaton->labels[(uint8_t) pair.key.bytes[at]] =
					(uint8_t) automaton->label_count++;
		automaton->keys[i] = (uint32_t) offset;
		offset += tl_pair_bytes(pair);
		tl_poll();
	}
	if (whole_words)
		label_word_bytes(automaton);
	return automaton;
}

size_t
tl_automaton_bytes(const TlAutomaton *automaton)
{
	size_t states = TL_MIN(automaton->pairs->key_bytes + 2, MOST_STATES);
	size_t cells = TL_MIN(states * (1 + automaton->label_count), MOST_ROW_CELLS);

	return automaton->pairs->count * (2 * sizeof(uint32_t) + 1) + states * sizeof(State) +
		   cells * sizeof(Place);
}
