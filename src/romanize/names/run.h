/* Reading a run of letters in one script, with their marks: the inner loop of every name. */
#ifndef TL_NAMES_RUN_H
#define TL_NAMES_RUN_H

#include "romanize/names/speller.h"

typedef struct TlRun
{
	const char *end;
	size_t count; /* of the word's letters with these, which may be more than it has room for */
	TlLetterFlags any; /* the flags that some letter has */
	TlLetterFlags all; /* those that all have, marks apart */
	uint8_t told;      /* the last of the traditions that they are a sign of */
} TlRun;

static inline void
tl_run_add(TlRun *run, const TlLetter *letter, TlNameWord *word)
{
	word->keys[run->count] = letter->key;
	word->starts[run->count++] = run->end;
	run->any |= letter->flags;
	run->all &= letter->flags;
	run->told = TL_MAX(run->told, letter->tells);
}

/* Reads the run that starts the text. Its letters go after the first `count` of the word. */
static inline TlRun
tl_read_run(TlLetters *letters, TlText text, uint8_t script, TlNameWord *word, size_t count)
{
	const char *end = tl_text_end(text);
	TlRun run = {.end = text.bytes, .count = count, .all = UINT16_MAX};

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
		tl_run_add(&run, letter, word);
	}
	if (TL_UNLIKELY(run.any & TL_MAY_COMPOSE) &&
		(run.count > TL_LONGEST_NAME || tl_keys_compose(letters, word->keys, run.count)))
		run.any |= TL_IS_UNPREPARED;
	return run;
}

#endif
