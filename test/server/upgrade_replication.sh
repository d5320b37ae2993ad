#!/usr/bin/env bash
# Each side of a publication of all tables keeps its own record.
source tools/lib/test.sh

new_cluster publisher wal_level=logical synchronous_standby_names=copy synchronous_commit=local
source="host=$SCRATCH/publisher port=5432 dbname=postgres user=postgres"
sql -d "$source" -c 'CREATE EXTENSION translit'
for side in "$source" "$PGDATABASE"; do
	sql -d "$side" -c 'CREATE TABLE names (name text PRIMARY KEY)' -c 'CREATE INDEX ON names (translit(name))'
done
sql -d "$source" -c 'CREATE PUBLICATION everything FOR ALL TABLES'
expect 'what is published' names "$(sql -d "$source" -c 'SELECT tablename FROM pg_publication_tables')"
sql -c "CREATE SUBSCRIPTION copy CONNECTION '$source' PUBLICATION everything WITH (copy_data = off)" 2>/dev/null

# publish STATEMENT: runs it there, and waits until it has been applied here.
publish() {
	timeout 120 psql -Xq -d "$source" -c 'SET synchronous_commit = remote_apply' -c "$1"
}

record=$(sql -c 'SELECT * FROM translit_record()')
publish "INSERT INTO names VALUES ('а')"
PGHOST=$SCRATCH/publisher PGDATABASE=postgres pretend_upgrade
publish 'TRUNCATE names'
expect 'the record of the subscriber' "$record" "$(sql -c 'SELECT * FROM translit_record()')"
sql -d "$source" -c 'CALL translit_refresh()'
publish "INSERT INTO names VALUES ('б')"
expect 'the copy' b "$(sql -c 'SELECT translit(name) FROM names')"
sql -c 'DROP SUBSCRIPTION copy' 2>/dev/null
