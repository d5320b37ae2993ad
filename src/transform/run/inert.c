/*
 * A transform that removes accents leaves most scripts alone. A machine would still learn each of
 * their thousands of characters, and copy it. So such text is passed over, with no state and no
 * output, and the machine gets only the words that may change. Of "東京 서울 Zürich", base_chars
 * gives it only "Zürich".
 *
 * Text is inert if it is in NFC, and none of its characters is one that a rule or filter needs
 * (triggers.h) or has one as a part. Then only NFD and NFC have anything to do, and they undo each
 * other.
 *
 * A separator is a character that no rule or filter names, and that normalization neither changes
 * nor looks across. It stays where it is in every pass, and no match reaches over it. So the text
 * on either side of it can be transformed on its own.
 */
#include "transform/run/inert.h"

#include <unicode/uchar.h>

#include "transform/fuse/machine.h"
#include "transform/run/triggers.h"

/* A scan polls this often. A longer value gets a job, which has the limit on a result's size. */
#define SCAN_BYTES 65536

/* One accented word is often followed by another, and a short rest is not worth a second start. */
#define SHORT_REST_BYTES 64

/* A machine asks for several times the room that it will need. This spares a second allocation. */
#define ROOM_FOR_MACHINE 384

#define MAX_DECOMPOSITION 8

/* What stands before the last byte of a character: nothing, C0 to DF, or E0 to EF and any byte. */
#define PREFIXES (0x100 + 0x1000)

/*
 * Whether two inert characters are in NFC side by side comes down to comparing two ranks. A text is
 * in NFC if each character's rank_before is at least the rank_after of the one that it follows.
 *
 *     character                          rank_before           rank_after
 *     a separator                        RANK_HIGHEST          RANK_SEPARATOR
 *     Ш, which takes no accent           RANK_HIGHEST          RANK_CLOSED
 *     a, which takes some                RANK_HIGHEST          RANK_OPEN
 *     a mark that composes               RANK_CLOSED           RANK_OPEN + its combining class
 *     a mark that NFC only sorts         the same as after     RANK_OPEN + its combining class
 *     one that is not inert              RANK_NONE
 */
enum
{
	RANK_NONE,
	RANK_SEPARATOR,
	RANK_CLOSED,
	RANK_OPEN,
	RANK_HIGHEST = UINT8_MAX
};

/* Both are RANK_NONE until the character is examined. */
typedef struct Verdict
{
	uint8_t rank_before;
	uint8_t rank_after;
} Verdict;

typedef struct Page
{
	Verdict verdicts[0x100];
} Page;

/* Verdicts are filed by bytes, so nothing is decoded, and only well-formed ones are ever found. */
struct TlInertChars
{
	TlTriggers triggers; /* empty if all verdicts come from the snapshot */
	bool holds_all_ascii;
	TL_ARRAY(Page) pages; /* by last byte. The first page stays unexamined. */
	uint16_t *page_of;    /* by prefix */
};

/* Stands for a transform that has no inert text. */
static TlInertChars none;

static bool
holds_trigger(const TlSet *needed, TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfd = unorm2_getNFDInstance(&status);
	UChar parts[MAX_DECOMPOSITION];
	int32_t count = unorm2_getDecomposition(nfd, c, parts, TL_LENGTH(parts), &status);

	for (int32_t i = 0; i < count && U_SUCCESS(status); i++)
		if (U16_IS_SURROGATE(parts[i]) || tl_set_contains(needed, parts[i]))
			return true;
	return U_FAILURE(status) || tl_set_contains(needed, c);
}

static Verdict
verdict_on(const TlTriggers *triggers, TlChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
	int32_t is_nfc = u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK);
	uint8_t class = u_getCombiningClass(c);
	Verdict verdict = {RANK_NONE, (uint8_t) (RANK_OPEN + class)};

	if (U_FAILURE(status) || is_nfc == UNORM_NO || holds_trigger(&triggers->needed, c))
		return verdict;
	verdict.rank_before = is_nfc == UNORM_MAYBE ? RANK_CLOSED
						  : class > 0           ? verdict.rank_after
												: RANK_HIGHEST;
	if (class == 0 && unorm2_hasBoundaryAfter(nfc, c))
		verdict.rank_after = RANK_CLOSED;
	if (!tl_set_contains(&triggers->named, c) && unorm2_isInert(nfc, c) &&
		u_hasBinaryProperty(c, UCHAR_NFD_INERT))
		verdict.rank_after = RANK_SEPARATOR;
	return verdict;
}

