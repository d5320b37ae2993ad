#include "csv/names.h"

#include <stdio.h>
#include <unicode/uchar.h>

/* Only so much of a field is taken for a name. */
#define LONGEST_NAME 512

static bool
is_letter_or_digit(TlChar c)
{
	return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
}

static TlText
simplified(TlArena *arena, TlCsvSimplify simplify, TlText name)
{
	TlBuffer out = {.arena = arena};

	name = tl_utf8_clip(name, LONGEST_NAME);
	if (tl_ascii_prefix(name) == name.length)
		return name;
	simplify(name, &out);
	return tl_buffer_text(&out);
}

static TlText
folded(TlArena *arena, TlText name, bool keeps_punctuation)
{
	TlBuffer key = {.arena = arena};

	for (const char *at = name.bytes; at < tl_text_end(name);)
	{
		TlChar c = tl_utf8_next(&at);

		/* Simple folding keeps the dotted capital I apart from both small ones. */
		if (keeps_punctuation || is_letter_or_digit(c))
			tl_buffer_append_char(&key,
								  c == ' ' ? '_' : u_foldCase(u_tolower(c), U_FOLD_CASE_DEFAULT));
	}
	return tl_buffer_text(&key);
}

static TlText
letters_of(TlArena *arena, TlCsvSimplify simplify, TlText name)
{
	return folded(arena, simplified(arena, simplify, name), false);
}

static TlCsvName
name_of(TlArena *arena, TlCsvSimplify simplify, TlText name)
{
	return (TlCsvName){{name, folded(arena, tl_utf8_clip(name, LONGEST_NAME), true),
						letters_of(arena, simplify, name)}};
}

void
tl_csv_add_column(TlCsvColumns *columns, TlText name)
{
	TL_PUSH(columns->arena, columns->names, name_of(columns->arena, columns->simplify, name));
}

/* Whether DDL may have cut the column's name from the field's, which it does between characters. */
static bool
is_cut_from(const TlCsvName *column, const TlCsvName *field)
{
	size_t length = column->keys[TL_CSV_EXACT].length;
	TlText start = column->keys[TL_CSV_SAME_LETTERS];
	TlText whole = field->keys[TL_CSV_SAME_LETTERS];

	return (length >= TL_CSV_NAME_BYTES ||
			(length + TL_UTF8_MAX_BYTES > TL_CSV_NAME_BYTES &&
			 field->keys[TL_CSV_EXACT].length > TL_CSV_NAME_BYTES)) &&
		   start.length > 0 && start.length <= whole.length &&
		   memcmp(start.bytes, whole.bytes, start.length) == 0;
}

/* After the likenesses comes one more step, for a name that was cut. */
static bool
is_alike(const TlCsvName *column, const TlCsvName *field, int likeness)
{
	if (likeness == TL_CSV_LIKENESSES)
		return is_cut_from(column, field);
	return field->keys[likeness].length > 0 &&
		   tl_text_equal(column->keys[likeness], field->keys[likeness]);
}

size_t
tl_csv_count_named(const TlCsvColumns *columns, const TlCsvRecord *record)
{
	TlArena *scratch = tl_arena_create(columns->arena, "translit header names");
	bool *is_named = tl_alloc_zero(scratch, columns->names.count + 1);
	size_t named = 0;

	for (size_t i = 0; i < tl_csv_filled_fields(record); i++)
	{
		TlText text = tl_csv_trimmed(record->fields[i]);

		if (text.length == 0)
			continue;

		TlCsvName field = {{text, {0}, letters_of(scratch, columns->simplify, text)}};

		tl_poll();
		for (size_t k = 0; k < columns->names.count; k++)
		{
			const TlCsvName *column = &columns->names.items[k];

			if (is_named[k] ||
				!(is_alike(column, &field, TL_CSV_SAME_LETTERS) ||
				  is_alike(column, &field, TL_CSV_EXACT) || is_cut_from(column, &field)))
				continue;
			is_named[k] = true;
			named++;
			break;
		}
	}
	tl_arena_destroy(scratch);
	return named;
}

/* A word also starts at the "N" of "firstName", and at the "S" of "HTTPStatus" but not "IDs". */
static bool
starts_word(TlChar previous, TlChar c, const char *rest, const char *end)
{
	if (!u_isupper(c))
		return false;
	if (u_islower(previous))
		return true;
	return u_isupper(previous) && rest < end && u_islower(tl_utf8_next(&rest)) && rest < end &&
		   u_islower(tl_utf8_peek(rest));
}

static TlText
snake_case(TlArena *arena, TlText name, size_t index)
{
	TlBuffer out = {.arena = arena};
	const char *end = tl_text_end(name);
	TlChar previous = ' ';
	char numbered[32];

	for (const char *at = name.bytes; at < end;)
	{
		TlChar c = tl_utf8_next(&at);

		if (is_letter_or_digit(c))
		{
			if (out.length > 0 &&
				(!is_letter_or_digit(previous) || starts_word(previous, c, at, end)))
				tl_buffer_append_char(&out, '_');
			tl_buffer_append_char(&out, u_tolower(c));
		}
		previous = c;
	}
	if (out.length == 0)
	{
		(void) snprintf(numbered, sizeof(numbered), "column_%zu", index + 1);
		tl_buffer_append(&out, tl_text(numbered));
	}
	out.length = tl_utf8_clip(tl_buffer_text(&out), TL_CSV_NAME_BYTES).length;
	return tl_buffer_text(&out);
}

