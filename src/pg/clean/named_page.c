#include "postgres.h"

#include "nodes/pg_list.h"
#include "utils/memutils.h"

#include "pg/clean/named_page.h"
#include "pg/encoding/convert.h"
#include "pg/encoding/fit.h"
#include "pg/encoding/names.h"
#include "pg/text.h"

/* Never freed, as their encodings are not. Each takes 256 kB, and its state is its encoding. */
static List *pages;

/* What a call site used last. */
typedef struct Memo
{
	TlPage *page;
	TlBuffer name;
} Memo;

/* 0 if the byte by itself is not one character. */
static TlChar
decode_byte(TlEncoding *encoding, char byte)
{
	TlBuffer utf8 = {.arena = CurrentMemoryContext};
	bool is_char = tl_decode(encoding, (TlText){&byte, 1}, false, &utf8) == 1 && utf8.length > 0 &&
				   utf8.length == tl_utf8_width(utf8.bytes[0]);
	TlChar c = is_char ? tl_utf8_peek(utf8.bytes) : 0;

	tl_free(utf8.bytes);
	return c;
}

static TlPageBytes
encode_char(void *encoding, TlChar c)
{
	char utf8[TL_UTF8_MAX_BYTES + 1] = {0};
	TlBuffer encoded = {.arena = CurrentMemoryContext};
	TlPageBytes bytes = 0;

	if (!tl_encoding_has_char(encoding, c))
		return 0;
	tl_encode_unchecked(encoding, tl_text_between(utf8, tl_utf8_put(utf8, c)), &encoded);

	/* No text has the byte 0, so a character with one did not come from a misread text. */
	if (encoded.length <= sizeof(bytes) && memchr(encoded.bytes, 0, encoded.length) == NULL)
		for (size_t i = encoded.length; i > 0; i--)
			bytes = bytes << 8 | (uint8) encoded.bytes[i - 1];
	tl_free(encoded.bytes);
	return bytes;
}

static TlPage *
page_of(TlEncoding *encoding)
{
	TlChar chars[TL_BYTE_VALUES];
	ListCell *cell;

	foreach (cell, pages)
		if (((TlPage *) lfirst(cell))->state == encoding)
			return lfirst(cell);
	for (int byte = 0; byte < TL_BYTE_VALUES; byte++)
		chars[byte] = decode_byte(encoding, (char) byte);

	MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
	TlPage *page = palloc0(sizeof(*page));

	/* UTF-8 text lacks the controls that shift a page's state, so each byte was read by itself. */
	page->encode = encoding->is_single_byte || encoding->has_shift_states ? NULL : encode_char;
	page->state = encoding;
	tl_page_fill(page, chars);
	pages = lappend(pages, page);
	MemoryContextSwitchTo(caller);
	return page;
}

TlPage *
tl_page_argument(FunctionCallInfo fcinfo, int argument)
{
	TlText name = tl_text_bytes(PG_GETARG_TEXT_PP(argument));
	Memo *memo = fcinfo->flinfo->fn_extra;

	if (memo == NULL)
	{
		memo = fcinfo->flinfo->fn_extra =
			MemoryContextAlloc(fcinfo->flinfo->fn_mcxt, sizeof(*memo));
		*memo = (Memo){.name.arena = fcinfo->flinfo->fn_mcxt};
	}
	if (memo->page == NULL || !tl_text_equal(name, tl_buffer_text(&memo->name)))
	{
		memo->page = NULL;
		tl_buffer_assign(&memo->name, name);
		memo->page = page_of(tl_encoding_open(name));
	}
	return memo->page;
}
