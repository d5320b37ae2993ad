/* Replacing the strings inside a value of any type, and nothing else of it. */
#ifndef TL_PG_TEXT_WALKER_H
#define TL_PG_TEXT_WALKER_H

#include "nodes/pg_list.h"

#include "base/utf8.h"

/* Returns what takes the place of a string, which may be that string, or NULL. */
typedef text *(*TlStringMapper)(void *state, text *string, Oid collation);

/* The caller fills in all but the last field. */
typedef struct TlTextWalker
{
	TlStringMapper map;
	bool (*is_readable_json)(void *state, TlText literal,
							 const TlText *utf8); /* see TlJsonMapper */
	void *state;
	bool is_shallow;       /* goes only into a row's own columns of text, varchar and char */
	MemoryContext context; /* for what it learns about types */
	List *shapes;
} TlTextWalker;

/* What a walker knows about a type. */
typedef struct TlShape TlShape;

/* NULL for a type that holds no string. The collation may be InvalidOid. */
TlShape *tl_shape_of(TlTextWalker *walker, Oid type, int32 typmod, Oid collation);

/*
 * Maps the strings of a value that is not NULL, and returns whether any changed. What changes must
 * still fit its length and its domain.
 */
bool tl_walk_text(TlTextWalker *walker, TlShape *shape, Datum *value, bool *is_null);

#endif
