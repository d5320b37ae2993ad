#include "transform/compile/algorithm.h"

#include <unicode/stringoptions.h>

#include "transform/compile/resolve.h"
#include "transform/model/script.h"
#include "transform/passes/icu.h"

static const UNormalizer2 *
find_normalizer(TlText form, UErrorCode *status)
{
	UNormalization2Mode mode = tl_text_end(form)[-1] == 'C' ? UNORM2_COMPOSE : UNORM2_DECOMPOSE;

	if (form.bytes[0] == 'F')
		mode = mode == UNORM2_COMPOSE ? UNORM2_COMPOSE_CONTIGUOUS : UNORM2_FCD;
	return unorm2_getInstance(NULL, form.bytes[2] == 'K' ? "nfkc" : "nfc", mode, status);
}

static int32_t
to_lower(UCaseMap *map, char *out, int32_t room, const char *in, int32_t bytes, UErrorCode *status)
{
	return ucasemap_utf8ToLower(map, out, room, in, bytes, status);
}

static int32_t
to_upper(UCaseMap *map, char *out, int32_t room, const char *in, int32_t bytes, UErrorCode *status)
{
	return ucasemap_utf8ToUpper(map, out, room, in, bytes, status);
}

static void
close_case_map(void *map)
{
	ucasemap_close(map);
}

static void
close_word_breaker(void *words)
{
	ubrk_close(words);
}

static TlPass *
open_in_icu(TlArena *arena, const TlEntry *entry, TlError *error)
{
	TlPass *pass = tl_icu_pass_open(arena, entry->algorithm, tl_text(entry->id), error);

	if (pass != NULL)
		pass->algorithm_id = entry->id;
	return pass;
}

TlPass *
tl_algorithm_open(TlArena *arena, const TlEntry *entry, TlError *error)
{
	TlPass pass = {.kind = entry->algorithm, .algorithm_id = entry->id};
	TlName name = tl_split_id(entry->id);
	UErrorCode status = U_ZERO_ERROR;

	switch (pass.kind)
	{
		case TL_PASS_NORMALIZE:
			pass.normalizer = find_normalizer(name.target, &status);
			break;
		case TL_PASS_CASE:
			pass.casing.function = tl_name_is(name.target, "Lower")   ? to_lower
								   : tl_name_is(name.target, "Upper") ? to_upper
																	  : ucasemap_utf8ToTitle;
			pass.casing.map = ucasemap_open(
				"root", U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_BREAK_ADJUSTMENT, &status);
			tl_arena_adopt(arena, close_case_map, pass.casing.map);
			break;
		case TL_PASS_WORD_BREAK:
			pass.words = ubrk_open(UBRK_WORD, "en", NULL, 0, &status);
			tl_arena_adopt(arena, close_word_breaker, pass.words);
			break;
		case TL_PASS_DISPATCH:
			pass.dispatch.name = name;
			pass.dispatch.target = tl_script_named(name.target);
			pass.dispatch.by_script = tl_alloc_zero(arena, tl_script_count() * sizeof(TlPass *));
			break;
		case TL_PASS_ESCAPE:
		case TL_PASS_UNESCAPE:
			return open_in_icu(arena, entry, error);
		default:
			break;
	}
	if (U_SUCCESS(status))
		return tl_pass_create(arena, pass);
	tl_icu_failed(error, status);
	return NULL;
}
