#include "romanize/names/list_file.h"

#include "rules/rule_files.h"

TlListReader
tl_list_open(TlText name)
{
	const TlRuleFile *file = tl_list_files;

	while (!tl_text_equal(tl_text(file->name), name))
		file++;
	return (TlListReader){.at = file->text};
}

bool
tl_list_next(TlListReader *reader)
{
	while (*reader->at != '\0')
	{
		TlText line = {reader->at, strcspn(reader->at, "\n")};
		const char *end = tl_text_end(line);

		reader->at = *end == '\0' ? end : end + 1;
		if (line.length == 0 || line.bytes[0] == '#')
			continue;
		if (line.bytes[0] == '[')
		{
			reader->section = tl_text_between(line.bytes + 1, end - 1);
			continue;
		}

		const char *space = memchr(line.bytes, ' ', line.length);

		reader->key = tl_text_between(line.bytes, space != NULL ? space : end);
		reader->value = tl_text_between(space != NULL ? space + 1 : end, end);
		return true;
	}
	return false;
}
