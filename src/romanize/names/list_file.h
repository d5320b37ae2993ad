/* Reading the *.list files of src/rules/names, whose format src/rules/names/README.md gives. */
#ifndef TL_NAMES_LIST_FILE_H
#define TL_NAMES_LIST_FILE_H

#include "base/utf8.h"

typedef struct TlListReader
{
	const char *at;

	/* The last entry that was read. These are never freed. */
	TlText section;
	TlText key;
	TlText value;
} TlListReader;

/* The file must exist. */
TlListReader tl_list_open(TlText name);

/* False at the end of the file. */
bool tl_list_next(TlListReader *reader);

#endif
