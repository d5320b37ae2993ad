/*
 * Usage: transform_texts_test [FILE...]
 *
 * Any-Latin against ICU on random text that mixes scripts, and each transform on the inputs of
 * Unicode's own test file for it. Our own rule files, which ICU cannot run, are compared with the
 * interpreter. With arguments, each line of those files takes the place of the random text.
 */
#include <glob.h>

#include <unicode/ures.h>
#include <unicode/uscript.h>

#include "comparison.h"

#define CLDR_TESTS "/usr/share/unicode/cldr/common/testData/transforms/"
#define CLDR_LINES 40
#define MIXED_STRINGS 2500
#define LONG_TEXT_WORDS 3000

#define USUAL_ID "Any-Latin; Latin-ASCII"

static const struct
{
	TlSourceKind kind;
	const char *source;
} transforms[] = {{TL_SOURCE_ID, "Any-Latin"},
				  {TL_SOURCE_ID, USUAL_ID},
				  {TL_SOURCE_ID_FOR_ICU, USUAL_ID},
				  {TL_SOURCE_RULE_FILE, "romanize"},
				  {TL_SOURCE_RULE_FILE, "base"}};

/* The start of each script's letters, and how many to draw from. */
static const TlChar alphabets[][2] = {
	{0x20, 0x20},   {0x41, 0x3A},    {0xA0, 0x1A0},    {0x300, 0x50},    {0x386, 0x50},
	{0x400, 0x60},  {0x531, 0x56},   {0x5B0, 0x40},    {0x620, 0x50},    {0x710, 0x30},
	{0x780, 0x30},  {0x901, 0x70},   {0x981, 0x70},    {0xA01, 0x70},    {0xB82, 0x50},
	{0xD02, 0x70},  {0xD85, 0x50},   {0xE01, 0x5B},    {0xE81, 0x50},    {0x1000, 0x4A},
	{0x10D0, 0x28}, {0x1100, 0xC3},  {0x1200, 0x180},  {0x1401, 0x80},   {0x1780, 0x54},
	{0x1F00, 0xFF}, {0x2010, 0x30},  {0x3000, 0x40},   {0x3041, 0x5E},   {0x30A1, 0x5E},
	{0x3105, 0x28}, {0x3200, 0xC0},  {0x4E00, 0x5000}, {0xAC00, 0x2BA4}, {0xFB00, 0x100},
	{0xFF01, 0x9F}, {0x1F600, 0x40}, {0x20000, 0x800}};

static uint64_t seed = 1;

static void
append_word(TlBuffer *text, const TlChar alphabet[2])
{
	for (uint32_t length = 1 + random_below(&seed, 7); length > 0; length--)
		tl_buffer_append_char(text,
							  alphabet[0] + (TlChar) random_below(&seed, (size_t) alphabet[1]));
	if (random_below(&seed, 2) == 0)
		tl_buffer_append(text, tl_text(random_below(&seed, 3) == 0 ? ", 1" : " "));
}

/* Half of the strings keep to one script, as most real values do. */
static void
compare_mixed(Comparison *comparison, TlBuffer *text, uint32_t words)
{
	bool is_mixed = random_below(&seed, 2) == 0;
	uint32_t alphabet = random_below(&seed, TL_LENGTH(alphabets));

	for (text->length = 0; words > 0; words--)
		append_word(text,
					alphabets[is_mixed ? random_below(&seed, TL_LENGTH(alphabets)) : alphabet]);
	compare(comparison, tl_buffer_text(text));
}

/* These reach the code that works in pieces: a letter under many marks, and unbroken Thai. */
static void
compare_long_runs(const char *id, TlBuffer *text)
{
	static const char *const words[] = {"ขอน",     "แก่น", "กรุงเทพ", "มหานคร",
										"เชียงใหม่", "ๆ",   "ฯ",      "กขค"};
	static const TlChar marks[] = {0x301, 0x323, 0x334, 0x345, 0x344, 0xF73, 0x5B0, 0xFF9E};
	Comparison comparison = comparison_open(TL_SOURCE_ID, tl_text(id));

	for (size_t kinds = 1; kinds <= TL_LENGTH(marks); kinds++)
	{
		tl_buffer_assign(text, tl_text("ǖ"));
		for (int i = 0; i < 1500; i++)
			tl_buffer_append_char(text, marks[random_below(&seed, kinds)]);
		tl_buffer_append(text, tl_text("é"));
		compare(&comparison, tl_buffer_text(text));
	}
	text->length = 0;
	for (int i = 0; i < LONG_TEXT_WORDS; i++)
		tl_buffer_append(text, tl_text(words[random_below(&seed, TL_LENGTH(words))]));
	compare(&comparison, tl_buffer_text(text));
	CHECK(comparison.paths[TL_PATH_FAILED] == 0, "%s refused a long run", id);
	comparison_close(&comparison);
}

