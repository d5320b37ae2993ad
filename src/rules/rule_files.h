/* The rule files and word lists under here, which tools/embed-rules compiles into the library. */
#ifndef TL_RULE_FILES_H
#define TL_RULE_FILES_H

typedef struct TlRuleFile
{
	const char *name; /* the file's name without its ending */
	const char *text; /* UTF-8, terminated */
} TlRuleFile;

/* The *.rules and the *.list files. Each table ends with an entry whose name is NULL. */
extern const TlRuleFile tl_rule_files[];
extern const TlRuleFile tl_list_files[];

#endif
