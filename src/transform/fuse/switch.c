#include "transform/fuse/switch.h"

TlSwitchIndex *
tl_switch_index(TlMachineCache *cache, TlPass *pass)
{
	TlLearned *learned = tl_learned(cache, pass);

	if (learned->index == NULL)
	{
		learned->index = tl_alloc_zero(cache->arena, sizeof(TlSwitchIndex));
		learned->index->pass = pass;
		for (size_t i = 0; i < pass->sequence.count; i++)
			learned->index->holds_ascii |= tl_set_has_ascii(pass->sequence.children[i]->filter.set);
		tl_cache_measure(cache);
	}
	return learned->index;
}

uint64_t
tl_switch_look_up(TlSwitchIndex *index, TlChar c)
{
	uint64_t mask = 0;
	size_t number = 1;

	for (size_t i = 0; i < index->pass->sequence.count; i++)
		mask |= (uint64_t) tl_set_contains(index->pass->sequence.children[i]->filter.set, c) << i;
	while (number <= index->mask_count && index->masks[number] != mask)
		number++;
	if (c < TL_BMP_CHARS && number < TL_LENGTH(index->masks))
	{
		index->masks[number] = mask;
		index->mask_count = TL_MAX(index->mask_count, number);
		index->numbers[c] = (uint8_t) number;
	}
	return mask;
}
