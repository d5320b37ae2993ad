/* The assembler takes the file in as it is. A compiler would need minutes for so large an array. */
#include "pg/translit/snapshot.h"

#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#else
#define READ_ONLY_SECTION ".rodata"
#endif

__asm__(".pushsection " READ_ONLY_SECTION "\n"
		".balign 64\n"
		"tl_snapshot_start: .incbin \"build/snapshot.bin\"\n"
		"tl_snapshot_end:\n"
		".popsection\n");

extern const char snapshot_start[] __asm__("tl_snapshot_start")
	__attribute__((visibility("hidden")));
extern const char snapshot_end[] __asm__("tl_snapshot_end") __attribute__((visibility("hidden")));

TlText
tl_built_snapshot(void)
{
	return tl_text_between(snapshot_start, snapshot_end);
}
