#include "csv/values/booleans.h"

#include <unicode/uchar.h>

/* By way of capitals, so that the dotless i of Turkish "hayır" equals the I of "HAYIR". */
static TlChar
next_folded(const char **at)
{
	return u_tolower(u_toupper(tl_utf8_next(at)));
}

static bool
is_same_word(TlText one, TlText other)
{
	const char *a = one.bytes;
	const char *b = other.bytes;

	while (a < tl_text_end(one) && b < tl_text_end(other))
		if (next_folded(&a) != next_folded(&b))
			return false;
	return a == tl_text_end(one) && b == tl_text_end(other);
}

bool
tl_csv_is_among(const TlCsvWords *words, TlText word)
{
	for (size_t i = 0; i < words->count; i++)
		if (is_same_word(tl_csv_trimmed(words->items[i]), tl_csv_trimmed(word)))
			return true;
	return false;
}

TlText
tl_csv_boolean_in_english(const TlCsvStyle *style, TlText text)
{
	static const char *const words[][2] = {
		{"FALSCH", "WAHR"}, {"FAUX", "VRAI"},      {"FALSO", "VERDADERO"}, {"FALSO", "VERDADEIRO"},
		{"FALSO", "VERO"},  {"ONWAAR", "WAAR"},    {"FALSKT", "SANT"},     {"FAŁSZ", "PRAWDA"},
		{"ЛОЖЬ", "ИСТИНА"}, {"NEPRAVDA", "PRAVDA"}};
	TlText word = tl_csv_trimmed(text);

	for (int truth = 0; truth < 2; truth++)
		if (tl_csv_is_among(&style->booleans[truth], word))
			return tl_text(truth ? "true" : "false");
	if (word.length == 1 || word.bytes[0] == 't' || word.bytes[0] == 'f')
		return text;
	for (size_t i = 0; i < TL_LENGTH(words); i++)
		for (int truth = 0; truth < 2; truth++)
			if (word.bytes[0] == words[i][truth][0] &&
				tl_text_equal(word, tl_text(words[i][truth])))
				return tl_text(truth ? "true" : "false");
	return text;
}
