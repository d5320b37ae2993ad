#include "csv/values/booleans.h"

#include "csv/fields.h"

TlText
tl_csv_boolean_in_english(TlText text)
{
	static const char *const words[][2] = {
		{"FALSCH", "WAHR"}, {"FAUX", "VRAI"},      {"FALSO", "VERDADERO"}, {"FALSO", "VERDADEIRO"},
		{"FALSO", "VERO"},  {"ONWAAR", "WAAR"},    {"FALSKT", "SANT"},     {"FAŁSZ", "PRAWDA"},
		{"ЛОЖЬ", "ИСТИНА"}, {"NEPRAVDA", "PRAVDA"}};

	if (text.length == 1 || text.bytes[0] == 't' || text.bytes[0] == 'f')
		return text;

	TlText word = tl_csv_trimmed(text);

	for (size_t i = 0; i < TL_LENGTH(words); i++)
		for (int truth = 0; truth < 2; truth++)
			if (word.bytes[0] == words[i][truth][0] &&
				tl_text_equal(word, tl_text(words[i][truth])))
				return tl_text(truth ? "true" : "false");
	return text;
}
