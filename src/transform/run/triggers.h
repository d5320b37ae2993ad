/* What can be told of a transform from the characters that its rules and filters name. */
#ifndef TL_TRANSFORM_RUN_TRIGGERS_H
#define TL_TRANSFORM_RUN_TRIGGERS_H

#include "transform/model/pass.h"

typedef struct TlTriggers
{
	/* Every match of a rule holds one of these, and every run of a filter. */
	TlSet needed;

	/* No match holds any other character, not even as context. */
	TlSet named;
} TlTriggers;

/*
 * True if, on a text that has no needed character, the transform does just what NFC does, or
 * nothing at all.
 */
bool tl_find_triggers(TlJob *job, TlArena *arena, TlPass *root, TlTriggers *triggers);

#endif