static bool
take(TlInterner *taken, TlText name)
{
	size_t count = taken->strings.count;

	return tl_intern(taken, name) == count;
}

static TlText
with_free_number(TlArena *arena, TlInterner *taken, TlText name)
{
	TlBuffer out = {.arena = arena};
	char suffix[32];
	size_t number = 2;

	tl_poll();
	do
	{
		(void) snprintf(suffix, sizeof(suffix), "_%zu", number++);
		tl_buffer_assign(&out, tl_utf8_clip(name, TL_CSV_NAME_BYTES - strlen(suffix)));
		tl_buffer_append(&out, tl_text(suffix));
	} while (!take(taken, tl_buffer_text(&out)));
	return tl_buffer_text(&out);
}

TlText *
tl_csv_column_names(TlArena *arena, TlCsvSimplify simplify, const TlText *header, size_t count)
{
	static const char *const system_columns[] = {"tableoid", "xmin", "xmax",
												 "cmin",     "cmax", "ctid"};
	TlText *names = tl_alloc(arena, (count + 1) * sizeof(TlText));
	bool *is_repeated = tl_alloc(arena, count + 1);
	TlInterner taken = {.pool.arena = arena};

	for (size_t i = 0; i < TL_LENGTH(system_columns); i++)
		take(&taken, tl_text(system_columns[i]));
	for (size_t i = 0; i < count; i++)
	{
		names[i] = snake_case(
			arena, header != NULL ? simplified(arena, simplify, header[i]) : tl_text(""), i);
		is_repeated[i] = !take(&taken, names[i]);
	}
	for (size_t i = 0; i < count; i++)
		if (is_repeated[i])
			names[i] = with_free_number(arena, &taken, names[i]);
	return names;
}

typedef struct Matching
{
	const TlCsvColumns *columns;
	int *taken_at; /* for each column, the step that matched it */
	int step;      /* from 1 */
} Matching;

static void
match_field(Matching *matching, const TlCsvName *field, int likeness, TlCsvMatch *match)
{
	size_t found = 0;

	if (match->kind == TL_CSV_MATCHED || match->kind == TL_CSV_AMBIGUOUS_NAME ||
		match->kind == TL_CSV_LEFT_OUT)
		return;
	tl_poll();
	for (size_t k = 0; k < matching->columns->names.count; k++)
	{
		if (!is_alike(&matching->columns->names.items[k], field, likeness))
			continue;

		if (matching->taken_at[k] == 0)
			*match = found++ == 0 ? (TlCsvMatch){TL_CSV_MATCHED, k, 0}
								  : (TlCsvMatch){TL_CSV_AMBIGUOUS_NAME, match->column, k};
		else if (found == 0 && matching->taken_at[k] == matching->step)
			*match = (TlCsvMatch){TL_CSV_REPEATED_NAME, k, 0};
		else if (match->kind == TL_CSV_UNKNOWN_NAME)
			*match = (TlCsvMatch){TL_CSV_LESSER_NAME, k, 0};
	}
	if (match->kind == TL_CSV_MATCHED)
		matching->taken_at[match->column] = matching->step;
}

/* Under "Name,name", the table (name, name_2) has its own order, which closeness would upset. */
static bool
is_made_from(const TlCsvColumns *columns, const TlText *made, size_t count,
			 const TlCsvMatch *matches)
{
	if (columns->names.count != count)
		return false;
	for (size_t i = 0; i < count; i++)
		if (matches[i].kind != TL_CSV_UNKNOWN_NAME ||
			!tl_text_equal(columns->names.items[i].keys[TL_CSV_EXACT], made[i]))
			return false;
	return true;
}

void
tl_csv_match_names(const TlCsvColumns *columns, const TlText *header, const TlText *made,
				   size_t count, TlCsvMatch *matches)
{
	TlArena *scratch = tl_arena_create(columns->arena, "translit header names");
	TlCsvName *fields = tl_alloc(scratch, (count + 1) * sizeof(TlCsvName));
	Matching matching = {columns, tl_alloc_zero(scratch, (columns->names.count + 1) * sizeof(int)),
						 0};
	bool is_made = is_made_from(columns, made, count, matches);

	for (size_t i = 0; i < count; i++)
	{
		fields[i] = name_of(scratch, columns->simplify, header[i]);
		if (is_made)
			matches[i] = (TlCsvMatch){TL_CSV_MATCHED, i, 0};
		if (matches[i].kind == TL_CSV_MATCHED)
			matching.taken_at[matches[i].column] = -1;
	}
	for (int likeness = 0; likeness <= TL_CSV_LIKENESSES; likeness++)
	{
		matching.step++;
		for (size_t i = 0; i < count; i++)
			match_field(&matching, &fields[i], likeness, &matches[i]);
	}
	matching.step++;
	for (size_t i = 0; i < count; i++)
	{
		TlCsvName second_choice = name_of(scratch, columns->simplify, made[i]);

		match_field(&matching, &second_choice, TL_CSV_SAME_LETTERS, &matches[i]);
	}
	tl_arena_destroy(scratch);
}
