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

TlTransform *
tl_get_rule_file(const char *name)
{
	static const char *last_name;
	static TlTransformMemo last;

	if (unlikely(name != last_name || last.epoch != tl_engine_epoch(engine)))
	{
		last.transform = tl_get_transform(TL_SOURCE_RULE_FILE, tl_text(name));
		last.epoch = tl_engine_epoch(engine);
		last_name = name;
	}
	return last.transform;
}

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

/* The way through the door of pg/text.h, which converts the value or objects to it. */
static pg_noinline text *
transform_through_door(TlTransform *transform, text *value)
{
	TlText utf8 = tl_to_utf8(tl_text_bytes(value));
	TlText result = tl_transform_utf8(transform, utf8);

	return result.bytes != utf8.bytes ? tl_from_utf8(result) : value;
}

text *
tl_transform_value(TlTransform *transform, text *value)
{
	if (unlikely(GetDatabaseEncoding() != PG_UTF8))
		return transform_through_door(transform, value);

	/* The result is written behind room for a header, so that it need not be copied. */
	TlBuffer out = {.arena = CurrentMemoryContext, .length = VARHDRSZ};
	TlError error;
	TlPath path = tl_transform_run_unchecked(transform, tl_text_bytes(value), &out, &error);

	if (path == TL_PATH_UNCHANGED)
		return value;
	if (unlikely(path == TL_PATH_ILL_FORMED))
		return transform_through_door(transform, value);
	if (unlikely(path == TL_PATH_FAILED))
		tl_raise(&error);
	SET_VARSIZE(out.bytes, out.length);
	return (text *) out.bytes;
}
