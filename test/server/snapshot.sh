#!/usr/bin/env bash
# The engine's snapshot is the same at every build, and leaves the library under 20 MB.
source tools/lib/test.sh

directory=$(build_directory)
[[ -s $directory/build/snapshot.bin ]] || skip "this build has no snapshot"

# With this, glibc fills new memory with other bytes, which must not reach the snapshot.
MALLOC_PERTURB_=165 "$directory/build/precompute" | cmp - "$directory/build/snapshot.bin"

strip -o "$SCRATCH/stripped" "$directory/translit.so"
bytes=$(wc -c <"$SCRATCH/stripped")
((bytes < 20000000)) || die "the library has $bytes bytes; lower the rounds in tools/precompute/main.c"
