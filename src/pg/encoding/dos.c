/*
 * ICU has only IBM's tables for the DOS pages. They exchange three control characters, so that
 * Ctrl-Z is not U+001A, and have a Greek mu where everyone else reads the micro sign. A converter
 * cannot be amended, so we copy its 256 characters into a table and correct that.
 */
#include "postgres.h"

#include "pg/encoding/dos.h"

#define CTRL_Z 0x1A
#define FILE_SEPARATOR 0x1C
#define DELETE 0x7F
#define BYTE_VALUES 256

struct TlDosPage
{
	UChar chars[BYTE_VALUES];      /* 0 for a byte that has no character */
	char bytes[PG_UINT16_MAX + 1]; /* 0 for a character that has no byte */
};

/* Where Microsoft's table differs from IBM's, besides the control characters. */
static const struct
{
	int page;
	uint8 byte;
	UChar c;
} corrections[] = {
	{437, 0xE6, 0x00B5}, {852, 0xAA, 0x00AC}, {860, 0xE6, 0x00B5}, {861, 0xE6, 0x00B5},
	{862, 0xE6, 0x00B5}, {863, 0xE6, 0x00B5}, {864, 0xD7, 0xFEC1}, {864, 0xD8, 0xFEC5},
	{864, 0xF1, 0x0651}, {865, 0xE6, 0x00B5}, {869, 0x88, 0x00B7}, {869, 0xEF, 0x0384},
};

/* The converter writes NUL for a bad byte. */
static UChar
char_of(UConverter *converter, char byte)
{
	UErrorCode status = U_ZERO_ERROR;
	UChar c = 0;

	ucnv_toUChars(converter, &c, 1, &byte, 1, &status);
	return U_SUCCESS(status) ? c : 0;
}

/* Two bytes may have the same character, and the converter knows which of them to write. */
static char
byte_of(UConverter *converter, UChar c)
{
	UErrorCode status = U_ZERO_ERROR;
	char byte = 0;

	ucnv_fromUChars(converter, &byte, 1, &c, 1, &status);
	return byte;
}

static void
correct(TlDosPage *page, uint8 byte, UChar c)
{
	if (page->bytes[page->chars[byte]] == (char) byte)
		page->bytes[page->chars[byte]] = 0;
	page->chars[byte] = c;
	page->bytes[c] = (char) byte;
}

TlDosPage *
tl_dos_page(UConverter *converter)
{
	UErrorCode status = U_ZERO_ERROR;

	if (char_of(converter, CTRL_Z) != FILE_SEPARATOR)
		return NULL;

	TlDosPage *page = palloc0(sizeof(*page));

	for (int byte = 1; byte < BYTE_VALUES; byte++)
	{
		UChar c = page->chars[byte] = char_of(converter, (char) byte);

		page->bytes[c] = byte_of(converter, c);
	}
	correct(page, CTRL_Z, CTRL_Z);
	correct(page, FILE_SEPARATOR, FILE_SEPARATOR);
	correct(page, DELETE, DELETE);
	for (size_t i = 0; i < lengthof(corrections); i++)
		if (corrections[i].page == ucnv_getCCSID(converter, &status))
			correct(page, corrections[i].byte, corrections[i].c);
	return page;
}

size_t
tl_dos_decode(const TlDosPage *page, TlText data, TlBuffer *out)
{
	char *end = tl_buffer_reserve(out, data.length * TL_UTF8_MAX_BYTES);
	size_t taken = 0;

	for (; taken < data.length && page->chars[(uint8) data.bytes[taken]] != 0; taken++)
		end = tl_utf8_put(end, page->chars[(uint8) data.bytes[taken]]);
	out->length = end - out->bytes;
	return taken;
}

void
tl_dos_encode(const TlDosPage *page, TlText text, TlBuffer *out)
{
	char *end = tl_buffer_reserve(out, text.length);

	for (const char *at = text.bytes; at < tl_text_end(text);)
	{
		TlChar c = tl_utf8_next(&at);

		*end++ = page->bytes[c <= PG_UINT16_MAX ? c : 0];
	}
	out->length = end - out->bytes;
}
