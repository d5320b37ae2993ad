/* Checksums of the rule files and word lists in the library, which tools/checksum-data makes. */
#ifndef TL_CHECKSUMS_H
#define TL_CHECKSUMS_H

#include <stdint.h>

typedef struct TlChecksum
{
	const char *folder; /* below src, as in "rules/base" */
	uint32_t checksum;
} TlChecksum;

/* Ends with an entry whose folder is NULL. */
extern const TlChecksum tl_checksums[];

#endif
