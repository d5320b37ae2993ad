/* From ids and rules to a tree of passes. All functions return NULL on error. */
#ifndef TL_TRANSFORM_COMPILE_TREE_H
#define TL_TRANSFORM_COMPILE_TREE_H

#include "transform/compile/registry.h"

typedef struct TlCompiler
{
	TlRegistry *registry;
	TlArena *arena; /* for the passes; those of entries go to the registry */
	TlArena *scratch;
	TlError *error;
	bool from_user;
} TlCompiler;

TlScanner tl_compiler_scanner(const TlCompiler *compiler, TlText source, bool is_id);

TlPass *tl_compile_id(const TlCompiler *compiler, TlText id);
TlPass *tl_compile_rules(const TlCompiler *compiler, TlText rules, bool reverse);

/* Compiles an entry once. Rule data that cannot be read is TL_UNSUPPORTED. */
TlPass *tl_compile_entry(const TlCompiler *caller, TlEntry *entry);

/* A filtered step, and each script of Any-X, is compiled when the text first reaches it. */
TlPass *tl_filter_body(TlJob *job, TlPass *filter);
TlPass *tl_dispatch_child(TlJob *job, TlPass *dispatch, UScriptCode script);

#endif
