#include "romanize/names/passport.h"

/*
 * ICAO Doc 9303 part 3, section 4.6: a hyphen or a comma parts names as a space does, and other
 * punctuation is left out. So are digits. Brackets, which it does not mention, part names too.
 */
void
tl_put_in_passport_form(TlBuffer *out, size_t start)
{
	size_t length = start;
	bool is_parted = false;

	for (size_t at = start; at < out->length; tl_poll_at(out->bytes + at++))
	{
		char byte = tl_ascii_upper(out->bytes[at]);

		if ((byte >= 'A' && byte <= 'Z') || (uint8_t) byte >= 0x80)
		{
			if (is_parted && length > start)
				out->bytes[length++] = ' ';
			out->bytes[length++] = byte;
			is_parted = false;
		}
		else
			is_parted |= byte <= ' ' || strchr("-,<>()[]{}", byte) != NULL;
	}
	out->length = length;
}
