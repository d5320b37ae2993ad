/*
 * The matcher against a naive one. The first byte picks the rules. The rest is lines: one with "="
 * is a key and its replacement, any other is a text.
 */
#include "../unit/naive_replace.h"

#define MOST_BYTES 512 /* the reference is slow */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0 || size > MOST_BYTES)
		return 0;

	TlMatchRules rules = {data[0] / 2 % 3, data[0] % 2};
	const char *end = (const char *) data + size;
	TlPair pairs[MOST_BYTES];
	TlText texts[MOST_BYTES];
	size_t pair_count = 0;
	size_t text_count = 0;

	for (const char *at = (const char *) data + 1; at < end;)
	{
		const char *newline = memchr(at, '\n', (size_t) (end - at));
		TlText line = {at, (size_t) ((newline != NULL ? newline : end) - at)};
		const char *equals = memchr(line.bytes, '=', line.length);

		at = newline != NULL ? newline + 1 : end;
		if (!tl_rules_are_exact(rules) && !tl_utf8_is_valid(line))
			continue;
		if (equals == NULL)
			texts[text_count++] = line;
		else if (equals > line.bytes || rules.mode == TL_MATCH_VALUE)
		{
			TlText key = {line.bytes, (size_t) (equals - line.bytes)};

			pairs[pair_count++] = (TlPair){key, {equals + 1, line.length - key.length - 1}};
		}
	}
	check_matcher(rules, pairs, pair_count, texts, text_count);
	return 0;
}
