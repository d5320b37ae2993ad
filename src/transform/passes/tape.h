/*
 * The text while passes rewrite it: a gap buffer with the gap at the cursor.
 *
 *     behind | gap | range | context ahead
 *
 * A pass may read the whole text but change only the range. It ends with the cursor past the range.
 */
#ifndef TL_TRANSFORM_PASSES_TAPE_H
#define TL_TRANSFORM_PASSES_TAPE_H

#include "transform/model/job.h"
#include "transform/model/rule.h"

/* A place to come back to. It keeps its offset in UTF-16 units, as ICU's positions do. */
typedef struct TlMark
{
	size_t offset;
	size_t further_units; /* only after a rule has moved the cursor back past the mark */
	struct TlMark *outer;
} TlMark;

/*
 * Any-X looks for the nearest letter on both sides of its range. Under a filter it gets many
 * ranges, and would search the same digits and punctuation again for each, were it not for this.
 */
typedef struct TlScriptMemo
{
	size_t head; /* head_script is the last script in this many leading bytes; 0 once edited */
	int head_script;
	size_t common_from; /* between these distances from the end there is no script */
	size_t common_to;
} TlScriptMemo;

/*
 * A stretch of the text, all of whose characters match a repeated element. With "a+ b > c", a text
 * of many a's would otherwise be read to its end from each of them.
 */
typedef struct TlRepetition
{
	const TlElement *element;
	bool is_behind;

	/* Behind the cursor these are distances from the start, and ahead of it from the end. */
	size_t inner;
	size_t outer;
} TlRepetition;

/* Starts as {.arena = ...}. */
typedef struct TlTape
{
	TlArena *arena;
	char *start;
	char *gap;
	char *ahead;
	char *end;
	size_t context_bytes; /* after the range */
	TlMark *marks;
	bool has_backed_up; /* a rule has moved the cursor to before its key */
	TL_ARRAY(TlRepetition) repetitions;
	TlScriptMemo scripts;
	TlBuffer scratch; /* for one pass at a time */
} TlTape;

/* A range with the text around it. The context ahead need not follow it in memory. */
typedef struct TlSpan
{
	TlText behind;
	TlText range;
	TlText ahead;
} TlSpan;

static inline TlSpan
tl_span_alone(TlText text)
{
	return (TlSpan){{text.bytes, 0}, text, {text.bytes, 0}};
}

static inline TlSpan
tl_tape_span(const TlTape *tape)
{
	const char *limit = tape->end - tape->context_bytes;

	return (TlSpan){tl_text_between(tape->start, tape->gap), tl_text_between(tape->ahead, limit),
					tl_text_between(limit, tape->end)};
}

static inline TlText
tl_tape_range(const TlTape *tape)
{
	return tl_tape_span(tape).range;
}

/* Makes the range this long, from the cursor. The caller restores context_bytes. */
static inline void
tl_tape_narrow(TlTape *tape, size_t bytes)
{
	tape->context_bytes = (size_t) (tape->end - tape->ahead) - bytes;
}

static inline void
tl_tape_advance(TlTape *tape, size_t bytes)
{
	memmove(tape->gap, tape->ahead, bytes);
	tape->gap += bytes;
	tape->ahead += bytes;
}

void tl_tape_load(TlTape *tape, TlSpan span);
void tl_tape_retreat(TlTape *tape, size_t bytes);

/* Moves the cursor to an offset from the start. */
static inline void
tl_tape_seek(TlTape *tape, size_t offset)
{
	size_t cursor = (size_t) (tape->gap - tape->start);

	if (offset < cursor)
		tl_tape_retreat(tape, cursor - offset);
	else
		tl_tape_advance(tape, offset - cursor);
}

/*
 * Reads on from a place, away from the cursor, over the characters that match the element, which is
 * a character or a set. Returns where they end, or the edge if that comes first.
 */
const char *tl_tape_skip_matching(TlTape *tape, const TlElement *element, const char *at,
								  const char *edge, bool is_behind);

/* Replaces bytes at the cursor and moves past the new text, unless the text grows too long. */
bool tl_tape_replace(TlJob *job, TlTape *tape, size_t bytes, TlText text);

/* Marks nest. The caller ends one by setting tape->marks to its outer. */
void tl_tape_mark(TlTape *tape, TlMark *mark);
void tl_tape_return(TlTape *tape, const TlMark *mark);

/* Transforms a whole text on a tape of its own, and appends the result. */
bool tl_run_text(TlJob *job, TlPass *pass, TlText text, TlBuffer *out);

#endif
