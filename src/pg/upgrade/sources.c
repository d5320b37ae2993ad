#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "utils/fmgroids.h"
#include "utils/formatting.h"
#include "utils/hsearch.h"
#include "utils/rel.h"

#include "pg/compat.h"
#include "pg/upgrade/sources.h"

typedef struct Word
{
	char text[NAMEDATALEN];
	List *mentions;
} Word;

struct TlSources
{
	HTAB *words;
	List *all; /* a TlMention for each function */
};

static const char *
end_of_word(const char *at)
{
	while ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9') || *at == '_' ||
		   IS_HIGHBIT_SET(*at))
		at++;
	return at;
}

static List *
append_mention(List *mentions, TlMention mention)
{
	return lappend(mentions, memcpy(palloc(sizeof(mention)), &mention, sizeof(mention)));
}

/* Notes each word that stands before a parenthesis or a comment, or is the name in a string. */
static void
note_words(HTAB *words, Oid function, const char *source)
{
	for (const char *at = source, *end; *at != '\0'; at = Max(end, at + 1))
	{
		if ((end = end_of_word(at)) == at)
			continue;

		const char *after = end + (*end == '"');
		bool is_string = *after == '\'' && at > source && strchr("'\".", at[-1]) != NULL;

		after += strspn(after, " \t\r\n\f");

		bool is_call =
			*after == '(' || strncmp(after, "/*", 2) == 0 || strncmp(after, "--", 2) == 0;

		if (!is_call && !is_string)
			continue;

		char key[NAMEDATALEN] = {0};
		bool is_known;

		memcpy(key, at, Min(end - at, NAMEDATALEN - 1));

		Word *word = hash_search(words, key, HASH_ENTER, &is_known);
		const TlMention *last = is_known ? llast(word->mentions) : NULL;

		if (last == NULL || last->function != function || last->is_call != is_call)
			word->mentions = append_mention(is_known ? word->mentions : NIL,
											(TlMention){function, source, is_call});
	}
}

TlSources *
tl_read_sources(void)
{
	HASHCTL options = {
		.keysize = NAMEDATALEN, .entrysize = sizeof(Word), .hcxt = CurrentMemoryContext};
	TlSources *sources = palloc0(sizeof(*sources));
	Relation catalog = table_open(ProcedureRelationId, AccessShareLock);
	ScanKeyData key;

	sources->words =
		hash_create("translit words", 256, &options, HASH_ELEM | HASH_STRINGS | HASH_CONTEXT);
	ScanKeyInit(&key, Anum_pg_proc_oid, BTGreaterEqualStrategyNumber, F_OIDGE,
				ObjectIdGetDatum(FirstNormalObjectId));

	SysScanDesc scan = systable_beginscan(catalog, ProcedureOidIndexId, true, NULL, 1, &key);

	for (HeapTuple row; (row = systable_getnext(scan)) != NULL;)
	{
		Form_pg_proc function = (Form_pg_proc) GETSTRUCT(row);
		bool is_null;

		CHECK_FOR_INTERRUPTS();
		if (function->prolang == ClanguageId || function->prolang == INTERNALlanguageId)
			continue;

		/* A tracked body leaves this empty. */
		const text *body = DatumGetTextPP(
			heap_getattr(row, Anum_pg_proc_prosrc, RelationGetDescr(catalog), &is_null));
		const char *source = asc_tolower(VARDATA_ANY(body), VARSIZE_ANY_EXHDR(body));

		sources->all = append_mention(sources->all, (TlMention){function->oid, source, true});
		note_words(sources->words, function->oid, source);
	}
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return sources;
}

List *
tl_mentions_of(const TlSources *sources, const char *name)
{
	const Word *word = hash_search(sources->words, name, HASH_FIND, NULL);
	List *mentions = NIL;
	ListCell *cell;

	if (*end_of_word(name) == '\0')
		return word != NULL ? word->mentions : NIL;
	/* A name that is no single word, such as "sort key" or an operator's, counts wherever it
	 * stands. */
	foreach (cell, sources->all)
		if (strstr(((const TlMention *) lfirst(cell))->source, name) != NULL)
			mentions = lappend(mentions, lfirst(cell));
	return mentions;
}
