#!/usr/bin/env bash
# An install into a directory of its own, as docs/installing.md describes it.
source tools/lib/test.sh

(($(server_major) >= 18)) || skip "extension_control_path came with PostgreSQL 18"

make_in "$(build_directory)" '' install datadir="$SCRATCH/built/share" pkglibdir="$SCRATCH/built/lib"

# An image is mounted at another path than it was built in.
own=$SCRATCH/translit
mv "$SCRATCH/built" "$own"

SERVER_BIN=$("$PG_CONFIG" --bindir) # the server itself, which lacks the extension
export SERVER_BIN
init_cluster plain
cat >>"$SCRATCH/plain/data/postgresql.conf" <<SETTINGS
extension_control_path = '\$system:$own/share'
dynamic_library_path = '\$libdir:$own/lib'
SETTINGS
start_cluster plain
use_cluster plain
new_database places

expect 'a spelling' Moskva "$(sql -c "SELECT romanize('Москва')")"
expect 'the library' t "$(sql -c "LOAD 'translit'" \
	-c "SELECT strpos(pg_read_file('/proc/self/maps'), '$own/lib/translit.so') > 0")"
expect 'a parallel worker' Moskva "$(sql -c 'SET debug_parallel_query = on' \
	-c "SELECT romanize(name) FROM unnest(ARRAY['Москва']) AS name")"
[[ ${WITH_MECAB-} != no ]] || exit 0
expect 'a reading' sapporo "$(sql -c "SELECT romanize('札幌', 'ja')")"

# What a copy of lib/translit* into an image leaves.
mv "$own"/lib/translit-ipadic/* "$own/lib"
expect_error "dictionary is not installed in \"$own/lib/translit-ipadic\"" \
	sql -c "SELECT romanize('札幌', 'ja')"
