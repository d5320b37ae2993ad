/* What a transform is opened from, and how it was run. The interface and the insides need both. */
#ifndef TL_TRANSFORM_SOURCE_H
#define TL_TRANSFORM_SOURCE_H

typedef struct TlEngine TlEngine;
typedef struct TlTransform TlTransform;

typedef enum TlSourceKind
{
	TL_SOURCE_ID,
	TL_SOURCE_ID_FOR_ICU, /* ICU runs it; the result is the same */
	TL_SOURCE_RULES,

	/* The name of one in src/rules. The kinds before it are those that a cache may evict. */
	TL_SOURCE_RULE_FILE,
	TL_SOURCE_KINDS
} TlSourceKind;

/* How a value was transformed, from the fastest way to the slowest. */
typedef enum TlPath
{
	TL_PATH_FAILED,
	TL_PATH_ILL_FORMED,  /* not at all, and with no TlError: the bytes are not UTF-8 */
	TL_PATH_UNCHANGED,   /* nothing was appended: the text is its own result */
	TL_PATH_FUSED,       /* by one machine */
	TL_PATH_INTERPRETED, /* by the interpreter, with machines for the parts */
	TL_PATH_ICU
} TlPath;

#endif
