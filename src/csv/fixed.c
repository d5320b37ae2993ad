/*
 * Widths count the bytes of the file, but fields are taken from the decoded text. To find where one
 * ends there, its bytes are decoded alone. They have to give the next piece of the whole text. If
 * they do not, a width has cut a character in two.
 */
#include "csv/fixed.h"

#define IS_CUT SIZE_MAX

/* The bytes that a field has at the start of the decoded rest of its record. */
static size_t
decoded_length(const TlCsvInput *input, TlText raw, TlText rest, TlBuffer *scratch)
{
	scratch->length = 0;

	bool is_whole = input->decode(input->context, raw, scratch) == raw.length;

	return is_whole && tl_text_starts_with(rest, tl_buffer_text(scratch)) ? scratch->length
																		  : IS_CUT;
}

/* Sets the fields to pieces of the text. False if one ends inside a character. */
static bool
find_fields(const TlCsvInput *input, const TlCsvDialect *dialect, TlText text, TlBuffer *scratch,
			TlCsvRecord *record)
{
	TlText raw = record->raw;

	/* UTF-8, and ASCII's characters in any code page, have the same offsets in both. */
	bool has_same_offsets = text.length == raw.length &&
							(tl_text_equal(text, raw) || tl_ascii_prefix(text) == text.length);

	for (size_t i = 0; i < dialect->width_count; i++)
	{
		size_t width = TL_MIN(dialect->widths[i], raw.length);
		size_t length = has_same_offsets
							? width
							: decoded_length(input, (TlText){raw.bytes, width}, text, scratch);

		record->field_count = i + 1;
		if (length == IS_CUT || tl_utf8_is_continuation(text.bytes[length]))
			return false;
		record->fields[i] = (TlText){text.bytes, length};
		raw = (TlText){raw.bytes + width, raw.length - width};
		text = (TlText){text.bytes + length, text.length - length};
	}
	return true;
}

TlCsvFault
tl_csv_cut_fixed(const TlCsvInput *input, const TlCsvDialect *dialect, TlText text, TlBuffer *store,
				 TlCsvRecord *record)
{
	size_t length = record->raw.length;
	bool is_whole = find_fields(input, dialect, text, store, record);
	size_t found = record->field_count - !is_whole;

	tl_csv_clear_fields(record);
	store->length = 0;

	char *to = tl_buffer_reserve(store, text.length + found);

	for (size_t i = 0; i < found; i++)
	{
		TlText value = tl_csv_trimmed(record->fields[i]);

		memcpy(to, value.bytes, value.length);
		tl_csv_add_field(record, (TlText){value.length > 0 ? to : NULL, value.length});
		to += value.length;
		*to++ = '\0';
	}

	/* A blank line may have any length. */
	if (length != dialect->total_width && tl_csv_trimmed(text).length > 0 &&
		(length > dialect->total_width || !dialect->fills_short_rows))
		return TL_CSV_WRONG_LENGTH;
	return is_whole ? TL_CSV_SOUND : TL_CSV_CUT_CHARACTER;
}
