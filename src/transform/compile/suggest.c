#include "transform/compile/suggest.h"

#include <stdio.h>

#define SUGGESTIONS 3
#define MAX_COMPARED_BYTES 64

typedef struct Candidate
{
	const char *id;
	int distance;
} Candidate;

/* Levenshtein's, without regard to case. */
static int
edit_distance(const char *typed, const char *id)
{
	int row[MAX_COMPARED_BYTES + 1];
	int length = (int) strlen(typed);

	for (int i = 0; i <= length; i++)
		row[i] = i;
	for (; *id != '\0'; id++)
	{
		int diagonal = row[0]++;

		for (int i = 1; i <= length; i++)
		{
			int replaced = diagonal + (tl_ascii_lower(typed[i - 1]) != tl_ascii_lower(*id));

			diagonal = row[i];
			row[i] = TL_MIN(replaced, TL_MIN(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

static bool
is_nearer(Candidate a, Candidate b)
{
	return a.distance != b.distance ? a.distance < b.distance : strcmp(a.id, b.id) < 0;
}

static void
find_nearest(const TlRegistry *registry, const char *typed, Candidate nearest[SUGGESTIONS])
{
	for (size_t i = 0; i < registry->entries.count; i++)
	{
		const TlEntry *entry = registry->entries.items[i];
		Candidate candidate = {entry->id, edit_distance(typed, entry->id)};

		/* Each takes its place among the nearest, and pushes the farther ones down. */
		for (int place = 0; entry->is_listed && candidate.id != NULL && place < SUGGESTIONS;
			 place++)
			if (nearest[place].id == NULL || is_nearer(candidate, nearest[place]))
			{
				Candidate displaced = nearest[place];

				nearest[place] = candidate;
				candidate = displaced;
			}
	}
}

void
tl_fail_unknown_name(TlRegistry *registry, TlName name, TlError *error)
{
	const char *slash = name.variant.length > 0 ? "/" : "";
	Candidate nearest[SUGGESTIONS] = {{0}};
	char typed[MAX_COMPARED_BYTES + 1];

	(void) snprintf(typed, sizeof(typed), "%.*s-%.*s%s%.*s", TL_QUOTED(name.source),
					TL_QUOTED(name.target), slash, TL_QUOTED(name.variant));
	tl_registry_complete(registry);
	find_nearest(registry, typed, nearest);
	tl_fail(error, TL_INVALID_ARGUMENT, "transform \"%.*s-%.*s%s%.*s\" does not exist",
			TL_QUOTED(name.source), TL_QUOTED(name.target), slash, TL_QUOTED(name.variant));
	tl_fail_hint(error, "The nearest are \"%s\", \"%s\" and \"%s\". translit_ids() lists them all.",
				 nearest[0].id, nearest[1].id, nearest[2].id);
}
