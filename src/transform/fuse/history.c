/*
 * A rule's ante context can look back any distance, but a state must be small. So texts are sorted
 * into classes that no rule can tell apart, and a state holds only the number of the class.
 *
 * Take the rule "a [bc] { x > y". When it is tried at some later cursor, its match backwards may
 * reach the end of today's text with "a [bc]" still to match, or with only "a". Each such prefix
 * of an ante context is a probe. A text answers each probe with yes, no or unknown, and texts with
 * the same answers are one class: here "ab" and "zac" are one, "a" is another, "zz" a third.
 */
#include "transform/fuse/history.h"

#include "base/intern.h"
#include "transform/compile/tree.h"
#include "transform/model/rule_set.h"
#include "transform/passes/pattern.h"

/* Past these, nothing is remembered, and rules that look back are not fused. */
#define MAX_PROBES 512
#define MAX_PROBE_LENGTH 32
#define MAX_PROBE_DEPTH 4
#define MAX_STAND_IN_BYTES 128

typedef struct Probe
{
	TlElement elements[MAX_PROBE_LENGTH];
	size_t count;
	bool at_start;
} Probe;

typedef struct KeptProbe
{
	TlPattern pattern;
	bool at_start;
} KeptProbe;

struct TlHistories
{
	TlArena *arena;
	bool is_too_complex;
	TlInterner probe_keys;
	TL_ARRAY(KeptProbe) probes;
	TlInterner signatures;
	TL_ARRAY(TlHistory) stand_ins; /* by signature */
	TlEdgeMap successors;          /* to a number plus one */
	uint32_t at_start;
};

static void
keep_probe(TlHistories *histories, const Probe *probe)
{
	uintptr_t key[2 * MAX_PROBE_LENGTH + 1] = {probe->at_start};

	for (size_t i = 0; i < probe->count; i++)
	{
		const TlElement *element = &probe->elements[i];

		key[2 * i + 1] = (uintptr_t) element->c << 2 | element->optional << 1 | element->repeats;
		key[2 * i + 2] = (uintptr_t) element->set;
	}

	TlText bytes = {(const char *) key, (2 * probe->count + 1) * sizeof(uintptr_t)};

	if (tl_intern(&histories->probe_keys, bytes) < histories->probes.count)
		return;

	KeptProbe kept = {{tl_copy(histories->arena, probe->elements, probe->count * sizeof(TlElement)),
					   probe->count},
					  probe->at_start};

	TL_PUSH(histories->arena, histories->probes, kept);
	histories->is_too_complex |= histories->probes.count > MAX_PROBES;
}

static void
extend(TlHistories *histories, Probe *probe, TlElement element)
{
	histories->is_too_complex |= probe->count == MAX_PROBE_LENGTH;
	if (histories->is_too_complex)
		return;
	probe->elements[probe->count++] = element;
	keep_probe(histories, probe);
}

static void add_probes(TlHistories *histories, Probe *probe, TlPattern pattern);

static void
add_string_probes(TlHistories *histories, Probe probe, TlText string)
{
	for (const char *at = string.bytes; at < tl_text_end(string) && !histories->is_too_complex;)
		extend(histories, &probe, (TlElement){.kind = TL_ELEMENT_CHAR, .c = tl_utf8_next(&at)});
}

/*
 * The text may end inside an optional group or a string. Then it matters both whether that is
 * completed, and whether the rest of the pattern matches before it.
 */
static void
add_inner_probes(TlHistories *histories, const Probe *before, const TlElement *element)
{
	const Probe starts[] = {*before, {.count = 0}};

	for (size_t i = 0; i < TL_LENGTH(starts); i++)
	{
		Probe probe = starts[i];

		if (element->kind == TL_ELEMENT_GROUP)
			add_probes(histories, &probe, element->group->pattern);
		else if (element->kind == TL_ELEMENT_SET)
			for (size_t s = 0; s < element->set->string_count && !histories->is_too_complex; s++)
				add_string_probes(histories, probe, element->set->strings[s]);
	}
}

/* Extends the probe by the pattern, and keeps each prefix on the way. */
static void
add_probes(TlHistories *histories, Probe *probe, TlPattern pattern)
{
	for (size_t i = 0; i < pattern.count && !histories->is_too_complex; i++, tl_poll())
	{
		TlElement element = pattern.elements[i];
		Probe before = *probe;

		if (tl_element_is_plain(&element, TL_ELEMENT_GROUP))
		{
			add_probes(histories, probe, element.group->pattern);
			continue;
		}
		histories->is_too_complex |= element.depth > MAX_PROBE_DEPTH;
		extend(histories, probe, element);

		/* Once a repetition has begun, more of it is optional. */
		element.optional = true;
		if (element.repeats)
			extend(histories, &before, element);
		add_inner_probes(histories, &before, &element);
	}
}

