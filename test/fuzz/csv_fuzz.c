/* The record reader against a naive one. Three bytes of options come before the file. */
#include "../unit/csv_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size >= 3)
		check_csv_reader((TlText){(const char *) data + 3, size - 3}, data[0], data[1], data[2]);
	return 0;
}
