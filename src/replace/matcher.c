#include "replace/matcher.h"

#define MEGABYTES(count) ((size_t) (count) << 20)

/* A text is scanned in blocks of at least this size, so that the finds take little memory. */
#define BLOCK_BYTES 4096

/* No character shrinks more when folded: the Kelvin sign becomes "k". */
#define MOST_SHRINKING 3

/* One text on its way through word or substring mode. */
typedef struct Search
{
	const TlMatcher *matcher;
	TlText original;
	TlText text; /* what is searched: the original or its folding */
	TlFolded folded;
	size_t matched_to; /* in text */
	size_t copied_to;  /* the same place in the original */
	TlBuffer output;
	bool too_long;
} Search;

TlMatcher *
tl_matcher_create(TlArena *arena, TlMatchRules rules, uint64_t seed)
{
	TlMatcher *matcher = tl_alloc(arena, sizeof(*matcher));

	*matcher = (TlMatcher){
		.rules = rules,
		.pairs = {.store.arena = arena, .seed = seed},
		.short_text.buffer.arena = arena,
	};
	return matcher;
}

static size_t
pairs_bytes(const TlPairs *pairs)
{
	return pairs->store.length + pairs->count * (TL_BYTES_PER_PAIR - sizeof(TlPairHeader));
}

bool
tl_matcher_add(TlMatcher *matcher, TlText key, TlText replacement, TlError *error)
{
	TlPairs *pairs = &matcher->pairs;

	if (matcher->rules.ignore_case)
		key = tl_fold(&matcher->short_text, key);
	if (pairs_bytes(pairs) + key.length + replacement.length + TL_BYTES_PER_PAIR >
		MEGABYTES(TL_MATCHER_LIMIT_MB))
	{
		tl_fail(error, TL_LIMIT_EXCEEDED, "lookup needs more than the limit of %d MB of memory",
				TL_MATCHER_LIMIT_MB);
		return tl_fail_hint(error, "Use a join for a lookup of this size.");
	}
	if (matcher->rules.mode != TL_MATCH_VALUE &&
		pairs->key_bytes + key.length > MEGABYTES(TL_SEARCH_KEYS_LIMIT_MB))
		return tl_fail(error, TL_LIMIT_EXCEEDED,
					   "lookup keys exceed the limit of %d MB for word and substring matching",
					   TL_SEARCH_KEYS_LIMIT_MB);
	tl_pairs_add(pairs, key, replacement);
	return true;
}

bool
tl_matcher_finish(TlMatcher *matcher, TlConflict *conflict)
{
	if (!tl_pairs_index(&matcher->pairs, conflict))
		return false;
	if (matcher->rules.mode != TL_MATCH_VALUE)
		matcher->automaton = tl_automaton_create(matcher->pairs.store.arena, &matcher->pairs,
												 matcher->rules.mode == TL_MATCH_WORD);
	return true;
}

size_t
tl_matcher_bytes(const TlMatcher *matcher)
{
	return pairs_bytes(&matcher->pairs) + matcher->short_text.buffer.capacity +
		   (matcher->automaton != NULL ? tl_automaton_bytes(matcher->automaton) : 0);
}

/* Writes the original up to the given offset, then the replacement. */
static void
write_output(Search *search, size_t copy_to, TlText replacement)
{
	TlText kept = {search->original.bytes + search->copied_to, copy_to - search->copied_to};

	if (search->output.length + kept.length + replacement.length >= MEGABYTES(TL_REPLACED_LIMIT_MB))
	{
		search->too_long = true;
		return;
	}
	tl_buffer_append(&search->output, kept);
	tl_buffer_append(&search->output, replacement);
}

/* Replaces the longest of a find's candidates that is a valid match, if any is. */
static void
replace_find(Search *search, TlFind find)
{
	bool whole_words = search->matcher->rules.mode == TL_MATCH_WORD;

	if (whole_words && !tl_no_word_before(search->text, find.start))
		return;

	size_t original_start = tl_unfolded_offset(&search->folded, find.start);

	if (original_start == TL_INSIDE_CHARACTER)
		return;
	while (find.candidate != TL_NO_CANDIDATE)
	{
		TlPair pair = tl_automaton_next(search->matcher->automaton, &find.candidate);
		size_t end = find.start + pair.key.length;
		size_t original_end = tl_unfolded_offset(&search->folded, end);

		tl_poll();
		if (original_end != TL_INSIDE_CHARACTER &&
			(!whole_words || tl_no_word_after(search->text, end)))
		{
			write_output(search, original_start, pair.replacement);
			search->matched_to = end;
			search->copied_to = original_end;
			return;
		}
	}
}

static TlReplaceOutcome
replace_within(TlMatcher *matcher, TlText text, TlArena *scratch, TlText *result)
{
	Search search = {
		.matcher = matcher,
		.original = text,
		.text = text,
		.folded.buffer.arena = scratch,
		.output.arena = scratch,
	};

	/* A scan reads a key's length past its block: longer blocks keep that a fraction. */
	size_t block_bytes = TL_MAX(BLOCK_BYTES, 4 * matcher->pairs.longest_key);

	if (matcher->rules.ignore_case)
		search.text = tl_fold(&search.folded, text);
	for (size_t from = 0; from < search.text.length && !search.too_long; from += block_bytes)
	{
		size_t count;
		const TlFind *finds =
			tl_automaton_scan(matcher->automaton, search.text, from, from + block_bytes, &count);

		while (count-- > 0 && !search.too_long)
		{
			if (finds[count].start >= search.matched_to)
				replace_find(&search, finds[count]);
			if (count % BLOCK_BYTES == BLOCK_BYTES - 1)
				tl_poll();
		}
	}
	if (search.matched_to == 0)
		return TL_NO_MATCH;
	write_output(&search, text.length, tl_text(""));
	*result = tl_buffer_text(&search.output);
	return search.too_long ? TL_RESULT_TOO_LONG : TL_REPLACED;
}

TlReplaceOutcome
tl_matcher_replace(TlMatcher *matcher, TlText text, TlArena *scratch, TlText *result)
{
	if (matcher->rules.mode != TL_MATCH_VALUE)
		return replace_within(matcher, text, scratch, result);
	if (matcher->rules.ignore_case)
	{
		if (text.length > MOST_SHRINKING * matcher->pairs.longest_key)
			return TL_NO_MATCH;
		text = tl_fold(&matcher->short_text, text);
	}
	return tl_pairs_find(&matcher->pairs, text, result) ? TL_REPLACED : TL_NO_MATCH;
}
