#!/usr/bin/env bash
# The version check on a standby and in parallel workers.
source tools/lib/test.sh

# A commit waits for the standby only where on_primary asks for that.
new_cluster primary synchronous_standby_names=walreceiver synchronous_commit=local autovacuum=off
use_cluster primary
new_database names

sql <<'SQL'
CREATE FUNCTION outcome(letter text DEFAULT 'б') RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	RETURN translit(letter);
EXCEPTION WHEN object_not_in_prerequisite_state THEN
	RETURN 'stale';
END $$;
CREATE FUNCTION hidden(text) RETURNS text PARALLEL SAFE LANGUAGE plpgsql
AS 'BEGIN RETURN translit($1); END';
CREATE TABLE names (name text) WITH (parallel_workers = 2);
INSERT INTO names SELECT 'ө' || number FROM generate_series(1, 1000) AS number;
CREATE INDEX ON names (translit(name));
SQL

# The planner cannot see into hidden(), so the refusal is a worker's own.
in_workers='SET parallel_setup_cost = 0; SET parallel_leader_participation = off;'
pretend_upgrade
expect_error $'RETURN\nparallel worker' \
	sql -c "$in_workers SELECT count(*) FROM names WHERE hidden(name) = ''"

# Workers build an index, even in a refresh that nobody else can see yet.
for build in 'CALL translit_refresh()' 'BEGIN; CREATE INDEX ON names (romanize(name)); ROLLBACK'; do
	log=$(sql -c 'SET client_min_messages = debug1' -c "$build" 2>&1)
	[[ $log == *'with request for 2 parallel workers'* ]] || die "no parallel build: $log"
done

pretend_upgrade
new_standby replica
expect_error "Run the primary's version here" sql -h "$SCRATCH/replica" -c "SELECT translit('б')"
expect_error 'read-only' sql -h "$SCRATCH/replica" -c 'CALL translit_refresh()'

# on_primary STATEMENT: a psql command that runs it there, and waits until the standby has replayed it.
on_primary() {
	echo "\\! psql -Xq -f test/pretend_upgrade.sql -c 'SET synchronous_commit = remote_apply' -c \"$1\""
}

# The last object is made as by a primary that runs the recorded version.
expect 'a standby session follows the primary' 'stale b b stale' "$(
	sql -h "$SCRATCH/replica" <<SQL | xargs
SELECT outcome();
$(on_primary 'CALL translit_refresh()')
SELECT outcome();
$(on_primary 'DROP INDEX names_translit_idx')
$(on_primary 'CALL pg_temp.pretend_upgrade()')
SELECT outcome();
$(on_primary 'CREATE TABLE checked (name text CHECK (translit(name) = name))')
SELECT outcome();
SQL
)"

expect 'a snapshot on the standby from before a refresh' 'ERROR: 40001 b' "$(
	psql -XqAt -v VERBOSITY=sqlstate -h "$SCRATCH/replica" 2>&1 <<SQL | xargs
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT FROM names LIMIT 0;
$(on_primary 'CALL translit_refresh()')
SELECT outcome();
ROLLBACK;
SELECT outcome();
SQL
)"
