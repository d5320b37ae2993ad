/* Transform ids:  [filter]; [filter] Source-Target/Variant (Inverse); ... */
#ifndef TL_TRANSFORM_PARSE_ID_H
#define TL_TRANSFORM_PARSE_ID_H

#include "transform/model/name.h"
#include "transform/parse/scanner.h"

typedef struct TlFilter
{
	const TlSet *set; /* NULL for no filter */
	TlText text;
} TlFilter;

typedef struct TlStep
{
	TlFilter filter;
	TlName name;         /* with an empty target, the step does nothing: "(Lower)" */
	bool is_only_filter; /* "[a-z]", or "([a-z])" for the other direction */
} TlStep;

typedef struct TlStepList
{
	TlFilter filter; /* written on its own, before the first step */
	TL_ARRAY(TlStep) steps;
	bool has_leading_filter; /* if the first step has one, ICU applies it to the whole list */
} TlStepList;

/* Compares without regard to the case of ASCII letters, as ids are. */
bool tl_name_is(TlText name, const char *expected);

/* Takes apart an id of the registry, which is always Source-Target or Source-Target/Variant. */
TlName tl_split_id(const char *id);

/* [filter] Source-Target/Variant, where all but one name is optional. */
bool tl_parse_filtered_name(TlScanner *scanner, TlStep *step);

/* What stands between two semicolons, for the given direction. */
bool tl_parse_step(TlScanner *scanner, bool reverse, TlStep *step);

/* The whole source, forward. */
bool tl_parse_id(TlScanner *scanner, TlStepList *list);

#endif
