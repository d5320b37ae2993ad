/*
 * ICU's own parsers, the reference, leak on some malformed input. The engine never gives them any.
 */
#ifndef TEST_ICU_LEAKS_H
#define TEST_ICU_LEAKS_H

const char *__lsan_default_suppressions(void);

const char *
__lsan_default_suppressions(void)
{
	return "leak:libicu";
}

#endif
