/*
 * A rule's ante context can look back any distance, but a state must be small. So texts are sorted
 * into classes that no rule can tell apart, and a state holds only the number of the class.
 *
 * Take the rule "a [bc] { x > y". When it is tried at some later cursor, its match backwards may
 * reach the end of today's text with "a [bc]" still to match, or with only "a". Each such prefix
 * of an ante context is a probe. A text answers each probe with yes, no or unknown, and texts with
 * the same answers are one class: here "ab" and "zac" are one, "a" is another, "zz" a third.
 *
 * The class of a text for a sequence or a filter is its classes for all the rules in there.
 */
#include "transform/fuse/history.h"

#include "base/intern.h"
#include "transform/compile/tree.h"
#include "transform/fuse/cache.h"
#include "transform/model/rule_set.h"
#include "transform/passes/pattern.h"

/* Past these, nothing is remembered, and rules that look back are not fused. */
#define MAX_PROBES 512
#define MAX_PROBE_LENGTH 32
#define MAX_PROBE_DEPTH 4
#define MAX_STAND_IN_BYTES 128

#define UNKNOWN_HISTORY ((TlHistory){{"", 0}, true})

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
	TL_ARRAY(TlHistories *) parts; /* instead of probes, for a pass that holds others */

	/* Characters that match the same elements of the probes have the same successors. */
	TL_ARRAY(TlElement) tests;
	TlInterner test_results;
	TL_ARRAY(TlChar) first_alike; /* by test result */
	TlEdgeMap alike;              /* from a character to the first that is like it, plus one */

	TlInterner signatures;
	TL_ARRAY(TlHistory) stand_ins; /* by signature */
	TlEdgeMap successors;          /* to a number plus one */
	uint16_t at_start;
	size_t saved_count; /* of the classes that are in the snapshot */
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

	bool is_known = element.kind == TL_ELEMENT_GROUP;

	for (size_t i = 0; i < histories->tests.count && !is_known; i++)
		is_known = histories->tests.items[i].c == element.c &&
				   histories->tests.items[i].set == element.set;
	if (!is_known)
		TL_PUSH(histories->arena, histories->tests, element);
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

static void
collect_probes(TlHistories *histories, const TlRuleSet *set)
{
	for (const TlRule *rule = set->rules; rule < set->rules + set->count; rule++)
	{
		if ((rule->ante_count == 0 && !rule->at_start) || rule->is_costly)
			continue;

		Probe probe = {.at_start = rule->at_start};

		keep_probe(histories, &probe);
		add_probes(histories, &probe, tl_rule_ante(rule));
	}
}

static bool
remembers_nothing(const TlHistories *histories)
{
	return histories->is_too_complex || histories->probes.count + histories->parts.count == 0;
}

