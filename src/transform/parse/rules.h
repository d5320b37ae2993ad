/* ICU's rule syntax (UTS #35, part 2, "Transforms"). */
#ifndef TL_TRANSFORM_PARSE_RULES_H
#define TL_TRANSFORM_PARSE_RULES_H

#include "transform/parse/side.h"

/* Blocks of :: steps and of conversion rules alternate, starting with steps[0]. */
typedef struct TlProgram
{
	const TlSet *filter;
	TL_ARRAY(TlStepList) step_blocks;
	TL_ARRAY(TlRuleList) rule_blocks;
	TlCallList calls;
} TlProgram;

/*
 * Elements and sets go to the scanner's arena, the lists to its scratch.
 *
 * ICU misreads some filters, quantifiers and cursors. Its own rules must give its results, so they
 * are read as it reads them, and so are our rule files. A user's rules are read as UTS #35 says,
 * and are checked for a rule that an earlier one hides.
 */
bool tl_parse_rules(TlScanner *scanner, bool reverse, bool from_user, TlProgram *program);

#endif
