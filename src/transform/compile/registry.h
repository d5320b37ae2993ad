/* Every transform that has a name: ICU's rule data, its algorithms, and our own rule files. */
#ifndef TL_TRANSFORM_COMPILE_REGISTRY_H
#define TL_TRANSFORM_COMPILE_REGISTRY_H

#include <unicode/ures.h>

#include "transform/model/job.h"
#include "transform/model/pass.h"
#include "transform/parse/id.h"

typedef enum TlEntryKind
{
	TL_ENTRY_ICU_DATA,  /* an alias or rules, in the resource of this index */
	TL_ENTRY_OWN_RULES, /* in the text */
	TL_ENTRY_ICU_RULES, /* in the text, from a locale's resources */
	TL_ENTRY_ALGORITHM,
	TL_ENTRY_UNKNOWN /* ICU lists it, but not in a form that we can read */
} TlEntryKind;

struct TlEntry
{
	const char *id;
	TlEntryKind kind;
	TlPassKind algorithm;
	const char *text;
	int32_t index;
	bool reverse;
	bool is_listed;  /* by translit_ids() */
	bool is_private; /* for our own rule files only */
	TlSaved saved;   /* its pass in the snapshot, if it is there */
	TlPass *pass;    /* once compiled */
};

struct TlRegistry
{
	TlArena *arena; /* also holds the compiled entries, which ICU's data bounds */
	TlSnapshot *snapshot;
	UResourceBundle *table;
	TlInterner ids; /* in lower case */
	TL_ARRAY(TlEntry *) entries;
	bool is_filled;
	bool is_complete;
	TlProperties properties;
	TL_ARRAY(const char *) language_names; /* in English, as far as they were needed */
};

/* It is filled when it is first asked, which a transform from the snapshot never does. */
TlRegistry *tl_registry_create(TlArena *parent, TlSnapshot *snapshot);

/*
 * Adds the ids that only ICU's own list has (Hex, Name and most of Any-X), and sets is_listed.
 * ICU takes milliseconds to make that list, so it waits until it is needed.
 */
void tl_registry_complete(TlRegistry *registry);

/* The entry with exactly this id, but for case; NULL if there is none. */
TlEntry *tl_registry_get(TlRegistry *registry, TlName name);

TlEntry *tl_registry_add(TlRegistry *registry, TlName name, TlEntry entry);

/* Appends the alias or the rules of a TL_ENTRY_ICU_DATA, and sets its direction. */
bool tl_registry_read(const TlRegistry *registry, TlEntry *entry, TlBuffer *text, bool *is_alias);

#endif
