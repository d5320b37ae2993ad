#include "postgres.h"

#include "mb/pg_wchar.h"
#include "utils/guc.h"
#include "utils/memutils.h"

#include "pg/call.h"
#include "pg/errors.h"
#include "pg/text.h"
#include "pg/translit/snapshot.h"
#include "pg/translit/transforms.h"

enum
{
	ENGINE_COMPILED,
	ENGINE_ICU
};

static int engine_setting = ENGINE_COMPILED;
static TlEngine *engine;

void
tl_define_engine_setting(void)
{
	static const struct config_enum_entry choices[] = {
		{"compiled", ENGINE_COMPILED, false}, {"icu", ENGINE_ICU, false}, {NULL, 0, false}};

	DefineCustomEnumVariable("translit.engine", "Selects what runs transform ids.",
							 "The results are the same; icu is for checking that they are.",
							 &engine_setting, ENGINE_COMPILED, choices, PGC_USERSET, 0, NULL, NULL,
							 NULL);
}

TlEngine *
tl_engine(void)
{
	if (unlikely(engine == NULL))
		engine = tl_engine_resume(TopMemoryContext, CurrentMemoryContext, tl_built_snapshot());
	return engine;
}

static TlSourceKind
effective_kind(TlSourceKind kind)
{
	return kind == TL_SOURCE_ID && engine_setting == ENGINE_ICU ? TL_SOURCE_ID_FOR_ICU : kind;
}

TlTransform *
tl_get_transform(TlSourceKind kind, TlText source)
{
	TlError error;
	TlTransform *transform =
		tl_transform_open(tl_engine(), effective_kind(kind), source, CurrentMemoryContext, &error);

	if (transform == NULL)
		tl_raise(&error);
	return transform;
}

/* Nearly every call names the same file as the one before, and then needs no lookup. */
TlTransform *
tl_get_rule_file(const char *name)
{
	static const char *last_name;
	static TlTransform *last;

	if (unlikely(name != last_name))
	{
		last = tl_get_transform(TL_SOURCE_RULE_FILE, tl_text(name));
		last_name = name;
	}
	return last;
}

/* The memo is good until the cache of transforms is emptied, or translit.engine is set anew. */
TlTransform *
tl_transform_argument(FunctionCallInfo fcinfo, TlSourceKind kind, TlTransformMemo *memo)
{
	bool is_valid = memo->transform != NULL && memo->epoch == tl_engine_epoch(engine) &&
					memo->kind == effective_kind(kind);

	if (likely(is_valid && memo->is_constant))
		return memo->transform;

	TlText source = tl_datum_to_utf8(PG_GETARG_DATUM(1));

	if (!is_valid || !tl_text_equal(source, tl_transform_source(memo->transform)))
	{
		memo->transform = tl_get_transform(kind, source);
		memo->epoch = tl_engine_epoch(engine);
		memo->kind = effective_kind(kind);
		memo->is_constant = tl_arguments_are_constant(fcinfo, 1);
	}
	return memo->transform;
}

TlText
tl_transform_utf8(TlTransform *transform, TlText utf8)
{
	TlBuffer out = {.arena = CurrentMemoryContext};
	TlError error;
	TlPath path = tl_transform_run(transform, utf8, &out, &error);

	if (unlikely(path == TL_PATH_FAILED))
		tl_raise(&error);
	return path != TL_PATH_UNCHANGED ? tl_buffer_text(&out) : utf8;
}

/*
 * For a database that is not in UTF-8, whose text must be converted, and for ill-formed text, on
 * which tl_to_utf8() raises the usual error.
 */
static pg_noinline text *
convert_and_transform(TlTransform *transform, text *value)
{
	TlText utf8 = tl_to_utf8(tl_text_bytes(value));
	TlText result = tl_transform_utf8(transform, utf8);

	return result.bytes != utf8.bytes ? tl_from_utf8(result) : value;
}

text *
tl_transform_value(TlTransform *transform, text *value)
{
	if (unlikely(GetDatabaseEncoding() != PG_UTF8))
		return convert_and_transform(transform, value);

	/* The result is written behind room for a header, so that it need not be copied. */
	TlBuffer out = {.arena = CurrentMemoryContext, .length = VARHDRSZ};
	TlError error;
	TlPath path = tl_transform_run_unchecked(transform, tl_text_bytes(value), &out, &error);

	if (path == TL_PATH_UNCHANGED)
		return value;
	if (unlikely(path == TL_PATH_ILL_FORMED))
		return convert_and_transform(transform, value);
	if (unlikely(path == TL_PATH_FAILED))
		tl_raise(&error);
	SET_VARSIZE(out.bytes, out.length);
	return (text *) out.bytes;
}
