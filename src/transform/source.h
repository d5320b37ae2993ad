/* What an engine opens a transform from. The interface and the insides both need these. */
#ifndef TL_TRANSFORM_SOURCE_H
#define TL_TRANSFORM_SOURCE_H

typedef struct TlEngine TlEngine;
typedef struct TlTransform TlTransform;

typedef enum TlSourceKind
{
	TL_SOURCE_ID,
	TL_SOURCE_ID_FOR_ICU, /* ICU runs it; the result is the same */
	TL_SOURCE_RULES,
	TL_SOURCE_RULE_FILE, /* the name of one in src/rules */
	TL_SOURCE_KINDS
} TlSourceKind;

#endif
