/* Undoing the damage to UTF-8 that was misread, when no one says through which code page. */
#ifndef TL_CLEAN_MOJIBAKE_H
#define TL_CLEAN_MOJIBAKE_H

#include "clean/attempt.h"

/* The result is the text itself if there is nothing to mend. Fails only if ICU lacks a page. */
bool tl_fix_mojibake(TlText text, TlArena *arena, TlText *mended, TlError *error);

/* Which of the common pages explain a text best. */
typedef struct TlVerdict
{
	TlPageSet pages;   /* empty if none has a sequence */
	bool is_ambiguous; /* they give different letters, and none is to be preferred */
	TlAttempt attempt; /* of the likeliest of them */
	TlBuffer mended;
} TlVerdict;

/* Needs tl_load_pages(). */
TlVerdict tl_judge_pages(TlText text, TlSuspects suspects, TlArena *arena);

#endif
