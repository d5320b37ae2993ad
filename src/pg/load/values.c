#include "postgres.h"

#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "miscadmin.h"
#include "utils/json.h"
#include "utils/lsyscache.h"
#include "utils/pg_locale.h"

#include "pg/load/datums.h"
#include "pg/load/values.h"
#include "pg/text.h"

static TlCsvKind
kind_of(Oid type)
{
	switch (type)
	{
		case DATEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return TL_CSV_DATE;
		case INT2OID:
		case INT4OID:
		case INT8OID:
			return TL_CSV_INTEGER;
		case NUMERICOID:
		case FLOAT4OID:
		case FLOAT8OID:
			return TL_CSV_NUMBER;
		case MONEYOID:
			return TL_CSV_MONEY;
		case INTERVALOID:
			return TL_CSV_INTERVAL;
		case TIMEOID:
		case TIMETZOID:
			return TL_CSV_TIME;
		case BOOLOID:
			return TL_CSV_BOOLEAN;
		default:
			return TL_CSV_NO_CONVENTION;
	}
}

/*
 * DateStyle speaks of a file only if someone set it for this work. What a client sends when it
 * connects does not count: JDBC sends "ISO" for every user, which keeps the server's order.
 */
static unsigned
order_of_date_style(void)
{
	MemoryContext caller = CurrentMemoryContext;

	SPI_connect();

	int result = SPI_execute(
		"SELECT FROM pg_catalog.pg_settings WHERE name OPERATOR(pg_catalog.=) 'DateStyle' "
		"AND source OPERATOR(pg_catalog.=) ANY ('{session,user,database,database user}')",
		true, 0);
	bool is_set = result == SPI_OK_SELECT && SPI_processed > 0;

	SPI_finish();
	MemoryContextSwitchTo(caller);
	if (!is_set)
		return 0;
	return DateOrder == DATEORDER_DMY   ? TL_CSV_DMY
		   : DateOrder == DATEORDER_MDY ? TL_CSV_MDY
										: TL_CSV_YMD;
}

void
tl_load_prepare_values(TlLoad *load)
{
	TlCsvKind *kinds = palloc0(load->field_count * sizeof(TlCsvKind));
	bool has_conventions = false;

	for (size_t i = 0; i < load->field_count; i++)
	{
		TlLoadField *field = &load->fields[i];
		Oid input;
		char category;
		bool is_preferred;

		if (field->column == NULL)
			continue;
		getTypeInputInfo(field->column->atttypid, &input, &field->input_parameter);
		fmgr_info(input, &field->input);
		field->base_type = getBaseType(field->column->atttypid);
		get_type_category_preferred(field->base_type, &category, &is_preferred);
		field->is_string = category == TYPCATEGORY_STRING;
		kinds[i] = kind_of(field->base_type);
		field->has_convention = kinds[i] != TL_CSV_NO_CONVENTION;
		field->needs_text = !tl_load_makes_datums(field->column);
		has_conventions |= field->has_convention;
	}
	if (!has_conventions)
		return;

	TlCsvSurvey survey = {
		.format = &load->options.format,
		.layout = &load->layout,
		.rows = tl_csv_open_rows(load->context, tl_csv_open(load->context, &load->input.csv),
								 &load->options.format, &load->layout, &load->known_names),
		.kinds = kinds,
		.field_count = load->field_count,
		.preferred_order = order_of_date_style};

	load->conventions = tl_csv_open_conventions(load->context, &survey);
	load->cells = tl_csv_open_cells(load->context, &survey, load->conventions);
}

/*
 * The type money has the decimal mark and the currency of lc_monetary. Its input function gets the
 * file's currency too, and refuses any other.
 */
static TlText
for_money(const TlCsvValue *value)
{
	const char *mark = PGLC_localeconv()->mon_decimal_point;
	TlBuffer text = {.arena = CurrentMemoryContext};

	for (size_t i = 0; i < value->text.length; i++)
		tl_buffer_append(&text, value->text.bytes[i] == '.' && strlen(mark) == 1
									? tl_text(mark)
									: (TlText){&value->text.bytes[i], 1});
	if (value->currency.length > 0)
		tl_buffer_append(&text, value->currency);
	return tl_buffer_text(&text);
}

