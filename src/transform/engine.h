/* The insides of the types of transform.h. */
#ifndef TL_ENGINE_H
#define TL_ENGINE_H

#include "base/intern.h"
#include "transform/fuse/machine_pool.h"
#include "transform/model/pass.h"
#include "transform/transform.h"

typedef struct TlShelf
{
	TlInterner sources;
	TL_ARRAY(TlTransform *) transforms;
} TlShelf;

struct TlEngine
{
	TlArena *arena;
	TlRegistry *registry;
	TlMachinePool machines;
	bool is_fusing;

	TlArena *cache; /* of this epoch */
	uint64_t epoch;
	TlShelf shelves[TL_SOURCE_KINDS];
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
	TlPass *compiled; /* NULL if ICU's rule data could not be read */
	TlPass *for_icu;  /* NULL until needed */
	TlAsciiVerdict ascii;

	/* What one machine runs over a whole text, by the script of its first letter. */
	TlPass **by_script;
	uint64_t by_script_epoch; /* of the machine pool, which holds them */
};

/* Compiles transform->for_icu. */
bool tl_transform_hand_over(TlTransform *transform, TlArena *scratch, TlError *error);

#endif
