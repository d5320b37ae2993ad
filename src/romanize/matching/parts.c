/*
 * A part is a word, a number or an initial. "Dr. J.R. O'Neil-Smith 3rd" has the title dr, the
 * initials j and r, the names oneil and smith, and the number 3. A part's role does not depend on
 * its place in the name, since lists differ in their order.
 *
 * Case matters only to words of one or two letters, and only in a name that has both cases. There
 * the JA of "Smith JA" is two initials, and the y of "Ortega y Gasset" is none.
 */
#include "romanize/matching/parts.h"

#include <unicode/uchar.h>

/* Initials are run together up to this many: JRR Tolkien. */
#define MOST_JOINED_INITIALS 3

/* One letter of another script may take two of ours: Ю. is Yu. */
#define LONGEST_DOTTED_INITIAL 2

static TlNamePart *
add_part(TlNameParts *parts, TlRole role, TlText letters)
{
	if (TL_UNLIKELY(parts->count == parts->capacity))
	{
		TlNamePart *grown =
			tl_grow(parts->arena, parts->items != parts->usual ? parts->items : NULL,
					&parts->capacity, parts->count + 1, sizeof(TlNamePart));

		if (parts->items == parts->usual)
			memcpy(grown, parts->usual, sizeof(parts->usual));
		parts->items = grown;
	}
	parts->items[parts->count] = (TlNamePart){.role = role, .letters = letters};
	return &parts->items[parts->count++];
}

static bool
is_vowel(char letter)
{
	return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o' || letter == 'u' ||
		   letter == 'y';
}

size_t
tl_count_syllables(TlText letters)
{
	size_t count = 0;

	for (size_t i = 0; i < letters.length; i++)
		count += is_vowel(letters.bytes[i]) && (i == 0 || !is_vowel(letters.bytes[i - 1]));
	return count;
}

static bool
is_joined_initials(TlText letters)
{
	return letters.length <= MOST_JOINED_INITIALS && tl_ascii_prefix(letters) == letters.length &&
		   tl_count_syllables(letters) == 0;
}

static void
add_joined_initials(TlNameParts *parts, TlText letters)
{
	for (size_t i = 0; i < letters.length; i++)
		add_part(parts, TL_ROLE_INITIAL, (TlText){letters.bytes + i, 1});
}

static void
add_word(TlNameParts *parts, TlText letters, const TlListedWord *listed, bool is_dotted)
{
	TlRole role = listed != NULL ? listed->role : TL_ROLE_NAME;

	if (listed == NULL && is_joined_initials(letters))
	{
		add_joined_initials(parts, letters);
		return;
	}
	if (listed != NULL)
		letters = listed->spelling;
	if (role == TL_ROLE_NAME && tl_is_ascii_letter(letters.bytes[0]) &&
		letters.length <= (is_dotted ? LONGEST_DOTTED_INITIAL : 1))
		role = TL_ROLE_INITIAL;

	TlNamePart *part = add_part(parts, role, letters);

	if (listed == NULL)
		return;
	part->sex = listed->sex;
	part->full_form = listed->full_form;
	part->is_also_syllable = listed->is_also_syllable;
	part->means_child_of = listed->means_child_of;

	/* V may be a number, but V. is an initial. */
	if (role != TL_ROLE_INITIAL || !is_dotted)
		part->number = listed->number;
}

static void
add_number(TlNameParts *parts, TlText digits)
{
	while (digits.length > 1 && digits.bytes[0] == '0')
		digits = (TlText){digits.bytes + 1, digits.length - 1};
	add_part(parts, TL_ROLE_NUMBER, digits)->number = digits;
}

/* One digit between letters is a misread letter, as in Ig0r. */
static bool
is_in_number(TlText word, size_t at)
{
	return tl_is_ascii_digit(word.bytes[at]) &&
		   (at == 0 || at == word.length - 1 || tl_is_ascii_digit(word.bytes[at - 1]) ||
			tl_is_ascii_digit(word.bytes[at + 1]));
}

