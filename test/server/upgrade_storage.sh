#!/usr/bin/env bash
# A refresh reads the rows that a table does not hold itself, as under Citus and TimescaleDB.
source tools/lib/test.sh

gcc -shared -fPIC -D_GNU_SOURCE -idirafter tools/lib/include -I"$("$PG_CONFIG" --includedir-server)" \
	-I"$("$PG_CONFIG" --includedir)" -o "$SCRATCH/rows_elsewhere.so" test/server/rows_elsewhere.c
export PGOPTIONS="-c session_preload_libraries=$SCRATCH/rows_elsewhere.so"

# spell_as LETTER: stands in for a new ICU.
spell_as() {
	sql -c "CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE RETURN translit_rules(\$1, 'ө > $1;')"
}

# refresh_with LETTER
refresh_with() {
	spell_as "$1" && pretend_upgrade && sql -c 'CALL translit_refresh()'
}

# The storage has no dependent of its own, so the refresh can find its rows only through the shell.
spell_as o
sql <<'SQL'
CREATE TABLE storage (name text, latin text);
CREATE TABLE shell (name text CONSTRAINT not_u CHECK (spell(name) <> 'u'), latin text);
INSERT INTO storage VALUES ('ө', 'o');
SQL
expect 'the rows of the shell' '0 1' "$(sql -c 'SELECT count(*) FROM ONLY shell' -c 'SELECT count(*) FROM shell' | xargs)"
refresh_with e
expect_error 'check constraint "not_u" is violated' refresh_with u

# This storage does not compute the column, so no update mends it, and the refresh must not pass.
sql -c 'DROP TABLE shell' -c 'CREATE TABLE shell (name text, latin text GENERATED ALWAYS AS (spell(name)) STORED)'
refresh_with o
expect_error 'still out of date after an update' refresh_with e
sql -c 'DROP TABLE shell'

# The shell is the older table, so a domain's constraint is checked there first.
sql <<'SQL'
CALL translit_refresh();
DROP TABLE storage;
CREATE DOMAIN not_i AS text CONSTRAINT not_i CHECK (spell(VALUE) <> 'i');
CREATE TABLE shell (name not_i);
CREATE TABLE storage (LIKE shell);
INSERT INTO storage VALUES ('ө');
SQL
expect_error 'is violated by some row of relation "shell"' refresh_with i
sql -c 'DROP TABLE shell, storage'

# An index has no entries for rows that are elsewhere. That matters only if it must keep them apart.
sql -c 'CREATE TABLE opaque (name text)' -c 'CREATE INDEX ON opaque (spell(name))'
refresh_with o
sql -c 'CREATE UNIQUE INDEX ON opaque (spell(name))'
expect_error 'cannot be checked for rows that now collide' refresh_with e
sql -c 'DROP TABLE opaque'

# A foreign partition is held to its bounds too, since a query skips it by them.
echo 'ө' >"$SCRATCH/names"
sql <<SQL
CREATE EXTENSION file_fdw;
CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
CREATE TABLE parted (name text) PARTITION BY LIST (spell(name));
CREATE FOREIGN TABLE remote PARTITION OF parted FOR VALUES IN ('o') SERVER files OPTIONS (filename '$SCRATCH/names');
SQL
refresh_with o
expect_error 'HINT:  Detach it' refresh_with u
