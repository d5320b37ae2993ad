/* How the lower layers report failure. src/pg/errors.c turns it into an SQL error. */
#ifndef TL_ERROR_H
#define TL_ERROR_H

#include "base/host.h"

typedef enum TlStatus
{
	TL_OK,
	TL_INVALID_ARGUMENT,
	TL_LIMIT_EXCEEDED,
	TL_INVALID_CHARACTER,
	TL_UNTRANSLATABLE,
	TL_UNSUPPORTED,
	TL_BAD_FILE,
	TL_BAD_NUMBER,
	TL_BAD_DATE,
	TL_DATE_OUT_OF_RANGE,
	TL_LIBRARY_FAILED
} TlStatus;

#define TL_ERROR_TEXT_BYTES 400

/* The texts are UTF-8, in PostgreSQL's message style, and may be cut inside a character. */
typedef struct TlError
{
	TlStatus status;
	char message[TL_ERROR_TEXT_BYTES];
	char detail[TL_ERROR_TEXT_BYTES];
	char hint[TL_ERROR_TEXT_BYTES];
} TlError;

#define TL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Each returns false, so that a failing function can end with it. tl_fail() comes first. */
bool tl_fail(TlError *error, TlStatus status, const char *format, ...) TL_PRINTF(3);
bool tl_fail_detail(TlError *error, const char *format, ...) TL_PRINTF(2);
bool tl_fail_hint(TlError *error, const char *format, ...) TL_PRINTF(2);

#endif
