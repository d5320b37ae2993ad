/* Words that are apart in one name and joined in the other: Abdul Rahman and Abdulrahman. */
#ifndef TL_MATCHING_JOINING_H
#define TL_MATCHING_JOINING_H

#include "romanize/matching/pair.h"

/*
 * Lengthens the shorter word of a pair with free words of its side, and then whichever is the
 * shorter, while that makes them more alike. False if it took none.
 */
bool tl_join_words(const TlComparison *comparison, TlSide sides[2], TlNamePart words[2],
				   TlPair *pair);

#endif
