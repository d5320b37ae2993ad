/* The backend's engine, and its transforms applied to text values. All functions raise. */
#ifndef TL_PG_TRANSLIT_TRANSFORMS_H
#define TL_PG_TRANSLIT_TRANSFORMS_H

#include "fmgr.h"

#include "transform/engine.h"

/* What a call site used last. Starts zeroed. */
typedef struct TlTransformMemo
{
	TlTransform *transform;
	uint64 epoch;
	TlSourceKind kind;
	bool is_constant;
} TlTransformMemo;

/* Defines translit.engine. */
void tl_define_engine_setting(void);

TlEngine *tl_engine(void);

/* Valid until another transform is opened. For an id, translit.engine decides who runs it. */
TlTransform *tl_get_transform(TlSourceKind kind, TlText source);

/* A file of src/rules, valid for good. The name must never change. */
TlTransform *tl_get_rule_file(const char *name);

/* As tl_get_transform(), for the id or the rules in a function's second argument. */
TlTransform *tl_transform_argument(FunctionCallInfo fcinfo, TlSourceKind kind,
								   TlTransformMemo *memo);

/* Both return their argument if the transform cannot have changed it. */
TlText tl_transform_utf8(TlTransform *transform, TlText utf8);
text *tl_transform_value(TlTransform *transform, text *value);

static inline TlText
tl_run_rule_file(const char *name, TlText utf8)
{
	return tl_transform_utf8(tl_get_rule_file(name), utf8);
}

#endif
