/* text_profile(). It asks the cleaners' own code, so it reports what they would change. */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"

#include "clean/flaws.h"
#include "clean/scripts.h"
#include "pg/clean/cleaners.h"
#include "pg/table_scan.h"
#include "pg/text.h"
#include "pg/text_walker.h"
#include "pg/upgrade/guard.h"
#include "transform/model/script.h"

PG_FUNCTION_INFO_V1(tl_text_profile);

/* In the order of the result. The findings from FIRST_SCRIPT on are one for each UScriptCode. */
enum
{
	MOJIBAKE,
	REPLACEMENT,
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
	for (int finding = 0; flaws != 0 && finding < FIRST_SCRIPT; finding++)
		if (flaws & findings[finding].flaw)
			note(column, finding);
	if (flaws & TL_FLAW_MAY_NOT_BE_NFC && !tl_text_equal(tl_in_nfc(utf8), utf8))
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

static void
note_unreadable_json(void *state, text *literal)
{
	ColumnProfile *column = state;

	column->string = literal;
	note(column, UNREADABLE_JSON);
}

static void *
start_column(const FormData_pg_attribute *attribute, void *argument pg_attribute_unused())
{
	ColumnProfile *column = palloc(sizeof(*column));

	*column = (ColumnProfile){.name = attribute->attname,
							  .walker = {.map = examine_string,
										 .unreadable_json = note_unreadable_json,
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

static const char *
finding_name(int finding)
{
	return finding < FIRST_SCRIPT
			   ? findings[finding].name
			   : psprintf("script: %s", uscript_getName((UScriptCode) (finding - FIRST_SCRIPT)));
}

Datum
tl_text_profile(PG_FUNCTION_ARGS)
{
	const ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	TlTableScan scan = {.start_column = start_column, .visit = examine_value};
	ListCell *cell;

	tl_check_version(TL_FAMILY_CLEANING);
	tl_scan_table(PG_GETARG_OID(0), &scan);
	InitMaterializedSRF(fcinfo, 0);
	foreach (cell, scan.columns)
	{
		ColumnProfile *column = lfirst(cell);

		for (int finding = 0; finding < finding_count(); finding++)
		{
			const Tally *tally = &column->tallies[finding];

			if (tally->rows == 0)
				continue;

			Datum values[] = {NameGetDatum(&column->name),
							  CStringGetTextDatum(finding_name(finding)),
							  Int64GetDatum(tally->rows), tally->example};
			bool nulls[lengthof(values)] = {false};

			tuplestore_putvalues(result->setResult, result->setDesc, values, nulls);
		}
	}
	return (Datum) 0;
}