static bool
collect_probes(TlJob *job, TlHistories *histories, TlPass *pass)
{
	if (pass->kind == TL_PASS_FILTER)
	{
		TlPass *body = tl_filter_body(job, pass);

		return body != NULL && collect_probes(job, histories, body);
	}
	for (size_t i = 0; pass->kind == TL_PASS_SEQUENCE && i < pass->sequence.count; i++)
		if (!collect_probes(job, histories, pass->sequence.children[i]))
			return false;
	for (size_t i = 0; pass->kind == TL_PASS_RULES && i < pass->rules->count; i++)
	{
		const TlRule *rule = &pass->rules->rules[i];

		if (rule->ante_count == 0 && !rule->at_start)
			continue;

		Probe probe = {.at_start = rule->at_start};

		keep_probe(histories, &probe);
		add_probes(histories, &probe, tl_rule_ante(rule));
	}
	return true;
}

static int
answer(TlJob *job, const KeptProbe *probe, TlHistory history)
{
	TlMatchState match = {.job = job, .backwards = true, .edge = history.text.bytes};
	TlPlace place = {.at = tl_text_end(history.text)};
	bool matched = tl_pattern_match(&match, probe->pattern, &place) &&
				   (!probe->at_start || tl_match_at_edge(&match, place));

	return match.saw_edge && history.is_open ? 2 : matched;
}

/* Evaluates all probes. The text is copied if it is the first of its class. */
static uint32_t
classify(TlJob *job, TlHistories *histories, TlHistory history)
{
	char signature[MAX_PROBES];

	for (size_t i = 0; i < histories->probes.count; i++)
		signature[i] = (char) answer(job, &histories->probes.items[i], history);
	if (tl_is_exhausted(job))
		return TL_FORGOTTEN;

	TlText key = {signature, histories->probes.count};
	uint32_t number = tl_intern_find(&histories->signatures, key);

	if (number != TL_NOT_INTERNED)
		return number;
	if (history.text.length > MAX_STAND_IN_BYTES || histories->stand_ins.count > UINT16_MAX)
		return TL_FORGOTTEN;
	history.text.bytes = tl_text_copy(histories->arena, history.text);
	TL_RESERVE(histories->arena, histories->stand_ins, histories->stand_ins.count + 1);
	number = tl_intern(&histories->signatures, key);
	histories->stand_ins.items[histories->stand_ins.count++] = history;
	return number;
}

TlHistories *
tl_histories_create(TlJob *job, TlArena *parent, TlPass *pass)
{
	TlArena *arena = tl_arena_create(job->arena, "translit histories");
	TlHistories *histories = tl_alloc(arena, sizeof(TlHistories));

	*histories = (TlHistories){.arena = arena,
							   .probe_keys.pool.arena = arena,
							   .signatures.pool.arena = arena,
							   .successors.arena = arena};
	if (!collect_probes(job, histories, pass))
		return NULL;
	if (!histories->is_too_complex)
	{
		classify(job, histories, TL_UNKNOWN_HISTORY);
		histories->at_start = classify(job, histories, (TlHistory){tl_text(""), false});
	}
	if (tl_is_exhausted(job))
		return NULL;
	tl_arena_keep(arena, parent);
	return histories;
}

TlHistory
tl_history_stand_in(const TlHistories *histories, uint32_t number)
{
	return number == TL_FORGOTTEN ? TL_UNKNOWN_HISTORY : histories->stand_ins.items[number];
}

static uint32_t
successor(TlJob *job, TlHistories *histories, uint32_t number, TlChar c)
{
	uint32_t known = tl_edge_follow(&histories->successors, number, c);

	if (known != 0)
		return known - 1;

	char bytes[MAX_STAND_IN_BYTES + TL_UTF8_MAX_BYTES];
	TlHistory history = tl_history_stand_in(histories, number);

	memcpy(bytes, history.text.bytes, history.text.length);
	history.text = tl_text_between(bytes, tl_utf8_put(bytes + history.text.length, c));

	uint32_t next = classify(job, histories, history);

	if (!tl_is_exhausted(job))
		tl_edge_add(&histories->successors, (TlEdge){number, c, next + 1});
	return next;
}

static uint32_t
follow_text(TlJob *job, TlHistories *histories, uint32_t number, TlText text)
{
	for (const char *at = text.bytes; at < tl_text_end(text);)
		number = successor(job, histories, number, tl_utf8_next(&at));
	return number;
}

uint16_t
tl_history_after(TlJob *job, TlHistories *histories, TlHistory history, TlText more)
{
	uint32_t start = history.is_open ? TL_FORGOTTEN : histories->at_start;

	if (histories->is_too_complex || histories->probes.count == 0)
		return TL_FORGOTTEN;
	return (uint16_t) follow_text(job, histories, follow_text(job, histories, start, history.text),
								  more);
}
