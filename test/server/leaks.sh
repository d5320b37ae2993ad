#!/usr/bin/env bash
# Errors and cancels in a loop leave the backend's memory flat: lookups, code pages and the loader.
source tools/lib/test.sh

[[ -r /proc/self/status ]] || skip "needs /proc to see what ICU allocates"
[[ -z ${SERVER_PROGRAM-} ]] || skip "under Valgrind, freed memory is held back"

sql <<'SQL'
CREATE TABLE pairs AS SELECT 'key' || i AS key, i::text AS value FROM generate_series(1, 100) AS i;
CREATE TABLE clashing AS TABLE pairs UNION ALL VALUES ('key1', 'other');
CREATE TABLE numbers (n int PRIMARY KEY);
CREATE TABLE rejects (LIKE translit_reject);

-- A cancel that arrives at a known place, whatever the speed of the machine.
CREATE FUNCTION cancel(value text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	IF value = '50' THEN
		PERFORM pg_cancel_backend(pg_backend_pid()), pg_sleep(60);
	END IF;
	RETURN value;
END $$;
CREATE VIEW cancelling AS SELECT key, cancel(value) FROM pairs;
CREATE TABLE cancelled (n int CHECK (cancel(n::text) <> '1'));
CREATE VIEW cancelled_view AS TABLE cancelled;

CREATE TABLE failures (code text, query text);
INSERT INTO failures VALUES
	('21000', $$SELECT replace_list('a', 'clashing', match => 'word', ignore_case => true)$$),
	('P0002', $$SELECT replace_list('a', 'pairs', unmatched => 'error')$$),
	('42703', $$SELECT replace_list('a', 'pairs', 'nope')$$),
	('57014', $$SELECT replace_list('a', 'cancelling', match => 'substring')$$),
	('22004', $$SELECT replace_map('a', jsonb_build_object(random(), null), 'word')$$),
	('22021', $$SELECT decode_text('\xfffe610000d8')$$),
	('22P05', $$SELECT encode_text('山', 'cp037')$$),
	('22023', $$SELECT is_encodable('a', 'nope' || random())$$),
	('0A000', $$SELECT is_encodable('a', 'ISCII,version=0')$$),
	('57014', $$SELECT encoding_scan('cancelling', 'cp850')$$),
	('22P02', $$SELECT translit_load('numbers', encode_text(E'n\n1\nx', 'UTF-16'))$$),
	('54000', $$SELECT translit_load('numbers', E'n\n1\n1\nx', rejects => 'rejects', max_rejects => 1)$$),
	('22P04', $$SELECT translit_load_file('numbers', 'PG_VERSION')$$),
	('22P04', $$SELECT translit_format('numbers', '\x1f8b08')$$),
	('22P02', $$SELECT translit_rows(NULL::numbers, E'n\nN/A')$$),
	('22P05', $$SELECT translit_write('SELECT ''山''', '{"encoding": "cp037"}')$$),
	('57014', $$SELECT translit_write('TABLE cancelling')$$),
	('57014', $$SELECT translit_load('cancelled', E'n\n1\n2\n50', rejects => 'rejects')$$),
	('57014', $$SELECT translit_load('cancelled_view', E'n\n1\n2\n50', rejects => 'rejects')$$);

CREATE PROCEDURE fail(rounds int) LANGUAGE plpgsql AS $$
DECLARE
	failure failures;
BEGIN
	FOR failure IN SELECT failures.* FROM generate_series(1, rounds), failures LOOP
		BEGIN
			EXECUTE failure.query;
			RAISE 'no error';
		EXCEPTION WHEN OTHERS OR query_canceled THEN
			ASSERT SQLSTATE = failure.code, failure.query || ': ' || SQLERRM;
		END;
	END LOOP;
END $$;

-- The contexts count every byte, and the system also counts what ICU allocates.
CREATE VIEW memory AS
SELECT (SELECT sum(used_bytes) / 1024 FROM pg_backend_memory_contexts) AS contexts_kb,
       substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\s*(\d+)')::int AS process_kb;
SQL

growth=$(sql <<'SQL'
CALL fail(500);
TABLE memory \gset
CALL fail(500);
TABLE memory \gset
CALL fail(500);
CALL fail(500);
SELECT contexts_kb::int - :contexts_kb::int, process_kb - :process_kb FROM memory;
SQL
)
[[ $growth =~ ^-?[0-9]+\|-?[0-9]+$ ]] || die "expected two amounts of memory, got \"$growth\""
((${growth%|*} < 16 && ${growth#*|} < 512)) || die "1000 rounds added (contexts|process) $growth kB"
