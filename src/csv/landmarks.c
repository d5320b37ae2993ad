/*
 * Every row is asked whether it is a header, since exports get joined. That has to be cheap, so it
 * does not use the full matching of names.c. A rough key is enough: a name's ASCII letters and
 * digits in lower case, and its other characters as they are. Most values fail at their first byte.
 */
#include "csv/landmarks.h"

#include "csv/values/currencies.h"

/* So much of a name is compared, since no column's is longer. */
#define KEY_BYTES (TL_CSV_NAME_BYTES + 1)

/* Room for the longest word for "total", with its punctuation. */
#define LONGEST_LABEL 24

/* "-" and "--" rather stand for missing values. */
#define SHORTEST_UNDERLINE 3

struct TlCsvLandmarks
{
	TlInterner keys; /* of the header's names and the table's */
	bool starts_key[UINT8_MAX + 1];
	bool has_numbers_as_names;
	size_t longest_key;
	uint64_t *last_seen; /* for each key, the number of the check that last met it */
	uint64_t checks;
};

static inline bool
is_in_key(char byte)
{
	return (int8_t) byte < 0 || tl_is_ascii_digit(byte) || tl_is_ascii_letter(byte);
}

static TlText
rough_key(TlText name, size_t most_bytes, char key[KEY_BYTES])
{
	size_t length = 0;

	for (size_t i = 0; i < name.length && length < most_bytes; i++)
		if (is_in_key(name.bytes[i]))
			key[length++] = tl_ascii_lower(name.bytes[i]);
	return (TlText){key, length};
}

static void
add_key(TlCsvLandmarks *landmarks, TlText name)
{
	char bytes[KEY_BYTES];
	TlText key = rough_key(name, KEY_BYTES, bytes);

	if (key.length == 0)
		return;
	tl_intern(&landmarks->keys, key);
	landmarks->starts_key[(uint8_t) key.bytes[0]] = true;
	landmarks->has_numbers_as_names |= tl_is_ascii_digit(key.bytes[0]);
	landmarks->longest_key = TL_MAX(landmarks->longest_key, key.length);
}

TlCsvLandmarks *
tl_csv_open_landmarks(TlArena *arena, const TlCsvLayout *layout, const TlCsvColumns *columns)
{
	TlCsvLandmarks *landmarks = tl_alloc(arena, sizeof(*landmarks));

	*landmarks = (TlCsvLandmarks){.keys.pool.arena = arena};
	for (size_t i = 0; layout->names != NULL && i < layout->least_width; i++)
		add_key(landmarks, layout->names[i]);
	for (size_t i = 0; columns != NULL && i < columns->names.count; i++)
		add_key(landmarks, columns->names.items[i].keys[TL_CSV_EXACT]);
	landmarks->last_seen =
		tl_alloc_zero(arena, (landmarks->keys.strings.count + 1) * sizeof(uint64_t));
	return landmarks;
}

static inline bool
is_new_name(TlCsvLandmarks *landmarks, TlText field)
{
	char bytes[KEY_BYTES];

	if (!landmarks->starts_key[(uint8_t) tl_ascii_lower(field.bytes[0])] &&
		is_in_key(field.bytes[0]))
		return false;

	TlText key = rough_key(field, TL_MIN(landmarks->longest_key + 1, KEY_BYTES), bytes);
	uint32_t number = key.length > landmarks->longest_key ? TL_NOT_INTERNED
														  : tl_intern_find(&landmarks->keys, key);

	if (number == TL_NOT_INTERNED || landmarks->last_seen[number] == landmarks->checks)
		return false;
	landmarks->last_seen[number] = landmarks->checks;
	return true;
}

bool
tl_csv_is_like_header(TlCsvLandmarks *landmarks, const TlCsvRecord *record)
{
	size_t count = tl_csv_filled_fields(record);
	size_t named = 0;
	size_t others = 0;
	bool has_word = false;

	landmarks->checks++;
	for (size_t i = 0; i < count && 2 * others < count; i++)
	{
		if (record->fields[i].length == 0)
			continue;

		bool is_number = tl_is_ascii_digit(record->fields[i].bytes[0]);

		if (is_number && !landmarks->has_numbers_as_names)
			return false;
		if (is_new_name(landmarks, record->fields[i]))
		{
			named++;
			has_word |= !is_number;
		}
		else
			others++;
	}

	/* One value may equal a name by chance. Under the header "name,1,2,3", the row "Ann,3,1,2" is
	 * data. */
	return has_word && named >= 2 && named > others;
}

