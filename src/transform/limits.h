/* The documented limits of ids and rules. */
#ifndef TL_TRANSFORM_LIMITS_H
#define TL_TRANSFORM_LIMITS_H

#define TL_MAX_ID_BYTES 4096
#define TL_MAX_ID_STEPS 32

/* Counted with every use of a variable replaced by its value. */
#define TL_MAX_RULE_BYTES (1 << 20)
#define TL_MAX_NESTING 64
#define TL_MAX_RULE_PASSES 64
#define TL_MAX_SEGMENTS 64

/* The ranges of code points that evaluating all sets may handle. */
#define TL_MAX_SET_WORK (1 << 22)

#define TL_MAX_GROWTH 256
#define TL_MIN_RESULT_LIMIT 4096
#define TL_MAX_RESULT_BYTES ((1 << 30) - 8)

/* Matching steps: a fixed allowance, and more for each byte and each pass. */
#define TL_BASE_STEPS (1 << 22)
#define TL_STEPS_PER_BYTE 128

/* How often one pass may apply rules, for each byte, before it counts as never stopping. */
#define TL_REWRITES_PER_BYTE 32

#endif