/* Returns the prefix of the character at *cursor and steps over it. */
static TL_ALWAYS_INLINE size_t
next_prefix(const char **cursor)
{
	const uint8_t *at = (const uint8_t *) *cursor;

	if (at[0] < 0xC0)
	{
		*cursor += 1;
		return 0;
	}
	if (at[0] < 0xE0)
	{
		*cursor += 2;
		return at[0];
	}
	if (TL_LIKELY(at[0] < 0xF0))
	{
		*cursor += 3;
		return (size_t) (at[0] - 0xDF) * 0x100 + at[1];
	}

	/* Those of four bytes are never inert. Their first byte is a prefix that has no page. */
	*cursor += 4;
	return at[0];
}

static TL_NEVER_INLINE Verdict
examine(TlMachineCache *cache, TlInertChars *chars, size_t prefix, TlText bytes)
{
	if (bytes.length == TL_UTF8_MAX_BYTES || !tl_utf8_is_valid(bytes))
		return (Verdict){RANK_NONE, RANK_NONE};
	if (chars->page_of[prefix] == 0)
	{
		TL_PUSH(cache->arena, chars->pages, (Page){0});
		chars->page_of[prefix] = (uint16_t) (chars->pages.count - 1);
		tl_cache_note_addition(cache);
	}
	return chars->pages.items[chars->page_of[prefix]].verdicts[(uint8_t) tl_text_end(bytes)[-1]] =
			   verdict_on(&chars->triggers, tl_utf8_peek(bytes.bytes));
}

/* Returns the verdict on the character at *cursor and steps over it. */
static TL_ALWAYS_INLINE Verdict
next_verdict(TlMachineCache *cache, TlInertChars *chars, const char **cursor)
{
	const char *start = *cursor;
	size_t prefix = next_prefix(cursor);
	Verdict verdict = chars->pages.items[chars->page_of[prefix]].verdicts[(uint8_t) (*cursor)[-1]];

	return TL_LIKELY(verdict.rank_after != RANK_NONE)
			   ? verdict
			   : examine(cache, chars, prefix, tl_text_between(start, *cursor));
}

/* The inner loop. It also stops at a character that has not been examined. */
static TL_ALWAYS_INLINE const char *
skip_known(const TlInertChars *chars, const char *at, const char *end, uint8_t *rank)
{
	const Page *pages = chars->pages.items;
	const uint16_t *page_of = chars->page_of;
	const Verdict *ascii = pages[page_of[0]].verdicts;

	for (const char *next = at; at < end; at = next)
	{
		const Verdict *verdict;

		if ((uint8_t) *at < 0x80)
		{
			/* Of a stretch of ASCII, only the last character can matter. */
			while (end - next > 8 && (tl_load_word(next + 1) & TL_HIGH_BITS) == 0 &&
				   chars->holds_all_ascii)
				next += 8;
			verdict = &ascii[(uint8_t) *next++];
		}
		else
		{
			size_t prefix = next_prefix(&next);

			verdict = &pages[page_of[prefix]].verdicts[(uint8_t) next[-1]];
		}
		if (TL_UNLIKELY(verdict->rank_before < *rank))
			break;
		*rank = verdict->rank_after;
	}
	return at;
}

/* Where the text stops being inert. It must begin a value, or follow a separator. */
static TL_ALWAYS_INLINE const char *
skip_inert(TlMachineCache *cache, TlInertChars *chars, TlText text)
{
	const char *end = tl_text_end(text);
	uint8_t rank = RANK_CLOSED;

	for (const char *at = text.bytes, *next;; at = next)
	{
		next = at = skip_known(chars, at, at + TL_MIN((size_t) (end - at), SCAN_BYTES), &rank);
		if (TL_LIKELY(at == end))
			return end;

		Verdict verdict = next_verdict(cache, chars, &next);

		if (verdict.rank_before < rank)
			return at;
		rank = verdict.rank_after;
		tl_poll();
	}
}

/* Where the last separator of some inert text ends, or else its start. */
static const char *
after_last_separator(TlMachineCache *cache, TlInertChars *chars, TlText inert)
{
	const char *end = tl_text_end(inert);

	for (const char *start = end; end > inert.bytes; end = start, tl_poll_at(end))
	{
		tl_utf8_previous(&start);
		if (next_verdict(cache, chars, &(const char *){start}).rank_after == RANK_SEPARATOR)
			break;
	}
	return end;
}

/* Where the machine may stop, in a text whose first character is not inert. */
static const char *
after_next_separator(TlMachineCache *cache, TlInertChars *chars, TlText text)
{
	const char *end = tl_text_end(text);
	const char *at = text.bytes;

	if (text.length <= SHORT_REST_BYTES && (uint8_t) *at < 0xE0)
		return end;
	while (at < end && next_verdict(cache, chars, &at).rank_after != RANK_SEPARATOR)
		tl_poll_at(at);
	return at;
}

