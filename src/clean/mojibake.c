/*
 * Each common page in which the text has a sequence makes its attempt (attempt.c), and the one that
 * explains the text best wins. If two do equally well and give different letters, the text stays:
 * "dobrĂĄ" is "dobrá" through ISO-8859-2, but "dobrå" through Windows-1250.
 *
 * That is one round. Rounds repeat until one changes nothing, which undoes garbling several times
 * over, and makes the result its own result.
 */
#include "clean/mojibake.h"
#include "clean/traits.h"

/* Real text needs a few. Text that needs more is left as it is, which keeps the time linear. */
#define MAX_ROUNDS 24

/* Whether the pages have the same bytes for the text, so that one attempt does for both. */
static bool
pages_agree(TlCommonPage a, TlCommonPage b, TlText text)
{
	for (const char *at = text.bytes; (at = tl_skip_ascii_from(text, at)) < tl_text_end(text);
		 tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);

		if (tl_page_byte(&tl_common_pages[a], c) != tl_page_byte(&tl_common_pages[b], c))
			return false;
	}
	return true;
}

/* Positive if a is better: it explains all, or else it mends more, or else it reads better. */
static int
compare_attempts(const TlAttempt *a, const TlAttempt *b)
{
	if (a->is_whole != b->is_whole)
		return a->is_whole ? 1 : -1;
	if (a->mended_bytes != b->mended_bytes)
		return a->mended_bytes > b->mended_bytes ? 1 : -1;
	return (a->oddities < b->oddities) - (a->oddities > b->oddities);
}

/*
 * Whether a reading that is as good as the best one, through a less likely page, casts doubt on it.
 * It never does on a Western page, and always does on one that is not usual. On the others, another
 * letter does, with two exceptions:
 *
 * - A page is mostly used for the languages whose letters it has. So "ÄŤ" is the Czech "č" of
 *   Windows-1250, and not the Latvian "ī" that ISO-8859-2 makes of it and does not have.
 * - Nearly any three bytes are a letter of some Asian script, so those would always cast doubt.
 */
static bool
casts_doubt(TlCommonPage page, TlText reading, const TlVerdict *best)
{
	const TlPage *best_page = &tl_common_pages[tl_likeliest_page(best->pages)];
	TlText best_reading = {best->mended.bytes, best->mended.length};
	const char *at = reading.bytes;

	if (best->pages & TL_WESTERN_PAGES)
		return false;
	if (!(best->pages & TL_USUAL_PAGES))
		return !tl_text_equal(reading, best_reading);
	for (const char *in_best = best_reading.bytes;
		 at < tl_text_end(reading) && in_best < tl_text_end(best_reading); tl_poll_at(at))
	{
		TlChar c = tl_utf8_next(&at);
		TlChar best_c = tl_utf8_next(&in_best);
		TlTraits traits = tl_traits_of(c);
		bool counts =
			c < TL_FIRST_OF_THREE_BYTES ? tl_is_letter(traits.role) : tl_is_accented_latin(traits);

		if (c != best_c && counts &&
			(tl_page_byte(&tl_common_pages[page], c) != 0 || tl_page_byte(best_page, best_c) == 0))
			return true;
	}
	return false;
}

TlVerdict
tl_judge_pages(TlText text, TlSuspects suspects, TlArena *arena)
{
	TlVerdict best = {.mended.arena = arena};
	TlBuffer out = {.arena = arena};

	for (TlPageSet left = suspects.with_sequence; left != 0;)
	{
		/* Only a page that has all the characters can explain them all, so those go first. */
		TlPageSet hopeful = left & suspects.with_all_chars;

		if (hopeful == 0 && best.attempt.is_whole)
			break;

		TlCommonPage page = tl_likeliest_page(hopeful != 0 ? hopeful : left);

		left &= ~(1U << page);
		if (best.pages != 0 && pages_agree(tl_likeliest_page(best.pages), page, text))
		{
			best.pages |= 1U << page;
			continue;
		}

		TlAttempt attempt = tl_attempt_page(page, text, &out);
		int order = best.pages != 0 ? compare_attempts(&attempt, &best.attempt) : 1;

		if (order > 0)
		{
			TlBuffer spare = best.mended;

			best = (TlVerdict){.pages = 1U << page, .attempt = attempt, .mended = out};
			out = spare;
		}
		else if (order == 0)
		{
			best.is_ambiguous |= casts_doubt(page, tl_buffer_text(&out), &best);
			best.pages |= 1U << page;
		}
	}
	tl_free(out.bytes);
	return best;
}

/* Returns whether it changed anything. The buffer starts empty. */
static bool
mend_once(TlText text, TlBuffer *out)
{
	TlSuspects suspects = tl_find_suspects(text);

	if (suspects.with_sequence != 0)
	{
		TlVerdict verdict = tl_judge_pages(text, suspects, out->arena);

		*out = verdict.mended;
		if (verdict.attempt.mended_bytes > 0)
			return !verdict.is_ambiguous && !verdict.attempt.is_refuted;

		/* Its controls may be bytes of sequences, which naming the page could still mend. */
		if (verdict.attempt.is_whole)
			return false;
	}

	/* Windows-1252 that was read as Latin-1 is all Latin-1, with C1 controls for its quotes. */
	if (!suspects.has_c1_control || !(suspects.with_all_chars & 1U << TL_PAGE_LATIN_1))
		return false;
	out->length = 0;
	for (const char *at = text.bytes; at < tl_text_end(text); tl_poll_at(at))
		tl_buffer_append_char(out, tl_c1_as_windows(tl_utf8_next(&at)));
	return !tl_text_equal(tl_buffer_text(out), text);
}

bool
tl_fix_mojibake(TlText text, TlArena *arena, TlText *mended, TlError *error)
{
	TlBuffer last = {0};

	*mended = text;
	if (tl_ascii_prefix(text) == text.length)
		return true;
	if (!tl_load_pages(error))
		return false;
	for (int round = 0; round < MAX_ROUNDS; round++)
	{
		TlBuffer next = {.arena = arena};

		if (!mend_once(*mended, &next))
			return true;
		tl_free(last.bytes);
		last = next;
		*mended = tl_buffer_text(&last);
	}
	*mended = text;
	return true;
}
