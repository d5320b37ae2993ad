/*
 * A breadth-first search from our functions to all that use them. pg_depend has most of the edges.
 * It has none from a function whose body is a string, such as one in PL/pgSQL, so there the edge is
 * the name in the source. An object is visited again whenever another family reaches it.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_amproc.h"
#include "catalog/pg_depend.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_language.h"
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
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/formatting.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "pg/upgrade/callers.h"

/* A function whose body PostgreSQL does not track. */
typedef struct Source
{
	Oid function;
	const char *text; /* in lower case */
} Source;

typedef struct Search
{
	HTAB *seen;    /* of TlCaller */
	List *callers; /* the same, in the order met */
	List *queue;
	List *sources;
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

List *
tl_users_of(Oid object_catalog, Oid object)
{
	Relation catalog = table_open(DependRelationId, AccessShareLock);
	ScanKeyData keys[2];
	List *users = NIL;

	ScanKeyInit(&keys[0], Anum_pg_depend_refclassid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(object_catalog));
	ScanKeyInit(&keys[1], Anum_pg_depend_refobjid, BTEqualStrategyNumber, F_OIDEQ,
				ObjectIdGetDatum(object));

	SysScanDesc scan = systable_beginscan(catalog, DependReferenceIndexId, true, NULL, 2, keys);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
		users = lappend(users, GETSTRUCT(heap_copytuple(row)));
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return users;
}

static void
reach_users(Search *search, const TlCaller *used)
{
	ListCell *cell;

	foreach (cell, tl_users_of(used->object.classId, used->object.objectId))
		reach(search, ((Form_pg_depend) lfirst(cell))->classid,
			  ((Form_pg_depend) lfirst(cell))->objid, used->families);
}

/* A column of the object's row in its catalog. Zero if it is NULL, or the object is gone. */
static Datum
column_of(Oid object_catalog, Oid object, AttrNumber column)
{
	Relation catalog = table_open(object_catalog, AccessShareLock);
	HeapTuple row =
		get_catalog_object_by_oid(catalog, get_object_attnum_oid(object_catalog), object);
	bool is_null;
	Datum value = row != NULL ? heap_getattr(row, column, RelationGetDescr(catalog), &is_null) : 0;

	table_close(catalog, AccessShareLock);
	return value;
}

/* Functions in C are taken not to call ours. */
static List *
untracked_sources(void)
{
	Relation catalog = table_open(ProcedureRelationId, AccessShareLock);
	ScanKeyData key;
	List *sources = NIL;

	ScanKeyInit(&key, Anum_pg_proc_oid, BTGreaterEqualStrategyNumber, F_OIDGE,
				ObjectIdGetDatum(FirstNormalObjectId));

	SysScanDesc scan = systable_beginscan(catalog, ProcedureOidIndexId, true, NULL, 1, &key);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
	{
		Form_pg_proc function = (Form_pg_proc) GETSTRUCT(row);
		bool is_null;

		if (function->prolang == ClanguageId || function->prolang == INTERNALlanguageId)
			continue;

		/* A tracked body leaves this empty. */
		const text *body = DatumGetTextPP(
			heap_getattr(row, Anum_pg_proc_prosrc, RelationGetDescr(catalog), &is_null));
		Source *source = palloc(sizeof(*source));

		*source = (Source){function->oid, asc_tolower(VARDATA_ANY(body), VARSIZE_ANY_EXHDR(body))};
		sources = lappend(sources, source);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return sources;
}

/*
 * Whether the source has the name before a parenthesis or a comment, or if allowed as the whole of
 * a string: format('%I(...)', 'romanize'), to_tsvector('public.names', ...). A bare word is more
 * likely a column, a variable or a schema.
 */
static bool
mentions(const char *source, const char *name, bool may_be_string)
{
	for (const char *at = source; (at = strstr(at, name)) != NULL; at++)
	{
		unsigned char before = at > source ? at[-1] : ' ';
		const char *after = at + strlen(name);

		if (isalnum(before) || before == '_' || IS_HIGHBIT_SET(before))
			continue;
		after += *after == '"';
		if (may_be_string && *after == '\'' && strchr("'\".", before) != NULL)
			return true;
		after += strspn(after, " \t\r\n\f");
		if (*after == '(' || strncmp(after, "/*", 2) == 0 || strncmp(after, "--", 2) == 0)
			return true;
	}
	return false;
}

/* Without this, a configuration named "names" would be found in document ->> 'names'. */
static bool
uses_text_search(const char *source)
{
	return strstr(source, "tsvector") != NULL || strstr(source, "tsquery") != NULL ||
		   strstr(source, "ts_") != NULL || strstr(source, "regconfig") != NULL;
}

/* The name of a user's function in a string is more likely data too, unless map_text() gets it. */
static void
reach_sources(Search *search, const TlCaller *used)
{
	Oid catalog = used->object.classId;
	const char *name =
		DatumGetPointer(column_of(catalog, used->object.objectId, get_object_attnum_name(catalog)));
	ListCell *cell;

	if (name == NULL)
		return;
	name = asc_tolower(name, strlen(name));

	bool is_ours = tl_family_of_name(name) != TL_FAMILY_COUNT;

	foreach (cell, search->sources)
	{
		const Source *source = lfirst(cell);

		if (catalog == ProcedureRelationId
				? mentions(source->text, name, is_ours || strstr(source->text, "map_text") != NULL)
				: uses_text_search(source->text) && mentions(source->text, name, true))
			reach(search, ProcedureRelationId, source->function, used->families | TL_HIDDEN_CALL);
	}
}

/* A dictionary of our template does what the function named by its mode does. */
static TlFamilySet
families_of_dictionary(Oid dictionary)
{
	Datum text = column_of(TSDictionaryRelationId, dictionary, Anum_pg_ts_dict_dictinitoption);
	List *options = text != 0 ? deserialize_deflist(text) : NIL;
	ListCell *cell;

	foreach (cell, options)
	{
		const char *value = defGetString(lfirst(cell));
		TlFamily family = tl_family_of_name(asc_tolower(value, strlen(value)));

		if (strcmp(lfirst_node(DefElem, cell)->defname, "mode") == 0 && family != TL_FAMILY_COUNT)
			return TL_FAMILY_BIT(family);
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
			reach(search, catalog, object, wanted & TL_FAMILY_BIT(tl_family_of_function(object)));
		else if (catalog == TSDictionaryRelationId)
			reach(search, catalog, object,
				  (wanted & families_of_dictionary(object)) | TL_HIDDEN_CALL);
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
		case TSDictionaryRelationId:
		case TSConfigRelationId:
			reach_users(search, caller);
			reach_sources(search, caller);
			break;
		case OperatorRelationId:
		case OperatorFamilyRelationId:
		case OperatorClassRelationId:
			reach_users(search, caller);
			break;
		case AccessMethodProcedureRelationId:
			object = DatumGetObjectId(column_of(catalog, object, Anum_pg_amproc_amprocfamily));
			/* An index in the old order is unsound even if all its rows have been deleted. */
			reach(search, OperatorFamilyRelationId, object, caller->families & ~TL_HIDDEN_CALL);
			break;
		case RewriteRelationId:
			object = DatumGetObjectId(column_of(catalog, object, Anum_pg_rewrite_ev_class));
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
					 .sources = untracked_sources()};

	reach_ours(&search, ExtensionRelationId, get_extension_oid("translit", false), families);
	for (int i = 0; i < list_length(search.queue); i++)
	{
		visit(&search, list_nth(search.queue, i));
		CHECK_FOR_INTERRUPTS();
	}
	return search.callers;
}
