/*
 * A word is first looked for in the cache. Otherwise its letters are read, it is joined with the
 * next word if its list says so, and it goes to the speller for its tradition's form of name.
 */
#include "romanize/names/word.h"

#include "romanize/names/affixes.h"
#include "romanize/names/kanji.h"
#include "romanize/names/syllables.h"

/* A run of letters in one script, with their marks. */
typedef struct Run
{
	const char *end;
	size_t count; /* of the word's letters with these, which may be more than it has room for */
	TlLetterFlags any; /* the flags that some letter has */
	TlLetterFlags all; /* those that all have, marks apart */
	uint8_t told;      /* the last of the traditions that they are a sign of */
} Run;

static inline void
add_letter(Run *run, const TlLetter *letter, TlNameWord *word)
{
	word->keys[run->count] = letter->key;
	word->starts[run->count++] = run->end;
	run->any |= letter->flags;
	run->all &= letter->flags;
	run->told = TL_MAX(run->told, letter->tells);
}

/* Reads the run that starts the text. Its letters go after the first `count` of the word. */
static inline Run
read_run(TlLetters *letters, TlText text, uint8_t script, TlNameWord *word, size_t count)
{
	const char *end = tl_text_end(text);
	Run run = {.end = text.bytes, .count = count, .all = UINT16_MAX};

	for (const char *next = run.end; next < end; run.end = next)
	{
		TlChar c = tl_utf8_next(&next);
		const TlLetter *letter = tl_letter_if_known(letters, c);

		if (TL_UNLIKELY(letter->script != script || letter->key == 0 ||
						run.count >= TL_LONGEST_NAME))
		{
			letter = tl_letter(letters, c);
			if (letter->script != script && letter->script != USCRIPT_INHERITED)
				break;
			if (letter->key == 0 || run.count >= TL_LONGEST_NAME)
			{
				run.any |= letter->flags;
				run.all &= letter->key != 0 ? letter->flags : UINT16_MAX;
				run.told = TL_MAX(run.told, letter->tells);
				run.count += letter->key != 0;
				tl_poll_at(next);
				continue;
			}
		}
		add_letter(&run, letter, word);
	}
	if (TL_UNLIKELY(run.any & TL_MAY_COMPOSE) &&
		(run.count > TL_LONGEST_NAME || tl_keys_compose(letters, word->keys, run.count)))
		run.any |= TL_IS_UNPREPARED;
	return run;
}

static inline TlNameOutcome
check_run(TlName *name, Run run, uint8_t script)
{
	if (tl_name_is_unprepared(name, run.end, run.any))
		return TL_NAME_UNPREPARED;
	if (run.told <= name->told || name->names->asked_for[script] != 0)
		return TL_NAME_SPELLED;
	name->told = run.told;
	return TL_NAME_RETOLD;
}

static TlText
text_from(const TlName *name, const char *at)
{
	return tl_text_between(at, tl_text_end(name->text));
}

static bool
is_space_at(const TlName *name, const char *at)
{
	return at < tl_text_end(name->text) && *at == ' ';
}

/* Takes in the next word too if the list says that they are one name: عبد الله, Abdullah. */
static TlNameOutcome
join_next(TlName *name, uint8_t script, TlNameWord *word, Run *run)
{
	Run both =
		read_run(name->names->letters, text_from(name, run->end + 1), script, word, word->count);

	if (both.count == word->count || both.count > TL_LONGEST_NAME ||
		(tl_part_find(word, TL_JOIN_NEXT, tl_whole(word)) == NULL &&
		 tl_part_find(word, TL_JOIN_PREVIOUS, (TlPart){word->count, both.count}) == NULL))
		return TL_NAME_SPELLED;
	word->count = both.count;
	word->flags |= both.any;
	run->end = both.end;
	return check_run(name, both, script);
}

/* Whether a word in the script comes next, after any spaces and a comma. */
static bool
comes_next(const TlName *name, const char *at, uint8_t script)
{
	const char *end = tl_text_end(name->text);

	while (at < end && (*at == ' ' || *at == ','))
		tl_poll_at(at++);
	return at < end && tl_letter(name->names->letters, tl_utf8_peek(at))->script == script;
}

/* Whether the word after a space starts like one that the list joins to the word before it. */
static bool
next_might_join(const TlName *name, const TlWordList *list, const char *end)
{
	size_t state = TL_JOIN_PREVIOUS;

	if (list == NULL || list->longest[TL_JOIN_PREVIOUS] == 0 || !is_space_at(name, end++))
		return false;
	while (state != 0 && end < tl_text_end(name->text) && tl_trie_spelling(list, state) == NULL)
	{
		TlKey key = tl_letter(name->names->letters, tl_utf8_next(&end))->key;

		state = key != 0 ? tl_trie_step(list, state, key) : state;
		tl_poll_at(end);
	}
	return state != 0;
}

static bool
spell_in_form(TlNames *names, TlNameWord *word, TlNameForm form)
{
	switch (form)
	{
		case TL_FORM_KOREAN:
			return tl_spell_korean(word);
		case TL_FORM_CHINESE:
			return tl_spell_chinese(word);
		case TL_FORM_HYPHENATED:
			return tl_spell_hyphenated(word);
		case TL_FORM_JAPANESE:
			return tl_spell_japanese(word, &names->kanji);
		default:
			return tl_spell_with_affixes(word);
	}
}

