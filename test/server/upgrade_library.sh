#!/usr/bin/env bash
# A real change of library: a copy of the source gets other rules. Only what depends on those
# is refused, and random schemas come through their refresh whole, or unchanged with an error.
source tools/lib/test.sh

schemas=$((24 * ${TEST_EFFORT:-1}))
build=$(build_directory)

stage_server
new_cluster changing autovacuum_naptime=1 log_autovacuum_min_duration=0
use_cluster changing
sql -c 'CREATE ROLE alice' -c 'CREATE ROLE bob'
for ((seed = 1; seed <= schemas; seed++)); do
	new_database "random_$seed" -S file_copy
	sql -v seed="$seed" -f test/server/random_schema.sql >/dev/null
done

new_database unrelated
sql -c 'CREATE EXTENSION earthdistance CASCADE' 2>/dev/null
new_database names
sql <<'SQL'
CREATE TABLE names (name text) WITH (autovacuum_enabled = off);
CREATE INDEX ON names (base_chars(name));
CREATE INDEX ON names (translit(name));
CREATE INDEX summaries ON names USING brin (romanize(name)) WITH (pages_per_range = 1);
INSERT INTO names SELECT 'கமல் ' || number FROM generate_series(1, 2000) AS number;
CREATE TABLE unattended (LIKE names INCLUDING INDEXES) WITH (autovacuum_enabled = off);
INSERT INTO unattended TABLE names;
SQL
old_spelling=$(sql -c "SELECT romanize('கமல்')")
old_version=$(sql -c 'SELECT translit_version()')

mkdir -p "$SCRATCH/copy/build"
cp -a Makefile translit* src tools "$SCRATCH/copy"
cp -a "$build" "$SCRATCH/copy/build"

# append_to FILE LINE: installs a library that has the line at the end of that rule file.
append_to() {
	echo "$2" >>"$(find "$SCRATCH/copy/src" -name "$1")"
	stop_cluster changing
	(cd "$SCRATCH/copy" && make_in "$build" '' install DESTDIR="$SCRATCH/$build")
	start_cluster changing autovacuum_naptime=1
}

# families_changed_by FILE LINE: appends it, and prints the families that get a new version.
families_changed_by() {
	sql -d unrelated -c 'SELECT * FROM translit_record()' >"$SCRATCH/versions"
	append_to "$@" >&2
	sql -d unrelated -c 'CALL translit_refresh()' -c 'SELECT * FROM translit_record()' |
		grep -vxFf "$SCRATCH/versions" | cut -d'|' -f1 | paste -sd,
}

append_to tamil.rules '# A comment changes no result.'
expect 'the version after a comment' "$old_version" "$(sql -c 'SELECT translit_version()')"
expect 'a word list' names "$(families_changed_by korean.list '갛 Kah')"
expect 'a rule for cleaning' cleaning "$(families_changed_by nfc.rules ':: Null ;')"
expect 'a spelling' romanize,names "$(families_changed_by tamil.rules ':: Null ; k > q ;')"
[[ $(sql -d unrelated -c "SELECT romanize('கமல்')") != "$old_spelling" ]] || die "the rule changed nothing"
expect 'objects that never call us' '' "$(sql -d unrelated -c 'SELECT * FROM translit_dependents()')"

expect_error 'index public.summaries was computed by another version' sql -c "SELECT romanize('a')"
expect 'the other families' 'e|b' "$(sql -c "SELECT base_chars('é'), translit('б')")"

# Both compute the BRIN index's missing summaries. Nothing tells a session that autovacuum has run.
frozen=$(sql -c "SELECT relfrozenxid FROM pg_class WHERE relname = 'names'")
sql -c 'VACUUM (FREEZE, ANALYZE) names' -c 'ALTER TABLE unattended RESET (autovacuum_enabled)'
expect 'frozen' t "$(sql -c "SELECT age(relfrozenxid) < age('$frozen'::xid) FROM pg_class WHERE relname = 'names'")"
for ((tries = 0; tries < 600; tries++)); do
	[[ $(sql -c "SELECT autovacuum_count * autoanalyze_count FROM pg_stat_user_tables
		WHERE relname = 'unattended'") == 0 ]] || break
	sleep 0.5
done
((tries < 600)) || die "autovacuum did not finish: $(grep ERROR "$PGHOST/log")"
expect_error 'another version' sql -c "SELECT romanize('a')"
sql -c 'CALL translit_refresh()'
expect 'rows by the new spelling' 1 \
	"$(sql -c 'SET enable_seqscan = off' -c "SELECT count(*) FROM names WHERE romanize(name) = romanize('கமல் 1999')")"

for ((seed = 1; seed <= schemas; seed++)); do
	sql -d "random_$seed" -c 'SELECT refresh_and_check()' || die "the schema of seed $seed failed"
done >"$SCRATCH/outcomes"
sort "$SCRATCH/outcomes" | uniq -c
for outcome in moved rewrote 55000; do
	grep -q "$outcome" "$SCRATCH/outcomes" || die "no schema ended as \"$outcome\""
done

expect 'a base character' 'translit,translit_rules,base_chars,romanize,names,cleaning,text search' \
	"$(families_changed_by latin.rules ':: Null ; q > k ;')"
expect_error 'another version' sql -c "SELECT base_chars('é')"

# Other people's DDL does not need the library.
find "$SCRATCH/$build" -name translit.so -delete
expect_error 'could not access file' sql -c "SELECT base_chars('é')"
sql -c 'CREATE SCHEMA other' -c 'CREATE TABLE other.t (a integer CHECK (a > 0))' \
	-c 'CREATE INDEX ON other.t (a)' -c 'CREATE FUNCTION other.f() RETURNS integer RETURN 1'
expect 'the record' t "$(sql -c 'SELECT count(*) > 0 FROM translit_record()')"
