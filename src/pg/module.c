/* What PostgreSQL looks for when it loads the library. */
#include "postgres.h"

#include "utils/guc.h"

#include "pg/library.h"
#include "pg/translit/transforms.h"
#include "romanize/dictionary.h"

PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init(void);

void
_PG_init(void)
{
	static char dictionary[MAXPGPATH];

	strlcpy(dictionary, tl_library_path(), sizeof(dictionary));
	get_parent_directory(dictionary);
	join_path_components(dictionary, dictionary, "translit-ipadic");
	tl_dictionary_directory = dictionary;

	tl_define_engine_setting();
	MarkGUCPrefixReserved("translit");
}
