#include "romanize/names/kanji.h"

#include "romanize/japanese.h"

bool
tl_spell_japanese_text(TlNameRules *rules, TlText text, TlBuffer *out, TlError *error)
{
	TlBuffer kana = {.arena = out->arena};
	bool is_spelled = tl_read_kanji(text, &kana, error) &&
					  tl_name_rules_capitalize(rules, tl_buffer_text(&kana), out, error);

	tl_free(kana.bytes);
	return is_spelled;
}

bool
tl_spell_japanese(TlNameWord *word)
{
	return tl_spell_japanese_text(&word->speller->rules,
								  tl_part_text(word, (TlPart){0, word->count}), word->out,
								  word->error);
}
