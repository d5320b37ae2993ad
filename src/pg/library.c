#include "postgres.h"

#include <dlfcn.h>

#include "pg/library.h"

const char *
tl_library_path(void)
{
	static const char inside = 0;
	Dl_info library;

	if (dladdr(&inside, &library) == 0)
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FILE),
				errmsg("could not find the file of the translit library"));
	return library.dli_fname;
}
