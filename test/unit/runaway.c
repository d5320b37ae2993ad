/*
 * ICU edits a text through callbacks, which watch it. Rules may double the text at each step, and a
 * callback cannot stop ICU. So ICU runs in a child process, which ends at the first proof.
 */
#include "runaway.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/utf16.h"
#include "host.h"

#define RAN_AWAY 42
#define MOST_BYTES_PER_UNIT 3

/* ICU leaves a loop after 16 steps for each unit: so many rounds, if the cursor goes back twice. */
#define FEWEST_ROUNDS 3

typedef struct Watched
{
	TlArena *arena;
	UChar *units;
	int32_t count;
	size_t most_bytes;
	size_t rounds_left;
	size_t last_rest; /* the units that followed the last edit */
} Watched;

static int32_t
length(const UReplaceable *text)
{
	return ((const Watched *) text)->count;
}

static UChar
unit_at(const UReplaceable *text, int32_t offset)
{
	return offset >= 0 && offset < length(text) ? ((const Watched *) text)->units[offset] : 0xFFFF;
}

static UChar32
char_at(const UReplaceable *text, int32_t offset)
{
	UChar32 c = 0xFFFF;

	if (offset >= 0 && offset < length(text))
		U16_GET(((const Watched *) text)->units, 0, offset, length(text), c);
	return c;
}

/* The new units may be part of the old text. */
static void
replace(UReplaceable *text, int32_t start, int32_t limit, const UChar *units, int32_t count)
{
	Watched *watched = (Watched *) text;
	size_t rest = (size_t) (watched->count - limit);
	size_t total = (size_t) start + (size_t) count + rest;
	UChar *edited = tl_alloc(watched->arena, total * sizeof(UChar));

	memcpy(edited, watched->units, (size_t) start * sizeof(UChar));
	memcpy(edited + start, units, (size_t) count * sizeof(UChar));
	memcpy(edited + start + count, watched->units + limit, rest * sizeof(UChar));
	tl_free(watched->units);
	watched->units = edited;
	watched->count = (int32_t) total;

	/* An edit that is no nearer to the end than the last one starts another round. */
	watched->rounds_left -= rest >= watched->last_rest;
	watched->last_rest = rest;
	if (watched->rounds_left == 0 || total * MOST_BYTES_PER_UNIT > watched->most_bytes)
		_exit(RAN_AWAY);
}

static void
extract(UReplaceable *text, int32_t start, int32_t limit, UChar *out)
{
	memcpy(out, ((Watched *) text)->units + start, (size_t) (limit - start) * sizeof(UChar));
}

static void
copy(UReplaceable *text, int32_t start, int32_t limit, int32_t to)
{
	if (start < limit)
		replace(text, to, to, ((Watched *) text)->units + start, limit - start);
}

bool
icu_runs_away(const UTransliterator *icu, TlText text, size_t most_bytes, bool loops_count)
{
	int outcome;
	pid_t child = fork();

	if (child == 0)
	{
		const UReplaceableCallbacks callbacks = {length, unit_at, char_at, replace, extract, copy};
		Watched watched = {.arena = tl_arena_create(NULL, "watched"),
						   .most_bytes = most_bytes,
						   .rounds_left = loops_count ? FEWEST_ROUNDS : SIZE_MAX,
						   .last_rest = SIZE_MAX};
		UErrorCode status = U_ZERO_ERROR;

		watched.units = tl_alloc(watched.arena, (text.length + 1) * sizeof(UChar));
		watched.count = tl_to_utf16(text, watched.units);

		int32_t limit = watched.count;

		utrans_trans(icu, (UReplaceable *) &watched, &callbacks, 0, &limit, &status);
		_exit(0);
	}
	CHECK(child > 0, "cannot start a process");
	while (waitpid(child, &outcome, 0) < 0)
		CHECK(errno == EINTR, "cannot wait for a process"); /* a fuzzer's timer interrupts */
	return WIFEXITED(outcome) && WEXITSTATUS(outcome) == RAN_AWAY;
}
