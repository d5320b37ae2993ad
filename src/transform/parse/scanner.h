/* The words of ids and rules: blanks, names, escapes, variables, and errors with their place. */
#ifndef TL_TRANSFORM_PARSE_SCANNER_H
#define TL_TRANSFORM_PARSE_SCANNER_H

#include "base/error.h"
#include "base/intern.h"
#include "transform/model/rule.h"
#include "transform/parse/property.h"

#define TL_END_OF_SOURCE (-1)

typedef struct TlVariable
{
	TlPattern value;
	size_t expanded_bytes;
} TlVariable;

typedef struct TlScanner
{
	TlText source;
	const char *at;
	bool is_id;       /* else rules */
	bool from_user;   /* rules that mean what they say; see rules.h */
	TlArena *arena;   /* for what the parsers return */
	TlArena *scratch; /* for all else */
	TlError *error;
	TlProperties *properties;
	size_t set_work;
	size_t added_bytes; /* by expanding variables */
	TlInterner variable_names;
	TL_ARRAY(TlVariable) variables;
} TlScanner;

static inline TlText
tl_scan_rest(const TlScanner *scanner)
{
	return tl_text_between(scanner->at, tl_text_end(scanner->source));
}

static inline TlChar
tl_scan_peek(const TlScanner *scanner)
{
	return tl_scan_rest(scanner).length > 0 ? tl_utf8_peek(scanner->at) : TL_END_OF_SOURCE;
}

static inline TlChar
tl_scan_next(TlScanner *scanner)
{
	return tl_scan_rest(scanner).length > 0 ? tl_utf8_next(&scanner->at) : TL_END_OF_SOURCE;
}

bool tl_is_blank(TlChar c);

/* Skips blanks and returns the next character without taking it. */
TlChar tl_scan_blanks(TlScanner *scanner);

/* Whether the source goes on with this text. */
bool tl_scan_sees(const TlScanner *scanner, const char *text);

/* Skips blanks, and takes the text if it comes next. */
bool tl_scan_accept(TlScanner *scanner, const char *text);

/* Takes an identifier; empty if none comes next. */
TlText tl_scan_name(TlScanner *scanner);

/* Takes what follows a backslash. */
bool tl_scan_escape(TlScanner *scanner, TlChar *c);

/* The value of a variable, counted against the limit on the size of rules. */
bool tl_scan_expand(TlScanner *scanner, TlText name, TlPattern *value);

/* Fails if the rules, with the variables used so far expanded, are past the limit. */
bool tl_scan_check_size(TlScanner *scanner);

/* Both return false. */
bool tl_syntax_error(TlScanner *scanner, const char *problem);
bool tl_nesting_error(TlScanner *scanner);

/* For "%.*s": the text, cut to what suits a message. */
#define TL_QUOTED(text) (int) tl_utf8_clip(text, 200).length, (text).bytes

#endif
