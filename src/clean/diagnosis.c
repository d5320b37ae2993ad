/*
 * A column shows more than one value can. "Å koda" and "MALMÃ–" could each be correct. But if most
 * of a column's values are like them, with nothing outside ASCII but sequences, that is no chance.
 */
#include "clean/diagnosis.h"
#include "clean/flaws.h"
#include "clean/mojibake.h"

TlPageSet
tl_diagnose(TlDiagnosis *column, TlText string, unsigned flaws, TlArena *arena)
{
	column->strings_beyond_ascii += tl_ascii_prefix(string) < string.length;
	if (!(flaws & TL_FLAW_MAY_BE_MOJIBAKE))
		return 0;

	TlVerdict verdict = tl_judge_pages(string, tl_find_suspects(string), arena);
	TlChar letter = verdict.attempt.letter;

	column->half_explained += verdict.attempt.is_refuted;
	if (verdict.attempt.is_refuted)
		return 0;

	/* With no conviction it takes a word, since a column of correct units may be all "12 Å²". */
	if (verdict.attempt.mended_bytes > 0)
		column->convicted |= verdict.pages;
	else if (!verdict.attempt.is_whole || letter == 0)
		return 0;
	if (verdict.is_ambiguous)
		column->in_doubt |= verdict.pages;

	for (TlPageSet left = verdict.pages; left != 0; left &= left - 1)
	{
		TlCommonPage page = tl_likeliest_page(left);

		column->explained[page]++;
		if (letter == 0)
			continue;
		if (column->last_letter[page] != 0 && column->last_letter[page] != letter)
			column->with_two_letters |= 1U << page;
		column->last_letter[page] = letter;
	}
	return verdict.pages;
}

static bool
is_proven(const TlDiagnosis *column, TlCommonPage page)
{
	/* The column went through a page that we do not try, and that shares characters with this. */
	if (column->half_explained >= column->explained[page])
		return false;

	/* One word may be repeated down a correct column, so it takes two different letters. */
	return column->convicted & 1U << page ||
		   (column->with_two_letters & 1U << page &&
			column->explained[page] > column->strings_beyond_ascii / 2);
}

TlPageSet
tl_diagnosed_pages(const TlDiagnosis *column)
{
	TlPageSet best = 0;
	uint64_t most = 0;

	for (TlCommonPage page = 0; page < TL_PAGE_COUNT; page++)
	{
		if (!is_proven(column, page))
			continue;
		if (column->explained[page] > most)
		{
			best = 1U << page;
			most = column->explained[page];
		}
		else if (column->explained[page] == most && best & column->in_doubt)
			best |= column->in_doubt & 1U << page;
	}
	return best;
}