static bool
collect_parts(TlJob *job, TlHistories *histories, TlPass *pass)
{
	if (pass->kind == TL_PASS_FILTER)
	{
		TlPass *body = tl_filter_body(job, pass);

		return body != NULL && collect_parts(job, histories, body);
	}
	for (size_t i = 0; i < tl_pass_child_count(pass); i++)
		if (!collect_parts(job, histories, pass->sequence.children[i]))
			return false;

	TlHistories *part = pass->kind == TL_PASS_RULES ? tl_histories_of(job, pass) : NULL;

	if (part != NULL && !remembers_nothing(part))
		TL_PUSH(histories->arena, histories->parts, part);
	histories->is_too_complex |= histories->parts.count > MAX_PROBES / sizeof(uint16_t);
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

/* The class of a text, by its signature. The text is copied if it is the first of its class. */
static uint16_t
class_with(TlHistories *histories, TlText signature, TlHistory history)
{
	uint32_t number = tl_intern_find(&histories->signatures, signature);

	if (number != TL_NOT_INTERNED)
		return (uint16_t) number;
	if (history.text.length > MAX_STAND_IN_BYTES || histories->stand_ins.count > UINT16_MAX)
		return TL_FORGOTTEN;
	history.text.bytes = tl_text_copy(histories->arena, history.text);
	TL_RESERVE(histories->arena, histories->stand_ins, histories->stand_ins.count + 1);
	number = tl_intern(&histories->signatures, signature);
	histories->stand_ins.items[histories->stand_ins.count++] = history;
	return (uint16_t) number;
}

static uint16_t
classify(TlJob *job, TlHistories *histories, TlHistory history)
{
	char signature[MAX_PROBES];
	size_t length = 0;

	for (size_t i = 0; i < histories->probes.count; i++)
		signature[length++] = (char) answer(job, &histories->probes.items[i], history);
	for (size_t i = 0; i < histories->parts.count; i++, length += sizeof(uint16_t))
	{
		TlHistories *part = histories->parts.items[i];
		uint16_t number = tl_history_after(
			job, part, history.is_open ? TL_FORGOTTEN : part->at_start, history.text);

		memcpy(signature + length, &number, sizeof(number));
	}
	return class_with(histories, (TlText){signature, length}, history);
}

/* Only the classes are saved, since states hold their numbers. The rest is soon found again. */
static void
transfer_classes(TlRecord *record, void *object)
{
	TlHistories *histories = object;

	TL_TRANSFER(record, histories->saved_count);
	for (uint32_t i = 0; i < histories->saved_count; i++)
	{
		bool is_reading = tl_is_reading(record);
		TlText signature = is_reading ? tl_text("") : tl_interned(&histories->signatures, i);
		TlHistory history = is_reading ? UNKNOWN_HISTORY : histories->stand_ins.items[i];

		tl_transfer_text(record, &signature);
		tl_transfer_text(record, &history.text);
		TL_TRANSFER(record, history.is_open);
		class_with(histories, signature, history);
	}
}

void
tl_histories_save(TlSnapshot *snapshot, TlSaved pass, TlHistories *histories)
{
	histories->saved_count = histories->stand_ins.count;
	tl_snapshot_link(snapshot, pass, TL_LINK_HISTORIES,
					 tl_snapshot_add(snapshot, histories, transfer_classes));
}

TlHistories *
tl_histories_of(TlJob *job, TlPass *pass)
{
	TlLearned *learned = tl_learned(job->machines, pass);
	TlArena *arena = job->machines->arena;

	if (learned->histories != NULL)
		return learned->histories;

	TlHistories *histories = tl_alloc(arena, sizeof(TlHistories));

	*histories = (TlHistories){.arena = arena,
							   .probe_keys.pool.arena = job->arena,
							   .test_results.pool.arena = arena,
							   .alike.arena = arena,
							   .signatures.pool.arena = arena,
							   .successors.arena = arena};
	if (pass->kind == TL_PASS_RULES)
		collect_probes(histories, pass->rules);
	else if (!collect_parts(job, histories, pass))
		return NULL;
	if (!remembers_nothing(histories))
	{
		tl_snapshot_restore(job->machines->snapshot, job, pass->saved, TL_LINK_HISTORIES,
							transfer_classes, histories);
		classify(job, histories, UNKNOWN_HISTORY);
		histories->at_start = classify(job, histories, (TlHistory){tl_text(""), false});
	}
	return learned->histories = histories;
}

uint16_t
tl_history_at_start(const TlHistories *histories)
{
	return histories->at_start;
}

TlHistory
tl_history_stand_in(const TlHistories *histories, uint16_t number)
{
	return number == TL_FORGOTTEN ? UNKNOWN_HISTORY : histories->stand_ins.items[number];
}

/* The first character seen that the probes cannot tell from this one. */
static TlChar
first_alike(TlHistories *histories, TlChar c)
{
	uint32_t known = tl_edge_follow(&histories->alike, 0, c);
	char results[MAX_PROBES + 1];

	if (known != 0)
		return (TlChar) known - 1;
	for (size_t i = 0; i < histories->tests.count; i++)
		results[i] = tl_element_matches(&histories->tests.items[i], c);
	TL_RESERVE(histories->arena, histories->first_alike, histories->first_alike.count + 1);

	uint32_t number =
		tl_intern(&histories->test_results, (TlText){results, histories->tests.count});

	if (number == histories->first_alike.count)
		histories->first_alike.items[histories->first_alike.count++] = c;
	tl_edge_add(&histories->alike,
				(TlEdge){0, c, (uint32_t) histories->first_alike.items[number] + 1});
	return histories->first_alike.items[number];
}

static uint16_t
successor(TlJob *job, TlHistories *histories, uint16_t number, TlChar c)
{
	uint32_t known = tl_edge_follow(&histories->successors, number, c);

	if (known != 0)
		return (uint16_t) (known - 1);

	char bytes[MAX_STAND_IN_BYTES + TL_UTF8_MAX_BYTES];
	TlHistory history = tl_history_stand_in(histories, number);

	memcpy(bytes, history.text.bytes, history.text.length);
	history.text = tl_text_between(bytes, tl_utf8_put(bytes + history.text.length, c));

	uint16_t next = classify(job, histories, history);

	tl_edge_add(&histories->successors, (TlEdge){number, c, next + 1U});
	return next;
}

uint16_t
tl_history_after(TlJob *job, TlHistories *histories, uint16_t number, TlText more)
{
	if (remembers_nothing(histories))
		return TL_FORGOTTEN;
	for (const char *at = more.bytes; at < tl_text_end(more);)
	{
		TlChar c = tl_utf8_next(&at);

		number = successor(job, histories, number,
						   histories->parts.count > 0 ? c : first_alike(histories, c));
	}
	return number;
}
