/* The types that engine.h keeps opaque, for engine.c and value.c. */
#ifndef TL_TRANSFORM_INTERNAL_H
#define TL_TRANSFORM_INTERNAL_H

#include "base/intern.h"
#include "transform/fuse/cache.h"
#include "transform/model/pass.h"
#include "transform/source.h"

/* The cached transforms of one kind, numbered as their sources are. */
typedef struct TlTransformIndex
{
	TlInterner sources;
	TL_ARRAY(TlTransform *) transforms;
} TlTransformIndex;

struct TlEngine
{
	TlArena *arena;
	TlRegistry *registry;
	TlMachineCache machines;
	bool is_fusing;

	TlArena *cache; /* of this epoch */
	uint64_t epoch;
	TlTransformIndex indexes[TL_SOURCE_KINDS];
	size_t cached_bytes;
	size_t largest_bytes;
};

typedef enum TlAsciiVerdict
{
	TL_ASCII_UNEXAMINED,
	TL_ASCII_KEPT,
	TL_ASCII_MAY_CHANGE
} TlAsciiVerdict;

struct TlTransform
{
	TlEngine *engine;
	TlArena *arena;
	TlSourceKind kind;
	TlText source;
	TlPass *compiled;
	TlPass *for_icu; /* only for TL_SOURCE_ID_FOR_ICU */
	TlAsciiVerdict ascii;
};

/* Writes the name into the buffer. No entry of the registry has such a name. */
TlText tl_name_in_snapshot(const TlTransform *transform, TlBuffer *name);

#endif
