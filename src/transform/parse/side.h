/* One side of a rule, before it is known whether it is the input, the output or a variable. */
#ifndef TL_TRANSFORM_PARSE_SIDE_H
#define TL_TRANSFORM_PARSE_SIDE_H

#include "transform/parse/id.h"

#define TL_NO_MARK (-1)

/* An &Function(...) whose transform is still to be looked up. */
typedef struct TlCall
{
	TlStep step;
	TlGroup *group;
} TlCall;

typedef TL_ARRAY(TlCall) TlCallList;

typedef struct TlSide
{
	TL_ARRAY(TlElement) elements;
	int32_t key_start; /* where { } and | stand among the elements, or TL_NO_MARK */
	int32_t key_end;
	int32_t cursor;
	int32_t cursor_shift; /* the number of @, negative after the | */
	int segment_count;
	int ante_segment_count;
	bool at_start;
	bool at_end;
} TlSide;

/* Reads up to an operator, a semicolon or the end. The side's array is reused. */
bool tl_parse_side(TlScanner *scanner, TlSide *side, TlCallList *calls, bool is_variable);

#endif
