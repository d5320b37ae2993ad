#include "romanize/names/letters.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>

#include "romanize/names/list_file.h"
#include "romanize/names/traditions.h"

static TlLetterFlags
letter_flags(TlChar c, UScriptCode script)
{
	int kind = script == USCRIPT_LATIN      ? TL_IS_LATIN
			   : script == USCRIPT_CYRILLIC ? TL_IS_CYRILLIC
			   : script == USCRIPT_GREEK    ? TL_IS_GREEK
			   : script == USCRIPT_HAN      ? TL_IS_IDEOGRAPH
											: 0;
	bool is_normal = u_getIntPropertyValue(c, UCHAR_NFKC_QUICK_CHECK) == UNORM_YES;

	return (TlLetterFlags) (kind | (u_isupper(c) ? TL_IS_CAPITAL : 0) |
							(is_normal ? 0 : TL_IS_UNPREPARED));
}

static TlLetterFlags
mark_flags(TlChar c, UScriptCode script)
{
	int32_t check = u_getIntPropertyValue(c, UCHAR_NFKC_QUICK_CHECK);

	if (script == USCRIPT_INHERITED || script == USCRIPT_ARABIC || script == USCRIPT_HEBREW)
		return TL_IS_MARK | TL_IS_UNPREPARED;
	return check == UNORM_YES ? 0 : check == UNORM_MAYBE ? TL_MAY_COMPOSE : TL_IS_UNPREPARED;
}

static TlLetterFlags
flags_of(TlChar c, UScriptCode script)
{
	/* Han also has a zero and radicals, which must be read in the name's language like the rest. */
	if ((U_GET_GC_MASK(c) & U_GC_L_MASK) || script == USCRIPT_HAN)
		return TL_IS_KNOWN | TL_IS_IN_WORD | letter_flags(c, script);
	if (U_GET_GC_MASK(c) & U_GC_M_MASK)
		return TL_IS_KNOWN | TL_IS_IN_WORD | mark_flags(c, script);
	return c < 0x80 ? TL_IS_KNOWN : TL_IS_KNOWN | TL_IS_UNPREPARED;
}

static TlLetter *
place_of(TlLetters *letters, TlChar c)
{
	TlLetter **page = &letters->pages[c / TL_LETTERS_PER_PAGE];

	if (c < TL_NEAR_LETTERS)
		return &letters->near[c];
	if (*page == NULL)
		*page = tl_alloc_zero(letters->arena, TL_LETTERS_PER_PAGE * sizeof(TlLetter));
	return &(*page)[c % TL_LETTERS_PER_PAGE];
}

TlLetter *
tl_letter_learn(TlLetters *letters, TlChar c)
{
	TlLetter *letter = place_of(letters, c);
	UErrorCode status = U_ZERO_ERROR;
	UScriptCode script = uscript_getScript(c, &status);

	if (letter->flags != 0)
		return letter;
	letter->flags = flags_of(c, script);
	if (!(letter->flags & TL_IS_MARK))
		letter->key = (TlKey) TL_MIN(u_tolower(c), UINT16_MAX);
	if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA)
	{
		script = USCRIPT_HAN;
		letter->tells = (uint8_t) tl_tradition_of_language(tl_text("ja"));
	}
	if (letter->flags & TL_IS_IN_WORD)
		letter->script = (uint8_t) (script == USCRIPT_COMMON ? USCRIPT_INHERITED : script);
	return letter;
}

/* The first twin that a letter is given for an alphabet stays. */
static void
add_twins(TlLetters *letters, TlLetter *letter, TlText shapes)
{
	for (const char *at = shapes.bytes; at < tl_text_end(shapes);)
	{
		TlChar c = tl_utf8_next(&at);

		for (int alphabet = 0; alphabet < TL_ALPHABETS; alphabet++)
			if (tl_letter(letters, c)->flags & TL_IS_LATIN << alphabet &&
				letter->twin[alphabet] == 0)
				letter->twin[alphabet] = (uint16_t) c;
	}
}

/* Each entry says something of every character in its key. */
static void
apply_entry(TlLetters *letters, const TlListReader *entry, TlLetter *letter)
{
	if (tl_text_equal(entry->section, tl_text("look-alikes")))
		add_twins(letters, letter, entry->key);
	else if (tl_text_equal(entry->section, tl_text("languages")))
		letter->tells = (uint8_t) tl_tradition_of_language(entry->value);
	else if (tl_text_equal(entry->section, tl_text("variants")))
		letter->key = entry->value.length > 0 ? (TlKey) tl_utf8_peek(entry->value.bytes) : 0;
	else if (tl_text_equal(entry->section, tl_text("stressed")))
		letter->flags |= TL_IS_UNPREPARED;
	else
	{
		letter->flags = TL_IS_KNOWN | TL_IS_IN_WORD;
		letter->script = USCRIPT_INHERITED;
	}
}

TlLetters *
tl_letters_create(TlArena *arena)
{
	TlLetters *letters = tl_alloc_zero(arena, sizeof(TlLetters));

	letters->arena = arena;
	for (TlListReader entry = tl_list_open(tl_text("letters")); tl_list_next(&entry);)
		for (const char *at = entry.key.bytes; at < tl_text_end(entry.key);)
			apply_entry(letters, &entry, tl_letter_learn(letters, tl_utf8_next(&at)));
	return letters;
}

bool
tl_keys_compose(TlLetters *letters, const TlKey *keys, size_t count)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);

	for (size_t i = 1; i < count; i++)
		if ((tl_letter(letters, keys[i])->flags & TL_MAY_COMPOSE) &&
			(U_FAILURE(status) || unorm2_composePair(nfc, keys[i - 1], keys[i]) >= 0))
			return true;
	return false;
}

TlLetterSurvey
tl_survey_letters(TlLetters *letters, TlText text)
{
	TlLetterSurvey survey = {0};
	TlLetterFlags flags = 0;
	TlLetterFlags alphabets = 0;
	uint8_t script = USCRIPT_COMMON;

	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);
		const TlLetter *letter = tl_letter(letters, c);

		flags |= letter->flags;
		if (letter->script == script || letter->script == USCRIPT_INHERITED)
			continue;

		survey.needs_normalizing |= tl_may_be_in_word(c) && script != USCRIPT_LATIN;
		script = letter->script;
		alphabets =
			letter->flags & TL_IS_IN_ALPHABET ? alphabets | (letter->flags & TL_IS_IN_ALPHABET) : 0;
		survey.mixes_alphabets |= (alphabets & (alphabets - 1)) != 0;
	}
	survey.needs_normalizing |= (flags & (TL_IS_UNPREPARED | TL_MAY_COMPOSE)) != 0;
	return survey;
}