static void
add_words_and_numbers(const TlNameMatcher *matcher, TlNameParts *parts, TlText word)
{
	for (size_t start = 0, end = 0; start < word.length; start = end)
	{
		bool is_number = is_in_number(word, start);

		while (end < word.length && is_in_number(word, end) == is_number)
			end++;

		TlText piece = {word.bytes + start, end - start};

		if (is_number)
			add_number(parts, piece);
		else
			add_word(parts, piece, tl_listed_word(matcher, piece), false);
	}
}

/*
 * Copies the letters and digits that start at *at to `to`, in lower case, and steps over them. An
 * apostrophe is left out. Returns how many bytes it wrote, which are no more than it read.
 */
static size_t
copy_word(const char **at, const char *end, char *to, bool *has_digit)
{
	const char *from = *at;
	size_t length = 0;

	while (from < end)
	{
		const char *next = from;
		TlChar c = tl_utf8_next(&next);

		if (tl_is_ascii_letter(c))
			to[length++] = (char) (c | ('a' - 'A'));
		else if (tl_is_ascii_digit(c))
		{
			to[length++] = (char) c;
			*has_digit = true;
		}
		else if (c >= 0x80 && (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)))
			length = (size_t) (tl_utf8_put(to + length, c) - to);
		else if (c != '\'' && c != '`')
			break;
		from = next;
	}
	*at = from;
	return length;
}

/* Some words are listed with their dot. The letters have room for one. */
static const TlListedWord *
look_up(const TlNameMatcher *matcher, char *letters, size_t length, bool is_dotted)
{
	letters[length] = '.';

	const TlListedWord *listed =
		is_dotted ? tl_listed_word(matcher, (TlText){letters, length + 1}) : NULL;

	return listed != NULL ? listed : tl_listed_word(matcher, (TlText){letters, length});
}

typedef struct Cases
{
	size_t capitals;
	size_t small_letters;
} Cases;

static Cases
count_cases(TlText text)
{
	Cases cases = {0};

	for (const char *at = text.bytes; at < tl_text_end(text); at++)
	{
		cases.capitals += *at >= 'A' && *at <= 'Z';
		cases.small_letters += *at >= 'a' && *at <= 'z';
	}
	return cases;
}

/*
 * Two capitals are initials, but for a number and for the family name of "Wei LI". Those that spell
 * a title or a particle are initials only if the name has just one more capital, and so one more
 * word: "Clark MS", but not "Omar EL AMRANI".
 */
static bool
is_two_initials(Cases of_name, TlText written, const TlListedWord *listed)
{
	if (written.length != 2 || count_cases(written).capitals != 2 || of_name.small_letters == 0)
		return false;
	if (listed == NULL || listed->full_form.length > 0)
		return true;
	return (listed->role == TL_ROLE_TITLE || listed->role == TL_ROLE_PARTICLE) &&
		   of_name.capitals == written.length + 1;
}

/*
 * A small vowel with no dot is a word: Ortega y Gasset, but not Kim Yeon-a. So is a small letter
 * beside a slash: Ravi s/o Kumar.
 */
static bool
is_one_letter_particle(TlText written, char before, char after)
{
	if (written.length != 1 || count_cases(written).small_letters == 0)
		return false;
	return before == '/' || after == '/' ||
		   (is_vowel(written.bytes[0]) && before != '-' && after != '.');
}

/*
 * Notes which parts are written as one word: those with a hyphen between them, and initials with a
 * dot or nothing. The parts from `first` on are new, and `before` is the byte in front of them.
 */
static void
bind_parts(TlNameParts *parts, size_t first, char before)
{
	for (size_t at = TL_MAX(first, 1); at < parts->count; at++)
	{
		TlNamePart *part = &parts->items[at];
		bool are_initials = part[-1].role == TL_ROLE_INITIAL && part->role == TL_ROLE_INITIAL;

		if (before == '-' || (are_initials && (at > first || before == '.')))
			part[-1].bound_to = part->letters;
	}
}

/*
 * In Nguyen Van Minh and Kim Do Hyun, which have one syllable to a word, Van and Do are no
 * particles. Nor is a word a title or a particle if the name has nothing else.
 */
