/* Works out one transition of a machine, by feeding a symbol through the stages of its passes. */
#ifndef TL_TRANSFORM_FUSE_FUSER_H
#define TL_TRANSFORM_FUSE_FUSER_H

#include "transform/fuse/stage.h"

typedef struct TlFuser
{
	TlTable *table;
	TlPass *pass;
	TlStream stream;
	bool has_stages;
	TlStage *stages;
	TlBuffer state;
	TlBuffer ahead;
	char input[TL_UTF8_MAX_BYTES];
} TlFuser;

/* Makes the table's TL_STATE_FIRST the start in the mode in which no stage remembers. */
TlFuser tl_fuser_create(TlArena *arena, TlPass *pass, TlTable *table);

void tl_fuser_save(TlSnapshot *snapshot, TlSaved pass, const TlFuser *fuser);

/*
 * The outcome is TL_DONE; TL_RESTART, with the start of another mode; TL_NEEDS_HISTORY, if too
 * little was shown of the text before the range; TL_CANNOT_FUSE; or TL_FULL, if a leaf is full.
 */
TlMove tl_fuser_step(TlFuser *fuser, TlJob *job, TlState state, TlSymbol symbol);

/* Whether the second start would take many more states than the first. */
bool tl_fuser_is_costlier(const TlFuser *fuser, TlState start, TlState other_start);

#endif