/* Such a record is dropped, so it has to match exactly. One that nearly does is like a header. */
bool
tl_csv_repeats_header(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	if (layout->least_width < 2 || record->filled_count != layout->least_width)
		return false;
	for (size_t i = 0; i < layout->least_width; i++)
	{
		TlText field = record->fields[i].length > 0 ? record->fields[i] : tl_text("");

		/* Nearly every row fails this test, which needs no trimming. */
		if ((int8_t) field.bytes[0] > ' ' && field.bytes[0] != layout->names[i].bytes[0])
			return false;
		if (!tl_text_equal(tl_csv_trimmed(field), layout->names[i]))
			return false;
	}
	return true;
}

static bool
has_digit(TlText field)
{
	return strpbrk(field.bytes, "0123456789") != NULL;
}

bool
tl_csv_is_all_words(const TlCsvRecord *record)
{
	for (size_t i = 0; i < tl_csv_filled_fields(record); i++)
		if (record->fields[i].length == 0 || has_digit(record->fields[i]))
			return false;
	return record->filled_count > 1;
}

uint64_t
tl_csv_numeric_fields(const TlCsvRecord *record)
{
	uint64_t fields = 0;

	for (size_t i = 0; i < TL_MIN(record->filled_count, 64); i++)
		if (record->fields[i].length > 0 && tl_is_ascii_digit(record->fields[i].bytes[0]))
			fields |= UINT64_C(1) << i;
	return fields;
}

static bool
is_word_for_total(TlText label)
{
	static const char *const words[] = {
		"total",          "totals",       "grandtotal",     "sum",    "summe",
		"gesamt",         "gesamtsumme",  "gesamtergebnis", "totaal", "eindtotaal",
		"totalgénéral",   "totalgeneral", "totalgeral",     "totale", "totalecomplessivo",
		"totalt",         "summa",        "suma",           "toplam", "razem",
		"celkem",         "Итого",        "ИТОГО",          "Всего",  "合计",
		"总计",           "合計",         "総計",           "합계",   "balance",
		"closingbalance", "saldo",        "kontostand"};
	char bytes[KEY_BYTES];
	TlText key = rough_key(label, KEY_BYTES, bytes);

	for (size_t i = 0; i < TL_LENGTH(words) && key.length > 0; i++)
		if (words[i][0] == key.bytes[0] && tl_text_equal(key, tl_text(words[i])))
			return true;
	return false;
}

bool
tl_csv_is_like_total(const TlCsvRecord *record)
{
	size_t count = tl_csv_filled_fields(record);
	size_t label = 0;
	bool has_number = false;

	while (label < count && record->fields[label].length == 0)
		label++;
	if (label + 1 >= count || record->fields[label].length > LONGEST_LABEL ||
		tl_is_ascii_digit(record->fields[label].bytes[0]) ||
		!is_word_for_total(record->fields[label]))
		return false;
	for (size_t i = label + 1; i < count; i++)
	{
		TlText field = record->fields[i];

		if (field.length > 0 && has_digit(field))
			has_number = true;
		else if (field.length > 0 && tl_csv_leading_currency(field).length < field.length)
			return false;
	}
	return has_number;
}

bool
tl_csv_is_underline(const TlCsvLayout *layout, const TlCsvRecord *record)
{
	if (record->start.offset != layout->first_row.offset || layout->names == NULL ||
		record->filled_count != layout->least_width)
		return false;

	size_t longest = 0;

	for (size_t i = 0; i < tl_csv_filled_fields(record); i++)
	{
		TlText field = tl_csv_trimmed(record->fields[i]);

		if (field.length == 0 || strspn(field.bytes, "-=") < field.length)
			return false;
		longest = TL_MAX(longest, field.length);
	}
	return longest >= SHORTEST_UNDERLINE;
}
