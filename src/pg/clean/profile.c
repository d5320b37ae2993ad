/* text_profile(). It asks the cleaners' own code, so it reports what they would change. */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"

#include "clean/diagnosis.h"
#include "clean/flaws.h"
#include "clean/scripts.h"
#include "pg/clean/cleaners.h"
#include "pg/encoding/database.h"
#include "pg/errors.h"
#include "pg/table_scan.h"
#include "pg/text.h"
#include "pg/text_walker.h"
#include "pg/upgrade/guard.h"
#include "transform/model/script.h"

PG_FUNCTION_INFO_V1(tl_text_profile);

/* In the order of the result. There is a finding for each TlCommonPage, and each UScriptCode. */
enum
{
	MOJIBAKE,
	FIRST_PAGE,
	REPLACEMENT = FIRST_PAGE + TL_PAGE_COUNT,
	CONTROL,
	INVISIBLE,
	WHITE_SPACE,
	NOT_NFC,
	MIXED_SCRIPTS,
	UNREADABLE_JSON,
	FIRST_SCRIPT
};

static const struct
{
	const char *name;
	unsigned flaw; /* 0 if it takes more than tl_survey() to tell */
} findings[FIRST_SCRIPT] = {
	[MOJIBAKE] = {"mojibake", 0},
	[REPLACEMENT] = {"replacement character", TL_FLAW_REPLACEMENT},
	[CONTROL] = {"control character", TL_FLAW_CONTROL},
	[INVISIBLE] = {"invisible character", TL_FLAW_INVISIBLE},
	[WHITE_SPACE] = {"odd white space", TL_FLAW_WHITE_SPACE},
	[NOT_NFC] = {"not NFC", 0},
	[MIXED_SCRIPTS] = {"mixed scripts in a word", 0},
	[UNREADABLE_JSON] = {"unreadable JSON", 0},
};

typedef struct Tally
{
	int64 rows;
	int64 last_row; /* so that a row counts once, however many strings it has */
	Datum example;
} Tally;

typedef struct ColumnProfile
{
	NameData name;
	TlTextWalker walker;
	TlShape *shape;
	int64 row;
	text *string; /* the one that is being examined */
	Tally *tallies;
	TlDiagnosis diagnosis;
} ColumnProfile;

static int
finding_count(void)
{
	return FIRST_SCRIPT + (int) tl_script_count();
}

static void
note(ColumnProfile *column, int finding)
{
	Tally *tally = &column->tallies[finding];

	if (tally->last_row == column->row)
		return;
	tally->last_row = column->row;
	if (tally->rows++ == 0)
		tally->example = PointerGetDatum(
			tl_copy(column->walker.context, column->string, VARSIZE_ANY(column->string)));
}

static void
note_script(void *column, UScriptCode script)
{
	note(column, FIRST_SCRIPT + (int) script);
}

static text *
examine_string(void *state, text *string, Oid collation pg_attribute_unused())
{
	ColumnProfile *column = state;
	TlText utf8 = tl_to_utf8(tl_text_bytes(string));
	TlSurvey survey = tl_survey(utf8);
	unsigned flaws = survey.flaws;

	column->string = string;
	if (flaws & TL_FLAW_MAY_BE_MOJIBAKE && tl_without_mojibake(utf8).bytes != utf8.bytes)
		note(column, MOJIBAKE);
	for (TlPageSet pages = tl_diagnose(&column->diagnosis, utf8, flaws, CurrentMemoryContext);
		 pages != 0; pages &= pages - 1)
		note(column, FIRST_PAGE + (int) tl_likeliest_page(pages));
	for (int finding = REPLACEMENT; flaws != 0 && finding < FIRST_SCRIPT; finding++)
		if (flaws & findings[finding].flaw)
			note(column, finding);
	if (!tl_text_equal(tl_in_nfc(utf8), utf8))
		note(column, NOT_NFC);
	if (survey.script == USCRIPT_INVALID_CODE)
	{
		if (tl_find_scripts(utf8, note_script, column))
			note(column, MIXED_SCRIPTS);
	}
	else if (survey.script != TL_NO_SCRIPT)
		note_script(column, survey.script);
	return string;
}

static bool
examine_json_escapes(void *state, TlText literal, const TlText *utf8)
{
	ColumnProfile *column = state;

	if (utf8 != NULL && tl_database_can_hold(*utf8))
		return true;
	column->string = cstring_to_text_with_len(literal.bytes, (int) literal.length);
	note(column, UNREADABLE_JSON);
	return false;
}

static void *
start_column(const FormData_pg_attribute *attribute, void *argument pg_attribute_unused())
{
	ColumnProfile *column = palloc(sizeof(*column));

	*column = (ColumnProfile){.name = attribute->attname,
							  .walker = {.map = examine_string,
										 .is_readable_json = examine_json_escapes,
										 .state = column,
										 .context = CurrentMemoryContext}};
	column->shape = tl_shape_of(&column->walker, attribute->atttypid, -1, InvalidOid);
	if (column->shape == NULL)
		return NULL;
	column->tallies = palloc0(finding_count() * sizeof(Tally));
	return column;
}

static void
examine_value(void *state, Datum value)
{
	ColumnProfile *column = state;
	bool is_null = false;

	column->row++;
	tl_walk_text(&column->walker, column->shape, &value, &is_null);
}

/* NULL if it is not to be reported. Of the pages that explain some rows, only the best is. */
static const char *
finding_name(const ColumnProfile *column, int finding)
{
	if (column->tallies[finding].rows == 0)
		return NULL;
	if (finding >= FIRST_SCRIPT)
		return psprintf("script: %s", uscript_getName((UScriptCode) (finding - FIRST_SCRIPT)));
	if (finding < FIRST_PAGE || finding >= FIRST_PAGE + TL_PAGE_COUNT)
		return findings[finding].name;

	TlCommonPage page = (TlCommonPage) (finding - FIRST_PAGE);

	return tl_diagnosed_pages(&column->diagnosis) & 1U << page
			   ? psprintf("read as: %s", tl_common_page_name(page))
			   : NULL;
}

Datum
tl_text_profile(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlTableScan scan = {.start_column = start_column, .visit = examine_value};
	ListCell *cell;
	TlError error;

	tl_check_version(TL_FAMILY_CLEANING);
	if (!tl_load_pages(&error))
		tl_raise(&error);
	tl_scan_table(PG_GETARG_OID(0), &scan);
	InitMaterializedSRF(fcinfo, 0);
	foreach (cell, scan.columns)
	{
		ColumnProfile *column = lfirst(cell);

		for (int finding = 0; finding < finding_count(); finding++)
		{
			const Tally *tally = &column->tallies[finding];
			const char *name = finding_name(column, finding);

			if (name == NULL)
				continue;

			Datum values[] = {NameGetDatum(&column->name), CStringGetTextDatum(name),
							  Int64GetDatum(tally->rows), tally->example};
			bool nulls[lengthof(values)] = {false};

			tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
		}
	}
	return (Datum) 0;
}
