#!/usr/bin/env bash
# A real upgrade from PostgreSQL 15 on ICU 72 to 18, whose ICU spells some names differently.
#
# Both are conda-forge's. Debian's 15.20 cannot be the old one: it gives every column an option,
# pg_attver, on which the pg_upgrade of 18.6 fails.
source tools/lib/test.sh

(($(server_major) < 18)) || skip "it brings its own servers, and runs with the older suites"
command -v micromamba >/dev/null || skip "the two servers come through micromamba"

spellings="SELECT translit('Өскемен'), translit('似')"
found="SET enable_seqscan = off;
	SELECT count(*) FROM app.places WHERE translit(name) IN (translit('Өскемен'), translit('似'))"

PG_CONFIG=$(conda_environment pg15-icu72 postgresql=15 icu=72 zlib)/bin/pg_config
export PG_CONFIG
stage_server
use_cluster old
init_cluster old --data-checksums
start_cluster old
new_database bare
new_database manual
grep -E '^(CREATE TABLE|INSERT INTO) towns' docs/upgrades.md | sql
new_database places
sql -c 'CREATE ROLE owner LOGIN' -c 'CREATE SCHEMA app AUTHORIZATION owner'
sql -U owner <<'SQL'
SET search_path = app, public;
CREATE TABLE places (name text, latin text GENERATED ALWAYS AS (translit(name)) STORED,
                     CHECK (translit(name) <> translit('ж')));
CREATE INDEX ON places (translit(name));
INSERT INTO places VALUES ('Өскемен'), ('似'), ('Москва');
CREATE TABLE parted (name text) PARTITION BY LIST (translit(name));
CREATE TABLE known PARTITION OF parted FOR VALUES IN (translit('Өскемен'), translit('似'));
CREATE TABLE others PARTITION OF parted DEFAULT;
INSERT INTO parted SELECT name FROM places;
SQL
old_spellings=$(sql -c "$spellings")
pg_dump --load-via-partition-root -f "$SCRATCH/dump.sql"
stop_cluster old

old_bin=$SERVER_BIN
PG_CONFIG=$(conda_pg_config 18)
stage_server
init_cluster new --data-checksums
as_server_user env -C "$SCRATCH/new" "$SERVER_BIN/pg_upgrade" --no-sync -U postgres -b "$old_bin" \
	-d "$SCRATCH/old/data" -D "$SCRATCH/new/data" >"$SCRATCH/log" ||
	die "$(tail -n 5 "$SCRATCH/log"; grep -rhi -A2 error: "$SCRATCH"/new/data/pg_upgrade_output.d)"
use_cluster new
start_cluster new

# With nothing stored, queries go on. Storing a first result waits for the refresh.
new_spellings=$(sql -d bare -c "$spellings")
[[ $new_spellings != "$old_spellings" ]] || die "both servers' ICU spell the names alike"
sql -d bare -c 'CREATE TABLE names (name text)' -c 'CREATE INDEX ON names (translit(name))'
expect_error 'HINT:  CALL translit_refresh()' sql -d bare -c "INSERT INTO names VALUES ('似')"
sql -d bare -c 'CALL translit_refresh()' -c "INSERT INTO names VALUES ('似')"

# advice [PSQL OPTION...]: the statements in the hint of a refresh that fails.
advice() {
	{ sql "$@" -c 'CALL translit_refresh()' 2>&1 || true; } | grep ';$'
}

export PGDATABASE=manual
sed -n '/^SET constraint_exclusion/,/^INSERT INTO/p' docs/upgrades.md >"$SCRATCH/advice"
expect "the manual's hint" "$(<"$SCRATCH/advice")" "$(advice)"
sql -f "$SCRATCH/advice"
expect "the manual's rows" 2 "$(sql -c 'SELECT count(*) FROM towns_latin')"

export PGDATABASE=places
expect_error 'HINT:  CALL translit_refresh()' sql -c "$found"
expect_error 55000 sql -v VERBOSITY=sqlstate -c "SELECT * FROM app.places WHERE translit(name) = 'a'"
expect_error 55000 sql -v VERBOSITY=sqlstate -c "INSERT INTO app.places VALUES ('似')"
expect 'dependents' 'index,partition key,generated column,constraint' \
	"$(sql -c "SELECT string_agg(kind, ',') FROM translit_dependents()")"
sql -c 'ANALYZE app.places'
expect 'the record' t "$(sql -c "SELECT version ^@ 'ICU 72' FROM translit_record() WHERE family = 'translit'")"

# is_sound WHEN
is_sound() {
	expect "$1: index" 2 "$(sql -c "$found")"
	expect "$1: column" 3 "$(sql -c 'SELECT count(*) FROM app.places WHERE latin = translit(name)')"
	expect "$1: moved rows" 3 "$(sql -c 'SELECT count(*) FROM app.others')"
	sql -c 'CREATE EXTENSION amcheck' \
		-c "SELECT bt_index_check('app.places_translit_idx', heapallindexed => true)" >/dev/null
}

advice -U owner >"$SCRATCH/advice"
sql -U owner -f "$SCRATCH/advice"
is_sound 'after the refresh'

createdb restored
export PGDATABASE=restored
sql -f "$SCRATCH/dump.sql" >/dev/null
is_sound 'after a logical restore'
