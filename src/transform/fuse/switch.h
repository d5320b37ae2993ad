/* Which filters of a switch hold a character: bit N of a mask stands for its child N. */
#ifndef TL_TRANSFORM_FUSE_SWITCH_H
#define TL_TRANSFORM_FUSE_SWITCH_H

#include "transform/fuse/cache.h"

struct TlSwitchIndex
{
	const TlPass *pass;
	bool holds_ascii;
	size_t mask_count;
	uint64_t masks[UINT8_MAX + 1];
	uint8_t numbers[TL_BMP_CHARS]; /* of a character's mask; 0 if it is not known yet */
};

/* Valid for the cache's epoch. */
TlSwitchIndex *tl_switch_index(TlMachineCache *cache, TlPass *pass);

uint64_t tl_switch_look_up(TlSwitchIndex *index, TlChar c);

static inline uint64_t
tl_filters_holding(TlSwitchIndex *index, TlChar c)
{
	return TL_LIKELY(c < TL_BMP_CHARS && index->numbers[c] != 0) ? index->masks[index->numbers[c]]
																 : tl_switch_look_up(index, c);
}

/* Where a filter may next hold a character. Output is mostly ASCII, which few switches want. */
static inline const char *
tl_switch_skip(const TlSwitchIndex *index, TlText text, const char *at)
{
	return index->holds_ascii ? at : text.bytes + tl_skip_ascii(text, (size_t) (at - text.bytes));
}

static inline uint64_t
tl_filters_holding_any(TlSwitchIndex *index, TlText text)
{
	uint64_t mask = 0;

	for (const char *at = tl_switch_skip(index, text, text.bytes); at < tl_text_end(text);
		 tl_poll_at(at))
		mask |= tl_filters_holding(index, tl_utf8_next(&at));
	return mask;
}

#endif
