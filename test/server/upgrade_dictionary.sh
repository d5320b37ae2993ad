#!/usr/bin/env bash
# What happens to the system's MeCab dictionary does not reach a server, and what happens to the
# server's own copy is noticed.
source tools/lib/test.sh

system=${MECAB_DICTIONARY:-/var/lib/mecab/dic/ipadic-utf8}
[[ $(sql -c 'SELECT translit_version()') != *'no MeCab' ]] || skip "this build has no MeCab"
version=$(sql -c 'SELECT translit_version()')

# A user dictionary with another reading, named in the settings of a copy that stands for the system's.
cp -rL "$system" "$SCRATCH/ipadic"
echo '札幌,1293,1293,-9000,名詞,固有名詞,地域,一般,*,*,札幌,フダホロ,フダホロ' >"$SCRATCH/user.csv"
"$(mecab-config --libexecdir)/mecab-dict-index" -d /usr/share/mecab/dic/ipadic -u "$SCRATCH/user.dic" \
	-f UTF-8 -t UTF-8 "$SCRATCH/user.csv" &>"$SCRATCH/log" || skip "cannot compile a user dictionary here"
echo "userdic = $SCRATCH/user.dic" >>"$SCRATCH/ipadic/dicrc"

build=$(build_directory)
stage_server
mkdir -p "$SCRATCH/copy/build"
cp -a Makefile translit* src tools "$SCRATCH/copy"
cat >"$SCRATCH/install" <<SCRIPT
source "$SCRATCH/copy/tools/lib/common.sh"
make_in "$build" '' install DESTDIR="$SCRATCH/$build" MECAB_DICTIONARY="$SCRATCH/ipadic"
SCRIPT
bash "$SCRATCH/install"
new_cluster japanese
use_cluster japanese
new_database places
expect 'the version' "$version" "$(sql -c 'SELECT translit_version()')"

# The session has its dictionary mapped while translit is installed again, and while the package
# empties the files that it is about to rewrite.
expect 'readings' 'sapporo kyoto osaka' "$(sql <<SQL | xargs
SELECT romanize('札幌', 'ja');
\! bash $SCRATCH/install
SELECT romanize('京都', 'ja');
\! truncate -s 0 $SCRATCH/ipadic/*
SELECT romanize('大阪', 'ja');
SQL
)"
expect 'a new session' sapporo "$(sql -c "SELECT romanize('札幌', 'ja')")"

mapped="SELECT pg_read_file('/proc/self/maps') ~ 'sys[.]dic'"
expect 'a check of the version does not open the dictionary' 'b f sapporo t' \
	"$(sql -c "SELECT romanize('б')" -c "$mapped" -c "SELECT romanize('札幌', 'ja')" -c "$mapped" | xargs)"

# Without its dictionary the server says so, and what needs no dictionary goes on working.
installed=$SCRATCH/$build$("$PG_CONFIG" --pkglibdir)/translit-ipadic
found="SET enable_seqscan = off; SELECT name FROM places WHERE romanize(name) = 'Moskva'"
sql -c "CREATE TABLE places (name) AS VALUES ('Москва')" -c 'CREATE INDEX ON places (romanize(name))'
japanese_tests=(make_in "$build" '' installcheck REGRESS='romanize_japanese romanize_name_japanese' ISOLATION=)
"${japanese_tests[@]}"
mv "$installed" "$SCRATCH/aside"
expect 'a Russian index' Москва "$(sql -c "$found")"
expect_error 'IPA dictionary is not installed' sql -c "SELECT romanize('札幌', 'ja')"
expect_error 'installcheck] Error' "${japanese_tests[@]}"

# That session's check of the version did not cover a dictionary, so it must not read with one.
expect_error 'installed after this session began' sql <<SQL
$found;
\! mv $SCRATCH/aside $installed
SELECT romanize('札幌', 'ja');
SQL
expect 'a reading in a new session' sapporo "$(sql -c "SELECT romanize('札幌', 'ja')")"

echo 123 >"$installed/identity"
expect_error 'translit_refresh()' sql -c "$found"
