#include "transform/compile/registry.h"

#include "base/utf16.h"
#include "rules/rule_files.h"

/* No id in the registry is nearly as long. */
#define MAX_ID_BYTES 128

/* Only final sigma needs context. */
#define SIGMA_RULES                                                                                \
	"$cased = [:Cased:]; $ignorable = [:Case_Ignorable:];"                                         \
	"$cased $ignorable* { Σ } $ignorable* $cased > σ;"                                           \
	"$cased $ignorable* { Σ > ς;"

static const TlEntry built_ins[] = {
	{"Any-Null", TL_ENTRY_OWN_RULES, .text = ""},
	{"Any-Remove", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_REMOVE},
	{"Any-NFC", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-NFD", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-NFKC", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-NFKD", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-FCC", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-FCD", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_NORMALIZE},
	{"Any-BreakInternal", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_WORD_BREAK},
	{"Any-Upper", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_CASE},
	{"Each-Lower", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_CASE, .is_private = true},
	{"Each-Title", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_CASE, .is_private = true},
	{"Any-Lower", TL_ENTRY_OWN_RULES, .text = SIGMA_RULES ":: Each-Lower;"},
	{"Any-Title", TL_ENTRY_OWN_RULES,
	 .text = SIGMA_RULES "[$cased $ignorable] { ($cased) > &Each-Lower($1);"
						 "($cased) > &Each-Title($1);"},
	{"Any-Latin", TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_DISPATCH},
	{"Any-Base", TL_ENTRY_OWN_RULES, .text = ":: Rules-base;", .is_listed = true},
};

static TlText
format_id(char id[MAX_ID_BYTES], TlName name)
{
	const TlText parts[] = {name.source, tl_text("-"), name.target,
							tl_text(name.variant.length > 0 ? "/" : ""), name.variant};
	size_t length = 0;

	for (size_t i = 0; i < TL_LENGTH(parts); i++)
		for (size_t at = 0; at < parts[i].length && length < MAX_ID_BYTES; at++)
			id[length++] = tl_ascii_lower(parts[i].bytes[at]);
	return (TlText){id, length};
}

TlEntry *
tl_registry_add(TlRegistry *registry, TlName name, TlEntry entry)
{
	char id[MAX_ID_BYTES];
	TlText key = format_id(id, name);
	uint32_t number = tl_intern_find(&registry->ids, key);

	if (number < registry->entries.count)
		return registry->entries.items[number];

	entry.saved = tl_snapshot_named(registry->snapshot, key);

	TlEntry *copy = tl_copy(registry->arena, &entry, sizeof(entry));

	TL_RESERVE(registry->arena, registry->entries, registry->entries.count + 1);
	tl_intern(&registry->ids, key);
	return registry->entries.items[registry->entries.count++] = copy;
}

static void
close_bundle(void *bundle)
{
	ures_close(bundle);
}

static void
close_enumeration(void *enumeration)
{
	uenum_close(enumeration);
}

/* The layout of this data is no documented API. The tests check that every id of ICU opens. */
static void
add_icu_data(TlRegistry *registry)
{
	UErrorCode status = U_ZERO_ERROR;
	UResourceBundle *root = ures_openDirect("ICUDATA-translit", "root", &status);

	registry->table = ures_getByKey(root, "RuleBasedTransliteratorIDs", NULL, &status);
	ures_close(root);
	tl_arena_adopt(registry->arena, close_bundle, registry->table);
	for (int32_t i = 0; U_SUCCESS(status) && i < ures_getSize(registry->table); i++)
	{
		UResourceBundle *item = ures_getByIndex(registry->table, i, NULL, &status);
		const char *id = ures_getKey(item);

		/* The key stays in ICU's data. Those with "-t-" are language tags, which ICU skips. */
		ures_close(item);
		if (id != NULL && strstr(id, "-t-") == NULL)
			tl_registry_add(registry, tl_split_id(id),
							(TlEntry){id, TL_ENTRY_ICU_DATA, .index = i});
	}
}

/* If it is interrupted, it starts again, and passes over the entries that it has added. */
static void
fill(TlRegistry *registry)
{
	if (registry->is_filled)
		return;
	for (size_t i = 0; i < TL_LENGTH(built_ins); i++)
		tl_registry_add(registry, tl_split_id(built_ins[i].id), built_ins[i]);
	for (const TlRuleFile *file = tl_rule_files; file->name != NULL; file++)
		tl_registry_add(
			registry, (TlName){tl_text("Rules"), tl_text(file->name), tl_text("")},
			(TlEntry){file->name, TL_ENTRY_OWN_RULES, .text = file->text, .is_private = true});
	add_icu_data(registry);
	registry->is_filled = true;
}

TlEntry *
tl_registry_get(TlRegistry *registry, TlName name)
{
	char id[MAX_ID_BYTES];

	fill(registry);

	uint32_t number = tl_intern_find(&registry->ids, format_id(id, name));

	return number < registry->entries.count ? registry->entries.items[number] : NULL;
}

static TlEntry
describe_listed_id(const char *id)
{
	TlName name = tl_split_id(id);
	TlEntry entry = {id, TL_ENTRY_ALGORITHM, .algorithm = TL_PASS_DISPATCH};

	if (tl_name_is(name.source, "Hex") || tl_name_is(name.source, "Name"))
		entry.algorithm = TL_PASS_UNESCAPE;
	else if (tl_name_is(name.target, "Hex") || tl_name_is(name.target, "Name"))
		entry.algorithm = TL_PASS_ESCAPE;
	else if (!tl_name_is(name.source, "Any"))
		entry.kind = TL_ENTRY_UNKNOWN;
	return entry;
}

void
tl_registry_complete(TlRegistry *registry)
{
	if (registry->is_complete)
		return;

	UErrorCode status = U_ZERO_ERROR;
	TlArena *owner = tl_arena_create(registry->arena, "translit ids");
	UEnumeration *ids = utrans_openIDs(&status);
	TlBuffer id = {.arena = owner};
	const UChar *units;
	int32_t count;

	tl_arena_adopt(owner, close_enumeration, ids);
	while ((units = uenum_unext(ids, &count, &status)) != NULL)
	{
		id.length = 0;
		tl_buffer_append_utf16(&id, units, count);

		TlName name = tl_split_id(tl_buffer_text(&id).bytes);
		TlEntry *entry = tl_registry_get(registry, name);

		if (entry == NULL)
		{
			const char *kept = tl_text_copy(registry->arena, tl_buffer_text(&id));

			entry = tl_registry_add(registry, name, describe_listed_id(kept));
		}
		entry->is_listed = true;
	}
	tl_arena_destroy(owner);
	registry->is_complete = U_SUCCESS(status);
}

TlRegistry *
tl_registry_create(TlArena *parent, TlSnapshot *snapshot)
{
	TlArena *arena = tl_arena_create(parent, "translit registry");
	TlRegistry registry = {arena, snapshot, .ids.pool.arena = arena,
						   .properties.patterns.pool.arena = arena};

	return tl_copy(arena, &registry, sizeof(registry));
}

bool
tl_registry_read(const TlRegistry *registry, TlEntry *entry, TlBuffer *text, bool *is_alias)
{
	UErrorCode status = U_ZERO_ERROR;
	UResourceBundle *item = ures_getByIndex(registry->table, entry->index, NULL, &status);
	UResourceBundle *value = ures_getByIndex(item, 0, NULL, &status);
	const UChar *units;
	int32_t count = 0;

	*is_alias = U_SUCCESS(status) && ures_getType(value) == URES_STRING;
	if (*is_alias)
		units = ures_getString(value, &count, &status);
	else
	{
		const UChar *direction = ures_getStringByKey(value, "direction", &count, &status);

		entry->reverse = U_SUCCESS(status) && direction[0] == 'R';
		units = ures_getStringByKey(value, "resource", &count, &status);
	}
	ures_close(value);
	ures_close(item);
	if (U_SUCCESS(status))
		tl_buffer_append_utf16(text, units, count);
	return U_SUCCESS(status);
}
