/* Where this library is installed. */
#ifndef TL_PG_LIBRARY_H
#define TL_PG_LIBRARY_H

/* The file that was loaded, which dynamic_library_path may have found outside $libdir. */
const char *tl_library_path(void);

#endif
