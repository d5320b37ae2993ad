#!/usr/bin/env bash
# Lookups that need more than one plain database: foreign tables, a standby, timeouts and encodings.
source tools/lib/test.sh

sql <<SQL
CREATE EXTENSION postgres_fdw;
CREATE SERVER here FOREIGN DATA WRAPPER postgres_fdw
	OPTIONS (host '$PGHOST', port '$PGPORT', dbname '$PGDATABASE', extensions 'translit');
CREATE USER MAPPING FOR CURRENT_USER SERVER here;
SQL
sql <<'SQL'
CREATE TABLE plain AS SELECT 'a' AS search, 4 AS code;
CREATE FOREIGN TABLE far (search text, code integer) SERVER here OPTIONS (table_name 'plain');
SQL

# The session's own snapshot stands still, and only the foreign server sees the update.
expect "a foreign lookup" '4 5' "$(
	sql <<-'SQL' | xargs
		BEGIN ISOLATION LEVEL REPEATABLE READ;
		SELECT replace_list('a', 'far');
		UPDATE far SET code = 5;
		SELECT replace_list('a', 'far');
		COMMIT;
	SQL
)"

shipped=$(sql <<'SQL' | grep 'Remote SQL'
EXPLAIN VERBOSE SELECT FROM far
WHERE null_default(search, '#') = 'a' AND null_default(search, '#', '{x}') = 'a'
      AND replace_map(search, '{"a": "b"}') = 'b' AND replace_list(search, 'plain') = '1';
SQL
)
expect "functions that postgres_fdw ships" 'null_default null_default replace_map' \
	"$(grep -Eo 'null_default|replace_[a-z]+' <<<"$shipped" | sort | xargs)"

new_standby replica
expect "a standby sees what it replays" '5 6' "$(
	sql -h "$SCRATCH/replica" <<-'SQL' | xargs
		BEGIN;
		SELECT replace_list('a', 'plain');
		\! psql -Xqc 'UPDATE plain SET code = 6'
		DO 'BEGIN WHILE (SELECT code FROM plain) <> 6 LOOP PERFORM pg_sleep(0.01); END LOOP; END';
		SELECT replace_list('a', 'plain');
	SQL
)"
stop_cluster replica

# A cancel leaves a half-built automaton in the cache. It must serve the next call.
sql -c "CREATE TABLE many AS SELECT md5(i::text), 'x' AS code FROM generate_series(1, 100000) AS i"
expect "two timeouts, then the result" '57014 57014 t' "$(
	sql -v ON_ERROR_STOP=0 2>/dev/null <<-'SQL' | xargs
		CREATE TEMPORARY TABLE long AS SELECT string_agg(md5, '') AS value FROM many;
		SELECT replace_list('', 'many', match => 'substring');
		\set query 'SELECT replace_list(value, ''many'', match => ''substring'') = repeat(''x'', 100000) FROM long'
		SET statement_timeout = '20ms';
		:query;
		\echo :SQLSTATE
		:query;
		\echo :SQLSTATE
		RESET statement_timeout;
		:query;
	SQL
)"

# in_encoding ENCODING KEY TEXT: TEXT with KEY replaced in any case, KEY as a value, and as a marker.
in_encoding() {
	new_database "lookups_$1" -E "$1" --locale C
	sql -v key="$2" -v text="$3" <<-'SQL'
		CREATE TABLE one AS SELECT :'key' AS key, '<' || :'key' || '>' AS code;
		SELECT replace_list(:'text', 'one', match => 'word', ignore_case => true),
		       replace_map(:'key', jsonb_build_object(:'key', :'text')),
		       null_default(' ' || :'key', '#', ARRAY[:'key']);
	SQL
}

expect LATIN1 '<größe> größer|GRÖSSE größer|#' "$(in_encoding LATIN1 größe 'GRÖSSE größer')"
expect EUC_JP '<ａ東>、ａ東京|Ａ東、ａ東京|#' "$(in_encoding EUC_JP ａ東 Ａ東、ａ東京)"
expect SQL_ASCII '<é> éa|É éa|#' "$(in_encoding SQL_ASCII é 'É éa')"
export PGDATABASE=lookups_SQL_ASCII
expect "bytes that are not UTF-8, as a whole value" 1 \
	"$(PGCLIENTENCODING=SQL_ASCII sql -c "UPDATE one SET key = E'\xff', code = 1" -c "SELECT replace_list(E'\xff', 'one')")"
expect_error 'invalid byte sequence' sql -c "SELECT replace_list('a', 'one', match => 'word')"
