#include "postgres.h"

#include "pg/encoding/mark.h"
#include "pg/encoding/names.h"

/* Not ucnv_detectUnicodeSignature(), which takes the plain text "+/v8" for a mark. */
static TlEncoding *
marked_encoding(TlText data)
{
	static const struct
	{
		TlText mark;
		const char *name;
	} marks[] = {
		{{"\xEF\xBB\xBF", 3}, "UTF-8"},    {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
		{{"\0\0\xFE\xFF", 4}, "UTF-32BE"}, {{"\xFF\xFE", 2}, "UTF-16LE"},
		{{"\xFE\xFF", 2}, "UTF-16BE"},
	};

	for (size_t i = 0; i < lengthof(marks); i++)
		if (tl_text_starts_with(data, marks[i].mark))
			return tl_encoding_open(tl_text(marks[i].name));
	return NULL;
}

TlEncoding *
tl_try_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length)
{
	TlEncoding *marked = marked_encoding(start);
	TlEncoding *encoding = marked != NULL ? marked : named;

	if (named != NULL && encoding != named &&
		!(named->has_either_order && named->unit_bytes == encoding->unit_bytes))
		return NULL;
	if (encoding == NULL)
		encoding = tl_encoding_open(tl_text("UTF-8"));
	if (encoding->needs_mark && start.length > 0)
		return NULL;
	*mark_length = tl_text_starts_with(start, encoding->mark) ? encoding->mark.length : 0;
	return encoding;
}

TlEncoding *
tl_encoding_of_data(TlEncoding *named, TlText start, size_t *mark_length)
{
	TlEncoding *encoding = tl_try_encoding_of_data(named, start, mark_length);

	if (encoding != NULL)
		return encoding;

	const TlEncoding *marked = marked_encoding(start);

	if (marked != NULL)
		ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
				errmsg("byte order mark of %s at byte offset 0 contradicts encoding \"%s\"",
					   marked->name, named->name),
				errhint("Leave out the encoding to follow the mark."));
	ereport(ERROR, errcode(ERRCODE_CHARACTER_NOT_IN_REPERTOIRE),
			errmsg("encoding \"%s\" needs a byte order mark at byte offset 0", named->name),
			errhint("Name the byte order: \"UTF-16LE\" (as on Windows) or \"UTF-16BE\"."));
}

void
tl_append_mark(const TlEncoding *encoding, bool is_wanted, TlBuffer *out)
{
	if (!is_wanted)
		return;
	if (encoding->mark.length == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("encoding \"%s\" has no byte order mark", encoding->name),
				errhint("UTF8, UTF-16 and UTF-32 have one."));
	tl_buffer_append(out, encoding->mark);
}