/* A capital in the original stays one, even in a word that the list has in lower case. */
static void
restore_capitals(TlBuffer *out, size_t start, Run run)
{
	size_t end = (run.all & TL_IS_CAPITAL) && run.count > 1 ? out->length : start + 1;

	for (size_t at = start; at < TL_MIN(end, out->length); tl_poll_at(out->bytes + at++))
		out->bytes[at] = tl_ascii_upper(out->bytes[at]);
}

/* A word, as far as it is known before its letters are read. */
typedef struct Start
{
	const char *at;
	uint8_t script;
	size_t tradition;
	TlSpeller *speller;
} Start;

static bool
follows_another(const TlName *name, const Start *start)
{
	return tl_traditions[start->tradition].form != TL_FORM_WORD &&
		   name->last_script == start->script;
}

static bool
precedes_another(const TlName *name, const Start *start, const char *end)
{
	return tl_traditions[start->tradition].form != TL_FORM_WORD &&
		   comes_next(name, end, start->script);
}

/* Stores the letters that were spelled, and whether the list could have joined them with more. */
static TlNameOutcome
read_and_spell(TlName *name, const Start *start, Run *run, bool *is_joinable)
{
	TlNameForm form = tl_traditions[start->tradition].form;
	TlSpeller *speller = start->speller;
	TlNameWord word; /* not cleared, which would take longer than looking a name up */

	*run = read_run(name->names->letters, text_from(name, start->at), start->script, &word, 0);

	TlNameOutcome outcome = check_run(name, *run, start->script);

	if (outcome != TL_NAME_SPELLED)
		return outcome;
	if (speller->list == NULL || run->count == 0 || run->count > TL_LONGEST_NAME)
	{
		TlText text = tl_text_between(start->at, run->end);
		bool is_spelled =
			form == TL_FORM_JAPANESE
				? tl_spell_japanese_text(&speller->rules, text, name->out, name->error)
				: tl_name_rules_capitalize(&speller->rules, text, name->out, name->error);

		return is_spelled ? TL_NAME_SPELLED : TL_NAME_FAILED;
	}

	word.speller = speller;
	word.style = name->style;
	word.follows_another = follows_another(name, start);
	word.precedes_another = precedes_another(name, start, run->end);
	word.flags = run->any;
	word.out = name->out;
	word.error = name->error;
	word.count = run->count;
	*is_joinable = tl_part_find(&word, TL_JOIN_NEXT, tl_whole(&word)) != NULL ||
				   next_might_join(name, speller->list, run->end);
	if (*is_joinable && is_space_at(name, run->end) &&
		(outcome = join_next(name, start->script, &word, run)) != TL_NAME_SPELLED)
		return outcome;
	word.starts[word.count] = run->end;
	return spell_in_form(name->names, &word, form) ? TL_NAME_SPELLED : TL_NAME_FAILED;
}

/* The text up to its first ASCII byte, or a start of that which is too long for the cache. */
static inline TlText
up_to_ascii(TlText text)
{
	size_t at = 0;

	for (; at + sizeof(uint64_t) <= text.length; at += sizeof(uint64_t))
	{
		uint64_t ascii = ~tl_load_word(text.bytes + at) & TL_HIGH_BITS;

		if (ascii != 0)
			return (TlText){text.bytes, at + (size_t) __builtin_ctzll(ascii) / 8};
		if (at >= TL_CACHED_WORD_BYTES)
			return (TlText){text.bytes, at + 1};
	}
	while (at < text.length && (uint8_t) text.bytes[at] >= 0x80)
		at++;
	return (TlText){text.bytes, at};
}

/* Most words end at the next ASCII byte, which is found without reading their letters. */
static inline TlWordInContext
guess_word(const TlName *name, const Start *start)
{
	TlText text = up_to_ascii(text_from(name, start->at));
	size_t context = start->tradition * TL_NAME_STYLES + name->style;
	bool precedes =
		text.length <= TL_CACHED_WORD_BYTES && precedes_another(name, start, tl_text_end(text));

	return (TlWordInContext){
		text, (uint16_t) (context << 2 | follows_another(name, start) << 1 | precedes)};
}

TlNameOutcome
tl_spell_word(TlName *name, const char **at, uint8_t script)
{
	TlBuffer *out = name->out;
	size_t offset = out->length;
	size_t tradition = tl_name_tradition(name, script);
	Start start = {*at, script, tradition,
				   tl_names_speller(name->names, tradition, name->style, out->arena)};
	TlWordInContext guess = guess_word(name, &start);
	TlCachedWord *slots = tl_word_cache_slots(&name->names->words, guess);
	const TlCachedWord *cached = tl_cached_word_find(slots, guess);
	Run run = {.end = tl_text_end(guess.text)};
	bool is_joinable = false;
	TlNameOutcome outcome;

	if (cached != NULL && !next_might_join(name, start.speller->list, run.end))
	{
		run.any = cached->flags;
		run.told = cached->told;
		outcome = check_run(name, run, script);
		tl_append_cached_spelling(out, cached);
	}
	else if ((outcome = read_and_spell(name, &start, &run, &is_joinable)) == TL_NAME_SPELLED)
	{
		if (run.any & TL_IS_CAPITAL)
			restore_capitals(out, offset, run);

		/* With no tradition, the rules follow the caller's language, which the cache ignores. */
		if (run.end == tl_text_end(guess.text) && !is_joinable && tradition != 0)
			tl_cached_word_add(slots, guess,
							   (TlText){tl_buffer_text(out).bytes + offset, out->length - offset},
							   run.any, run.told);
	}
	name->last_script = script;
	*at = run.end;
	return outcome;
}
