/*
 * A breadth-first search from our functions to all that use them. pg_depend has most of the edges.
 * It has none from a function whose body is a string, such as one in PL/pgSQL, so there the edge is
 * the name in the source. An object is visited again whenever another family reaches it.
 */
#include "postgres.h"

#include "catalog/pg_amproc.h"
#include "catalog/pg_class.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_opclass.h"
#include "catalog/pg_operator.h"
#include "catalog/pg_opfamily.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_rewrite.h"
#include "catalog/pg_ts_config.h"
#include "catalog/pg_ts_dict.h"
#include "catalog/pg_ts_template.h"
#include "commands/defrem.h"
#include "commands/extension.h"
#include "miscadmin.h"
#include "utils/catcache.h"
#include "utils/formatting.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "pg/upgrade/callers.h"
#include "pg/upgrade/catalog.h"
#include "pg/upgrade/sources.h"

typedef struct Search
{
	HTAB *seen;    /* of TlCaller */
	List *callers; /* the same, in the order met */
	List *queue;
	const TlSources *sources;
} Search;

static void
reach(Search *search, Oid catalog, Oid object, TlFamilySet families)
{
	ObjectAddress address = {catalog, object, 0};
	bool is_seen;

	if ((families & TL_ALL_FAMILIES) == 0)
		return;

	TlCaller *caller = hash_search(search->seen, &address, HASH_ENTER, &is_seen);

	if (!is_seen)
	{
		caller->families = 0;
		search->callers = lappend(search->callers, caller);
	}
	if (families & ~caller->families)
		search->queue = lappend(search->queue, caller);
	caller->families |= families;
}

static void
reach_users(Search *search, const TlCaller *used)
{
	ListCell *cell;

	foreach (cell, tl_users_of(used->object.classId, used->object.objectId))
		reach(search, ((Form_pg_depend) lfirst(cell))->classid,
			  ((Form_pg_depend) lfirst(cell))->objid, used->families);
}

/* Whether a word in a source stands for the object of that name, rather than for mere data. */
static bool
refers_to(const TlMention *mention, Oid catalog, const char *name)
{
	const char *source = mention->source;

	/* Without this test, a configuration named "names" would be found in document ->> 'names'. */
	if (catalog == TSDictionaryRelationId || catalog == TSConfigRelationId)
		return strstr(source, "tsvector") != NULL || strstr(source, "tsquery") != NULL ||
			   strstr(source, "ts_") != NULL || strstr(source, "regconfig") != NULL;

	/* A user's function in a string is more likely data too, unless map_text() gets it. */
	return mention->is_call || tl_family_of_name(name) != TL_FAMILY_COUNT ||
		   strstr(source, "map_text") != NULL;
}

/* A "%" in a source may be the user's operator, or PostgreSQL's own, unless OPERATOR() says which.
 */
static bool
is_ambiguous(const TlMention *mention, Oid catalog, const char *name)
{
	if (catalog != OperatorRelationId || strstr(mention->source, "operator") != NULL)
		return false;

	CatCList *namesakes = SearchSysCacheList1(OPERNAMENSP, CStringGetDatum(name));
	bool has_namesake = namesakes->n_members > 1;

	ReleaseSysCacheList(namesakes);
	return has_namesake;
}

static void
reach_sources(Search *search, const TlCaller *used)
{
	Oid catalog = used->object.classId;
	const char *name = DatumGetPointer(
		tl_column_of(catalog, used->object.objectId, get_object_attnum_name(catalog)));
	ListCell *cell;

	if (name == NULL)
		return;
	name = asc_tolower(name, strlen(name));
	foreach (cell, tl_mentions_of(search->sources, name))
	{
		const TlMention *mention = lfirst(cell);

		if (refers_to(mention, catalog, name))
			reach(search, ProcedureRelationId, mention->function,
				  used->families & ~(is_ambiguous(mention, catalog, name) ? TL_CERTAIN_CALL : 0));
	}
}

/* A dictionary's mode names a function. The mode base_chars folds more, so has its own family. */
static TlFamilySet
families_of_dictionary(Oid dictionary)
{
	Datum text = tl_column_of(TSDictionaryRelationId, dictionary, Anum_pg_ts_dict_dictinitoption);
	List *options = text != 0 ? deserialize_deflist(text) : NIL;
	ListCell *cell;

	foreach (cell, options)
	{
		const char *value = defGetString(lfirst(cell));
		TlFamily family = tl_family_of_name(asc_tolower(value, strlen(value)));

		if (strcmp(lfirst_node(DefElem, cell)->defname, "mode") == 0 && family != TL_FAMILY_COUNT)
			return TL_FAMILY_BIT(family == TL_FAMILY_BASE_CHARS ? TL_FAMILY_SEARCH : family);
	}
	return TL_ALL_FAMILIES;
}

/* Starts from the extension's functions, and from the dictionaries of its template. */
static void
reach_ours(Search *search, Oid owner_catalog, Oid owner, TlFamilySet wanted)
{
	ListCell *cell;

	foreach (cell, tl_users_of(owner_catalog, owner))
	{
		Oid catalog = ((Form_pg_depend) lfirst(cell))->classid;
		Oid object = ((Form_pg_depend) lfirst(cell))->objid;

		if (catalog == ProcedureRelationId)
			reach(search, catalog, object,
				  (wanted & TL_FAMILY_BIT(tl_family_of_function(object))) | TL_CERTAIN_CALL);
		else if (catalog == TSDictionaryRelationId)
			reach(search, catalog, object,
				  (wanted & families_of_dictionary(object)) | TL_CERTAIN_CALL);
		else if (catalog == TSTemplateRelationId)
			reach_ours(search, catalog, object, wanted);
	}
}

static void
visit(Search *search, const TlCaller *caller)
{
	Oid catalog = caller->object.classId;
	Oid object = caller->object.objectId;

	switch (catalog)
	{
		case ProcedureRelationId:
		case OperatorRelationId:
		case TSDictionaryRelationId:
		case TSConfigRelationId:
			reach_users(search, caller);
			reach_sources(search, caller);
			break;
		case OperatorFamilyRelationId:
		case OperatorClassRelationId:
			reach_users(search, caller);
			break;
		case AccessMethodProcedureRelationId:
			object = DatumGetObjectId(tl_column_of(catalog, object, Anum_pg_amproc_amprocfamily));
			reach(search, OperatorFamilyRelationId, object, caller->families);
			break;
		case RewriteRelationId:
			object = DatumGetObjectId(tl_column_of(catalog, object, Anum_pg_rewrite_ev_class));
			if (get_rel_relkind(object) == RELKIND_VIEW)
				reach(search, RelationRelationId, object, caller->families);
			break;
		case RelationRelationId:
			if (get_rel_relkind(object) == RELKIND_VIEW)
				reach_users(search, caller);
			break;
		default:
			break;
	}
}

List *
tl_find_callers(TlFamilySet families)
{
	HASHCTL options = {.keysize = sizeof(ObjectAddress),
					   .entrysize = sizeof(TlCaller),
					   .hcxt = CurrentMemoryContext};
	Search search = {.seen = hash_create("translit callers", 64, &options,
										 HASH_ELEM | HASH_BLOBS | HASH_CONTEXT),
					 .sources = tl_read_sources()};

	reach_ours(&search, ExtensionRelationId, get_extension_oid("translit", false), families);
	for (int i = 0; i < list_length(search.queue); i++)
	{
		visit(&search, list_nth(search.queue, i));
		CHECK_FOR_INTERRUPTS();
	}
	return search.callers;
}
