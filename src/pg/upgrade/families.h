/* The families of functions, and the version of each one's results. */
#ifndef TL_PG_UPGRADE_FAMILIES_H
#define TL_PG_UPGRADE_FAMILIES_H

/* The table in families.c says which functions belong to each, and what they depend on. */
typedef enum TlFamily
{
	TL_FAMILY_TRANSLIT,
	TL_FAMILY_RULES,
	TL_FAMILY_BASE_CHARS,
	TL_FAMILY_MATCHING,
	TL_FAMILY_CODE_PAGES,
	TL_FAMILY_READ,
	TL_FAMILY_ROMANIZE,
	TL_FAMILY_NAMES,
	TL_FAMILY_CLEANING,
	TL_FAMILY_SEARCH, /* dictionaries in the mode base_chars, which fold more than the function */
	TL_FAMILY_COUNT   /* also stands for none */
} TlFamily;

typedef uint32 TlFamilySet;

#define TL_FAMILY_BIT(family) ((TlFamilySet) 1 << (family))
#define TL_ALL_FAMILIES (TL_FAMILY_BIT(TL_FAMILY_COUNT) - 1)

const char *tl_family_name(TlFamily family);

/* Of one of the extension's functions. */
TlFamily tl_family_of_function(Oid function);
TlFamily tl_family_of_name(const char *function);

/* All that the family's results depend on, in ASCII with no quotes. Never freed. */
const char *tl_running_version(TlFamily family);

/* Whether results of the recorded version are those of the running one. */
bool tl_version_is_current(TlFamily family, const char *recorded);

/* Changes whenever the version of any family does. */
char *tl_overall_version(void);

#endif
