/* What is wrong with the characters of a text. Finding and removing share these definitions. */
#ifndef TL_CLEAN_FLAWS_H
#define TL_CLEAN_FLAWS_H

#include <unicode/uscript.h>

#include "base/buffer.h"

enum
{
	TL_FLAW_REPLACEMENT = 1 << 0,
	TL_FLAW_CONTROL = 1 << 1,
	TL_FLAW_INVISIBLE = 1 << 2,
	TL_FLAW_WHITE_SPACE = 1 << 3, /* any but single spaces between other characters */
	TL_FLAW_MAY_BE_MOJIBAKE = 1 << 4,

	TL_REMOVABLE_FLAWS = TL_FLAW_CONTROL | TL_FLAW_INVISIBLE | TL_FLAW_WHITE_SPACE
};

typedef struct TlSurvey
{
	unsigned flaws;
	UScriptCode script; /* USCRIPT_COMMON for none, USCRIPT_INVALID_CODE if there may be several */
} TlSurvey;

TlSurvey tl_survey(TlText text);

/* Appends the text without its removable flaws. */
void tl_remove_flaws(TlText text, TlBuffer *out);

#endif
