/* A conversion rule, parsed:  ante { key } post > output */
#ifndef TL_TRANSFORM_MODEL_RULE_H
#define TL_TRANSFORM_MODEL_RULE_H

#include "transform/model/set.h"

/* A repetition is matched this far before the tape is asked whether it has seen the rest. */
#define TL_SHORT_REPETITION 32

typedef struct TlPass TlPass;
typedef struct TlElement TlElement;

typedef struct TlPattern
{
	const TlElement *elements;
	size_t count;
} TlPattern;

/* Parentheses, something of several elements under a quantifier, or &Function(...). */
typedef struct TlGroup
{
	TlPattern pattern;
	TlPass *function;
} TlGroup;

typedef enum TlElementKind
{
	TL_ELEMENT_CHAR,
	TL_ELEMENT_SET,
	TL_ELEMENT_GROUP,
	TL_ELEMENT_REFERENCE, /* $1, only in output */
	TL_ELEMENT_CALL       /* only in output */
} TlElementKind;

struct TlElement
{
	uint8_t kind;
	bool optional : 1; /* ? and * */
	bool repeats : 1;  /* + and * */
	uint8_t segment;   /* of a group or reference; 0 for a group that captures nothing */
	uint8_t depth;     /* the levels of groups in it */
	TlChar c;
	union
	{
		const TlSet *set;
		const TlGroup *group;
	};
};

typedef struct TlRule
{
	const TlElement *elements; /* the four parts, one after the other */
	uint32_t ante_count;
	uint32_t key_count;
	uint32_t post_count;
	uint32_t output_count;
	int32_t cursor; /* an element of the output; beyond either end, characters of the context */
	uint8_t segment_count;
	uint8_t ante_segment_count;
	bool at_start;  /* ^ */
	bool at_end;    /* $ */
	bool is_costly; /* see rule_set.c */
} TlRule;

typedef TL_ARRAY(TlRule) TlRuleList;

static inline TlPattern
tl_rule_ante(const TlRule *rule)
{
	return (TlPattern){rule->elements, rule->ante_count};
}

static inline TlPattern
tl_rule_key(const TlRule *rule)
{
	return (TlPattern){rule->elements + rule->ante_count, rule->key_count};
}

static inline TlPattern
tl_rule_post(const TlRule *rule)
{
	return (TlPattern){rule->elements + rule->ante_count + rule->key_count, rule->post_count};
}

/* The key and the post context. */
static inline TlPattern
tl_rule_ahead(const TlRule *rule)
{
	return (TlPattern){rule->elements + rule->ante_count, rule->key_count + rule->post_count};
}

static inline TlPattern
tl_rule_output(const TlRule *rule)
{
	TlPattern post = tl_rule_post(rule);

	return (TlPattern){post.elements + post.count, rule->output_count};
}

/* All four parts. */
static inline TlPattern
tl_rule_whole(const TlRule *rule)
{
	return (TlPattern){rule->elements, (size_t) rule->ante_count + rule->key_count +
										   rule->post_count + rule->output_count};
}

static inline bool
tl_element_is_plain(const TlElement *element, TlElementKind kind)
{
	return element->kind == kind && !element->optional && !element->repeats;
}

/* For an element that is a character or a set. */
static inline bool
tl_element_matches(const TlElement *element, TlChar c)
{
	return element->kind == TL_ELEMENT_CHAR ? element->c == c : tl_set_contains(element->set, c);
}

#endif
