/*
 * romanize() has a filter for every script, and a text may have all of them. So that it is not read
 * once for each, a switch reads it once, and cuts it into pieces whose characters are in the same
 * filters. Each filter then goes straight to its pieces. "Ива (Αθ)" has four pieces, of which the
 * first is Cyrillic's and the third is Greek's.
 */
#include "transform/run/filter.h"

#include "transform/compile/tree.h"
#include "transform/fuse/switch.h"

#define TYPICAL_PIECES 32

typedef struct Piece
{
	uint64_t filters;
	uint32_t bytes; /* 0 once it has become part of an earlier piece */
	bool is_output; /* then the filters hold some of its characters, but perhaps not all */
} Piece;

typedef struct Switch
{
	TlJob *job;
	TlPass *pass;
	TlTape *tape;
	size_t start; /* the offset of the first piece */
	TL_ARRAY(Piece) pieces;
	uint64_t filters; /* of all pieces */
} Switch;

/* Gives the whole range to the body. */
static bool
run_body(TlJob *job, TlPass *filter, TlTape *tape)
{
	TlPass *body = tl_filter_body(job, filter);

	return body != NULL && job->run_nested(job, body, tape);
}

bool
tl_run_filter(TlJob *job, TlPass *filter, TlTape *tape)
{
	size_t context_bytes = tape->context_bytes;

	for (;;)
	{
		tl_tape_advance(tape, tl_set_span(filter->filter.set, tl_tape_range(tape), false).length);
		if (tl_tape_range(tape).length == 0)
			return true;
		tl_tape_narrow(tape, tl_set_span(filter->filter.set, tl_tape_range(tape), true).length);
		if (!run_body(job, filter, tape))
			return false;
		tape->context_bytes = context_bytes;
	}
}

/* The end of the characters, from the first one on, that are in just these filters. */
static inline const char *
end_of_piece(TlSwitchIndex *index, TlText rest, uint64_t filters)
{
	const char *end = filters == 0 ? tl_switch_skip(index, rest, rest.bytes) : rest.bytes;

	for (const char *next = end; end < tl_text_end(rest); end = next, tl_poll_at(end))
		if (tl_filters_holding(index, tl_utf8_next(&next)) != filters)
			break;
	return end;
}

static void
cut_into_pieces(Switch *work, TlText rest)
{
	TlSwitchIndex *index = tl_switch_index(work->job->machines, work->pass);

	TL_RESERVE(work->job->arena, work->pieces, TYPICAL_PIECES);
	while (rest.length > 0)
	{
		uint64_t filters = tl_filters_holding(index, tl_utf8_peek(rest.bytes));
		const char *end = end_of_piece(index, rest, filters);

		TL_PUSH(work->job->arena, work->pieces,
				(Piece){filters, (uint32_t) (end - rest.bytes), false});
		work->filters |= filters;
		rest = tl_text_between(end, tl_text_end(rest));
	}
}

/* Joins to a piece those after it that have the filter too. Returns the first that does not. */
static Piece *
join_pieces(Piece *piece, const Piece *end, uint64_t filter_bit)
{
	Piece *next = piece + 1;

	for (; next < end && (next->bytes == 0 || (next->filters & filter_bit) != 0); next++)
	{
		piece->bytes += next->bytes;
		piece->is_output |= next->is_output;
		*next = (Piece){0};
	}
	return next;
}

static bool
run_on_pieces(Switch *work, size_t number)
{
	TlTape *tape = work->tape;
	TlPass *filter = work->pass->sequence.children[number];
	const Piece *end = work->pieces.items + work->pieces.count;
	uint64_t filter_bit = UINT64_C(1) << number;
	size_t context_bytes = tape->context_bytes;
	size_t offset = work->start;

	for (Piece *piece = work->pieces.items, *next; piece < end;
		 offset += piece->bytes, piece = next)
	{
		next = piece + 1;
		if ((piece->filters & filter_bit) == 0)
			continue;
		next = join_pieces(piece, end, filter_bit);
		tl_tape_seek(tape, offset);
		tl_tape_narrow(tape, piece->bytes);
		if (!(piece->is_output ? tl_run_filter : run_body)(work->job, filter, tape))
			return false;
		tape->context_bytes = context_bytes;
		if (tape->has_backed_up)
			return tl_run_filter(work->job, filter, tape);

		TlText output = tl_text_between(tape->start + offset, tape->gap);

		*piece = (Piece){
			tl_filters_holding_any(tl_switch_index(work->job->machines, work->pass), output),
			(uint32_t) output.length, true};
		work->filters |= piece->filters;
	}
	tl_tick(work->job, work->pieces.count);
	return true;
}

bool
tl_run_switch(TlJob *job, TlPass *pass, TlTape *tape, size_t *done)
{
	Switch work = {job, pass, tape, .start = (size_t) (tape->gap - tape->start)};
	bool ok = true;

	cut_into_pieces(&work, tl_tape_range(tape));

	/* A rule that moves the cursor back out of its run may change other pieces. */
	for (*done = 0; ok && !tape->has_backed_up && *done < pass->sequence.count;)
	{
		uint64_t later = work.filters >> *done;

		*done = later == 0 ? pass->sequence.count : *done + (size_t) __builtin_ctzll(later) + 1;
		ok = later == 0 || run_on_pieces(&work, *done - 1);
	}
	tl_free(work.pieces.items);
	return ok;
}