/* The text is inert up to the given place. */
static TL_NEVER_INLINE bool
run_stretches(TlMachineCache *cache, TlJob *job, TlPass *root, TlText text, const char *active,
			  TlBuffer *out)
{
	TlInertChars *chars = root->learned.inert;
	const char *end = tl_text_end(text);
	const char *done = text.bytes;
	size_t out_start = out->length;

	tl_buffer_reserve(out, text.length + ROOM_FOR_MACHINE);
	while (active < end)
	{
		const char *start = after_last_separator(cache, chars, tl_text_between(done, active));
		const char *stop = after_next_separator(cache, chars, tl_text_between(active, end));
		TlSpan span = tl_span_alone(tl_text_between(start, stop));

		if (start > done)
			tl_buffer_append(out, tl_text_between(done, start));
		if (job == NULL ? !tl_machine_recall(cache, root, span.range, out)
						: !tl_machine_run(job, root, &span, out) ||
							  out->length - out_start > job->max_bytes)
			return false;
		done = stop;
		active = skip_inert(cache, chars, tl_text_between(done, end));
		if (job != NULL)
			tl_tick(job, (size_t) (active - start));
	}
	if (done < end)
		tl_buffer_append(out, tl_text_between(done, end));
	return tl_machine_stays_within_limit(root->learned.machine, text);
}

TlPath
tl_run_around_inert(TlMachineCache *cache, TlJob *job, TlPass *root, TlText bytes, TlBuffer *out)
{
	if (TL_UNLIKELY(job == NULL && (cache->is_due || bytes.length > SCAN_BYTES)))
		return TL_PATH_FAILED;

	const char *active = skip_inert(cache, root->learned.inert, bytes);
	size_t start = out->length;

	if (active == tl_text_end(bytes))
		return TL_PATH_UNCHANGED;
	if (run_stretches(cache, job, root, bytes, active, out))
		return TL_PATH_FUSED;
	out->length = start;
	return TL_PATH_FAILED;
}

static void
transfer_chars(TlRecord *record, void *object)
{
	TlInertChars *chars = object;

	TL_TRANSFER(record, chars->holds_all_ascii);
	TL_TRANSFER(record, chars->pages.count);
	TL_TRANSFER_ITEMS(record, chars->page_of, PREFIXES);
	TL_TRANSFER_ITEMS(record, chars->pages.items, chars->pages.count);
}

static TL_NEVER_INLINE TlInertChars *
create_chars(TlJob *job, TlPass *root)
{
	TlMachineCache *cache = job->machines;
	TlInertChars chars = {0};

	tl_snapshot_restore(cache->snapshot, job, root->saved, TL_LINK_INERT, transfer_chars, &chars);
	if (chars.pages.count == 0)
	{
		if (!tl_find_triggers(job, cache->arena, root, &chars.triggers))
			return &none;
		chars.holds_all_ascii = !tl_set_has_ascii(&chars.triggers.needed);
		chars.page_of = tl_alloc_zero(cache->arena, PREFIXES * sizeof(uint16_t));
		TL_PUSH(cache->arena, chars.pages, (Page){0});
	}
	return tl_copy(cache->arena, &chars, sizeof(chars));
}

bool
tl_has_inert_chars(TlMachineCache *cache, TlJob *job, TlPass *root)
{
	TlLearned *learned = tl_learned(cache, root);

	if (TL_UNLIKELY(learned->inert == NULL) && job != NULL)
	{
		learned->inert = create_chars(job, root);
		tl_cache_measure(cache);
	}
	return learned->inert != NULL && learned->inert != &none;
}

void
tl_inert_chars_save(TlMachineCache *cache, TlSnapshot *snapshot, TlPass *root)
{
	TlInertChars *chars = root->learned.inert;
	TlInterner distinct = {.pool.arena = cache->arena};

	for (TlChar c = 0; c < TL_BMP_CHARS; c++)
	{
		char bytes[TL_UTF8_MAX_BYTES];

		tl_utf8_put(bytes, c);
		next_verdict(cache, chars, &(const char *){bytes});
	}

	/*
	 * Most pages are alike, as those of Han are, and are kept once. The last prefix starts no
	 * character, so going backwards leaves the unexamined page first.
	 */
	for (size_t prefix = PREFIXES; prefix-- > 0;)
		chars->page_of[prefix] = (uint16_t) tl_intern(
			&distinct,
			(TlText){(const char *) &chars->pages.items[chars->page_of[prefix]], sizeof(Page)});
	chars->pages.items = (Page *) distinct.pool.bytes;
	chars->pages.count = distinct.strings.count;
	tl_snapshot_link(snapshot, root->saved, TL_LINK_INERT,
					 tl_snapshot_add(snapshot, chars, transfer_chars));
}
