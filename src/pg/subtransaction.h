/* Running a step in a subtransaction, as a block of PL/pgSQL with a handler does. */
#ifndef TL_PG_SUBTRANSACTION_H
#define TL_PG_SUBTRANSACTION_H

/*
 * Returns the step's error, in the current memory context, or NULL. The step is rolled back if it
 * fails, and in any case unless it `commits`.
 */
ErrorData *tl_in_subtransaction(void (*step)(void *), void *argument, bool commits);

#endif
