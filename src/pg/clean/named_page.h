/* The code page that a user names to fix_mojibake(). */
#ifndef TL_PG_CLEAN_NAMED_PAGE_H
#define TL_PG_CLEAN_NAMED_PAGE_H

#include "fmgr.h"

#include "clean/page.h"

/* 22023 for an unknown name. It uses fn_extra. The page is valid until the backend ends. */
TlPage *tl_page_argument(FunctionCallInfo fcinfo, int argument);

#endif
