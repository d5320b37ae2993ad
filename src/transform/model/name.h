/* The name of a transform: Source-Target/Variant. */
#ifndef TL_TRANSFORM_MODEL_NAME_H
#define TL_TRANSFORM_MODEL_NAME_H

#include "base/utf8.h"

typedef struct TlName
{
	TlText source; /* "Any" if none was written */
	TlText target;
	TlText variant;
} TlName;

#endif
