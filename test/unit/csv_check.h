/* Compares the record reader with a naive one. The unit test and the fuzzer share it. */
#ifndef TEST_CSV_CHECK_H
#define TEST_CSV_CHECK_H

#include "base/utf8.h"

/*
 * The data is in a toy encoding of little-endian units, where only ASCII other than NUL is good.
 * The bits of the options choose the unit, the dialect, the record limit and the size of reads.
 */
void check_csv_reader(TlText data, uint8_t shape, uint8_t quoting, uint8_t limit);

#endif