static inline Datum
read_value(TlLoad *load, size_t index, TlText string)
{
	TlLoadField *field = &load->fields[index];

	if (field->has_convention && string.bytes != NULL)
	{
		TlCsvValue value;
		TlError error;
		Datum datum;

		value.needs_text = field->needs_text;

		TlCsvVerdict verdict = tl_csv_read_value(load->cells, index, string, &value, &error);

		if (verdict != TL_CSV_GOOD)
		{
			/* The message names a line of its own, which need not be this one. */
			load->is_refused = verdict == TL_CSV_REFUSED;
			if (load->is_refused)
				load->current = NULL;
			tl_load_raise(&load->input, NULL, &error);
		}
		if (value.form == TL_CSV_AS_MOMENT)
			return tl_load_moment(field->column, value.day, value.time);
		if (value.form == TL_CSV_AS_AMOUNT &&
			tl_load_amount(field->column, value.units, value.places, &datum))
			return datum;
		string = field->base_type == MONEYOID ? for_money(&value) : value.text;
	}

	if (load->converts && string.bytes != NULL)
		string = tl_in_server_encoding(string);
	return InputFunctionCall(&field->input, unconstify(char *, string.bytes),
							 field->input_parameter, field->column->atttypmod);
}

static __attribute__((noreturn)) void
raise_extra_column(TlLoad *load, size_t number)
{
	load->is_refused = true;
	ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
			errmsg("field %zu has a value but no name in the header", number),
			errhint("To leave it out, pass %s. To load it, pass " TL_CSV_OPTION(
						"\"columns\": {\"column_%zu\": \"its column\"}") ".",
					TL_CSV_OPTION("\"extra_columns\": \"ignore\""), number));
}

void
tl_load_read_values(TlLoad *load, const TlCsvRecord *record, TlLoadRow *row)
{
	const TlCsvFormat *format = &load->options.format;
	TupleTableSlot *slot = row->slot;

	if (record->filled_count > load->field_count && !format->ignores_extra_columns)
		raise_extra_column(load, record->filled_count);
	memset(slot->tts_isnull, true, load->description->natts * sizeof(bool));
	for (size_t i = 0; i < load->field_count; i++)
	{
		const TlLoadField *field = &load->fields[i];
		TlText value = field->is_string ? tl_csv_field(format, record, i)
										: tl_csv_typed_field(format, record, i);

		row->column = field->column != NULL ? NameStr(field->column->attname) : NULL;
		row->value = field->is_string ? NULL : value.bytes;
		if (field->must_be_empty && value.bytes != NULL)
			raise_extra_column(load, i + 1);
		if (field->column == NULL)
			continue;
		slot->tts_values[field->column->attnum - 1] = read_value(load, i, value);
		slot->tts_isnull[field->column->attnum - 1] = value.bytes == NULL;
	}
	row->column = NULL;
	ExecStoreVirtualTuple(slot);
}

void
tl_load_hint_at_nulls(const TlLoadRow *row, ErrorData *error)
{
	static const char *const markers[] = {
		"\\N",    "N/A",        "NA",         "n.a.",       "#N/A",     "NULL",
		"(null)", "None",       "nil",        "NaN",        "NaT",      "-",
		"--",     "?",          ".",          "#DIV/0!",    "#VALUE!",  "#REF!",
		"#NUM!",  "0000-00-00", "00.00.0000", "00/00/0000", "00000000", "0000-00-00 00:00:00"};

	if (row->column == NULL || row->value == NULL)
		return;

	TlText value = tl_csv_trimmed(tl_text(row->value));

	for (size_t i = 0; i < lengthof(markers); i++)
		if (strlen(markers[i]) == value.length &&
			pg_strncasecmp(markers[i], value.bytes, value.length) == 0)
		{
			StringInfo json = makeStringInfo();

			escape_json(json, pnstrdup(value.bytes, value.length));
			error->hint = psprintf("If it means NULL, pass " TL_CSV_OPTION("\"nulls\": [%s]") ".",
								   json->data);
		}
}