static void
settle_roles(TlNameParts *parts)
{
	TlNamePart *end = parts->items + parts->count;
	bool has_particle = false;
	bool has_more = false;
	bool is_syllabic = true;

	for (const TlNamePart *part = parts->items; part < end; part++)
	{
		has_particle |= part->role == TL_ROLE_PARTICLE || part->role == TL_ROLE_DOUBTFUL;
		has_more |= part->role == TL_ROLE_NAME || part->role == TL_ROLE_INITIAL;
	}
	if (has_more && !has_particle)
		return;
	for (const TlNamePart *part = parts->items; part < end; part++)
		is_syllabic &= part->role == TL_ROLE_TITLE || tl_count_syllables(part->letters) <= 1;
	for (TlNamePart *part = parts->items; part < end; part++)
	{
		bool is_particle = part->role == TL_ROLE_PARTICLE || part->role == TL_ROLE_DOUBTFUL;

		if (is_particle ? (is_syllabic && part->is_also_syllable) || !has_more
						: part->role == TL_ROLE_TITLE && !has_more && !has_particle)
			part->role = TL_ROLE_NAME;
	}
}

static void
mark_own_name(TlNameParts *parts)
{
	TlNamePart *first = parts->items;
	const TlNamePart *end = parts->items + parts->count;

	while (first < end && (first->role == TL_ROLE_TITLE || first->role == TL_ROLE_DOUBTFUL))
		first++;
	if (end - first > 2 && first->role == TL_ROLE_NAME)
		first->is_own_name = first[1].role == TL_ROLE_PARTICLE && first[1].means_child_of;
}

void
tl_cut_into_parts(const TlNameMatcher *matcher, TlText name, TlNameParts *parts, TlArena *scratch)
{
	const char *end = tl_text_end(name);
	char *letters = tl_alloc(scratch, name.length + 1);
	Cases cases = count_cases(name);

	parts->items = parts->usual;
	parts->count = 0;
	parts->capacity = TL_USUAL_PARTS;
	parts->arena = scratch;
	for (const char *at = name.bytes; at < end;)
	{
		bool has_digit = false;
		const char *start = at;
		TlText word = {letters, copy_word(&at, end, letters, &has_digit)};
		TlText written = tl_text_between(start, at);
		char before = (char) (start > name.bytes ? start[-1] : ' ');
		char after = (char) (at < end ? *at : ' ');
		bool is_dotted = at < end && tl_utf8_next(&at) == '.';

		if (word.length == 0)
			continue;

		const TlListedWord *listed = look_up(matcher, letters, word.length, is_dotted);
		size_t first = parts->count;

		letters += word.length;
		if (has_digit && listed == NULL)
			add_words_and_numbers(matcher, parts, word);
		else if (is_two_initials(cases, written, listed))
			add_joined_initials(parts, word);
		else if (cases.capitals > 0 && is_one_letter_particle(written, before, after))
			add_part(parts, TL_ROLE_PARTICLE, word);
		else
			add_word(parts, word, listed, is_dotted);
		bind_parts(parts, first, before);
	}
	settle_roles(parts);
	mark_own_name(parts);
}

/* Running the rules once on all parts is quicker than running them on each. */
bool
tl_encode_parts(TlNameParts *parts, TlNameRules *rules, TlError *error)
{
	TlNamePart *end = parts->items + parts->count;
	TlBuffer joined = {.arena = parts->arena};
	TlBuffer codes = {.arena = parts->arena};

	for (const TlNamePart *part = parts->items; part < end; part++)
	{
		tl_buffer_append(&joined, part->letters);
		tl_buffer_append_char(&joined, ',');
	}
	if (!tl_name_rules_run(rules, tl_buffer_text(&joined), &codes, error))
		return false;

	TlText rest = tl_buffer_text(&codes);

	for (TlNamePart *part = parts->items; part < end; part++)
	{
		const char *comma = memchr(rest.bytes, ',', rest.length);

		part->code = tl_text_between(rest.bytes, comma);
		rest = tl_text_between(comma + 1, tl_text_end(rest));
	}
	return true;
}