/* Each line up to its first tab. */
static size_t
compare_lines(Comparison *comparison, const char *path, size_t most)
{
	FILE *file = fopen(path, "r");
	char *line = NULL;
	size_t capacity = 0;
	size_t count = 0;

	CHECK(file != NULL, "cannot open %s", path);
	for (; count < most && getline(&line, &capacity, file) > 0; count++)
		compare(comparison, (TlText){line, strcspn(line, "\t\n")});
	free(line);
	(void) fclose(file);
	return count;
}

/* The files are named by language tag, and ICU's data has the id for each tag. */
static void
compare_cldr_inputs(void)
{
	UErrorCode opened = U_ZERO_ERROR;
	UResourceBundle *root = ures_openDirect("ICUDATA-translit", "root", &opened);
	UResourceBundle *table = ures_getByKey(root, "RuleBasedTransliteratorIDs", NULL, &opened);
	glob_t files;
	size_t compared = 0;

	CHECK(glob(CLDR_TESTS "*-t-*.txt", 0, NULL, &files) == 0, "install unicode-cldr-core");
	for (size_t i = 0; i < files.gl_pathc; i++)
	{
		char tag[128];
		char id[128];
		int32_t length = sizeof(id);
		UErrorCode status = opened;
		const char *name = files.gl_pathv[i] + strlen(CLDR_TESTS);

		(void) snprintf(tag, sizeof(tag), "%.*s", (int) strcspn(name, "."), name);

		UResourceBundle *entry = ures_getByKey(table, tag, NULL, &status);

		ures_getUTF8StringByKey(entry, "alias", id, &length, true, &status);
		ures_close(entry);

		Comparison comparison =
			comparison_open(TL_SOURCE_ID, tl_text(U_SUCCESS(status) ? id : USUAL_ID));

		compare_lines(&comparison, files.gl_pathv[i],
					  test_effort() > 1 ? SIZE_MAX : (size_t) CLDR_LINES);
		CHECK(comparison.paths[TL_PATH_FAILED] == 0, "an input of %s was refused", name);
		compared += U_SUCCESS(status);
		comparison_close(&comparison);
	}
	printf("%zu of %zu test files name a transform of ICU\n", compared, files.gl_pathc);
	CHECK(compared > files.gl_pathc / 2, "too few");
	globfree(&files);
	ures_close(table);
	ures_close(root);
}

static void
check_paths(const Comparison *comparison)
{
	const size_t *paths = comparison->paths;

	printf("%s: %zu unchanged, %zu fused, %zu staged, %zu by ICU\n", comparison->source.bytes,
		   paths[TL_PATH_UNCHANGED], paths[TL_PATH_FUSED], paths[TL_PATH_INTERPRETED],
		   paths[TL_PATH_ICU]);
	CHECK(paths[TL_PATH_FAILED] == 0, "values were refused");
	if (comparison->kind != TL_SOURCE_ID_FOR_ICU)
		CHECK(paths[TL_PATH_ICU] == 0 && paths[TL_PATH_FUSED] > 0, "it did not run compiled");
	else
		CHECK(paths[TL_PATH_FUSED] + paths[TL_PATH_INTERPRETED] <= paths[TL_PATH_ICU] / 200,
			  "more ran compiled than the long texts and the few in which ICU splits a character");
}

/* The halves of a surrogate pair come from two escapes, and meet only in a later pass. */
static void
compare_halves_that_meet(void)
{
	static const char *const ids[] = {"Hex-Any; [x] Remove; Any-Hex/Unicode",
									  "Hex-Any; [x] Remove; Any-Name",
									  "Hex-Any; [x] Remove; NFC; [:Cs:] Remove"};

	for (size_t i = 0; i < TL_LENGTH(ids); i++)
	{
		Comparison comparison = comparison_open(TL_SOURCE_ID, tl_text(ids[i]));

		compare(&comparison, tl_text("a\\uD83Dx\\uDE00b"));
		comparison_close(&comparison);
	}
}

int
main(int argc, char **argv)
{
	static const char *const piecewise_ids[] = {"NFC", "NFD", "NFKC", "FCD", "FCC", "Any-Latin"};
	TlBuffer text = {.arena = tl_arena_create(NULL, "test")};

	for (size_t i = 0; i < TL_LENGTH(transforms); i++)
	{
		Comparison comparison = comparison_open(transforms[i].kind, tl_text(transforms[i].source));

		for (int file = 1; file < argc; file++)
			compare_lines(&comparison, argv[file], SIZE_MAX);
		for (size_t n = 0; argc == 1 && n < MIXED_STRINGS * test_effort(); n++)
			compare_mixed(&comparison, &text, n % MIXED_STRINGS == 0 ? LONG_TEXT_WORDS : 1 + n % 6);
		check_paths(&comparison);
		comparison_close(&comparison);
	}
	for (size_t i = 0; argc == 1 && i < TL_LENGTH(piecewise_ids); i++)
		compare_long_runs(piecewise_ids[i], &text);
	if (argc == 1)
		compare_cldr_inputs();
	compare_halves_that_meet();
	tl_arena_destroy(text.arena);
	return 0;
}
