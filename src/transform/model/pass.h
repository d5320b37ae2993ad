/* A compiled transform: a tree of passes, each of which rewrites a range of the text. */
#ifndef TL_TRANSFORM_MODEL_PASS_H
#define TL_TRANSFORM_MODEL_PASS_H

#include <unicode/ubrk.h>
#include <unicode/ucasemap.h>
#include <unicode/unorm2.h>
#include <unicode/utrans.h>

#include "transform/model/name.h"
#include "transform/model/rule.h"
#include "transform/model/script.h"
#include "transform/model/snapshot.h"

typedef struct TlEntry TlEntry;
typedef struct TlHistories TlHistories;
typedef struct TlInertChars TlInertChars;
typedef struct TlKnownBreaks TlKnownBreaks;
typedef struct TlLeaf TlLeaf;
typedef struct TlMachine TlMachine;
typedef struct TlRoute TlRoute;
typedef struct TlRuleSet TlRuleSet;
typedef struct TlSwitchIndex TlSwitchIndex;

typedef enum TlPassKind
{
	TL_PASS_SEQUENCE,  /* each child over the whole range, in turn */
	TL_PASS_SWITCH,    /* a sequence of many filters, most of which a text never reaches */
	TL_PASS_FILTER,    /* the body over each run of members */
	TL_PASS_RULES,     /* one block of conversion rules */
	TL_PASS_NORMALIZE, /* NFC and its like */
	TL_PASS_REMOVE,
	TL_PASS_CASE,   /* each character on its own */
	TL_PASS_ESCAPE, /* each character on its own, by ICU: Any-Hex, Any-Name */
	TL_PASS_GUARD,  /* changes nothing, but cannot be fused over a letter of another script */

	/* These need the whole range at once, so they are never fused. */
	TL_PASS_DISPATCH,   /* Any-X: a transform for each script */
	TL_PASS_WORD_BREAK, /* spaces between words, by ICU's dictionaries */
	TL_PASS_UNESCAPE,   /* by ICU: Hex-Any, Name-Any */
	TL_PASS_ICU         /* any id, by ICU */
} TlPassKind;

typedef int32_t (*TlCaseFunction)(UCaseMap *, char *, int32_t, const char *, int32_t, UErrorCode *);

/* What the engine has learned about a pass. Each is NULL until needed, and valid for one epoch. */
typedef struct TlLearned
{
	uint64_t epoch;
	TlMachine *machine;
	TlLeaf *leaf;
	TlHistories *histories;
	TlSwitchIndex *index;
	TlKnownBreaks *breaks;
	TlInertChars *inert;
	TlRoute *routes; /* by script */
} TlLearned;

struct TlPass
{
	TlPassKind kind;
	bool fusible;             /* as far as is known: a filter's body may not be loaded yet */
	bool has_switch;          /* then a machine for text of any script would be too large */
	uint32_t weight;          /* about how many passes it holds */
	TlSaved saved;            /* its number, if it is in the snapshot */
	const char *algorithm_id; /* of the entry, if that is an algorithm */

	TlLearned learned;

	union
	{
		struct
		{
			TlPass **children;
			size_t count;
		} sequence;
		struct
		{
			const TlSet *set;
			TlPass *body; /* NULL until tl_filter_body() loads the entry */
			TlEntry *entry;
		} filter;
		struct
		{
			TlCaseFunction function;
			UCaseMap *map;
		} casing;
		struct
		{
			TlName name;
			UScriptCode target;
			TlPass **by_script; /* filled by tl_dispatch_child() */
		} dispatch;
		const TlRuleSet *rules;
		const UNormalizer2 *normalizer;
		TlScriptPair scripts; /* that a guard lets through */
		UBreakIterator *words;
		const UTransliterator *icu;
	};
};

typedef TL_ARRAY(TlPass *) TlPassList;

/* Fills in fusible, has_switch and weight. */
TlPass *tl_pass_create(TlArena *arena, TlPass pass);

/* Flattens nested sequences, makes switches, and groups fusible neighbours for a machine each. */
TlPass *tl_pass_sequence(TlArena *arena, TlPass *const *passes, size_t count);

/* Whether one machine may run the pass on text of any script. */
static inline bool
tl_pass_suits_machine(const TlPass *pass)
{
	return pass->fusible && !pass->has_switch;
}

static inline size_t
tl_pass_child_count(const TlPass *pass)
{
	return pass->kind == TL_PASS_SEQUENCE || pass->kind == TL_PASS_SWITCH ? pass->sequence.count
																		  : 0;
}

static inline bool
tl_pass_is_empty(const TlPass *pass)
{
	return pass->kind == TL_PASS_SEQUENCE && pass->sequence.count == 0;
}

#endif
