#include "transform/fuse/move.h"

TlText
tl_symbol_text(TlSymbol symbol, char bytes[TL_UTF8_MAX_BYTES])
{
	TlSymbol kind = tl_symbol_kind(symbol);
	char *start = bytes + TL_UTF8_MAX_BYTES;

	if (kind == TL_SYMBOL_BEHIND || kind == TL_SYMBOL_AHEAD)
		return tl_text_between(bytes, tl_utf8_put(bytes, (TlChar) (symbol - kind)));
	if (kind != 0)
		return tl_text("");
	do
		*--start = (char) symbol;
	while ((symbol >>= 8) != 0);
	return tl_text_between(start, bytes + TL_UTF8_MAX_BYTES);
}
