/* The version of this library's results. */
#ifndef TL_PG_UPGRADE_VERSION_H
#define TL_PG_UPGRADE_VERSION_H

/* All that results depend on, in ASCII. Never freed. */
const char *tl_running_version(void);

#endif
