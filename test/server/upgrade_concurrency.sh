#!/usr/bin/env bash
# A session follows what another does to the record, and never sees old rows beside new results.
source tools/lib/test.sh

sql -f test/pretend_upgrade.sql -f - >"$SCRATCH/outcomes" <<'SQL'
CREATE EXTENSION dblink;
CREATE ROLE concurrent_heir;
CREATE FUNCTION spell(text) RETURNS text IMMUTABLE RETURN translit($1, 'Lower');
CREATE TABLE names (name text, spelled text GENERATED ALWAYS AS (spell(name)) STORED);
CREATE TABLE others (name text);
CREATE INDEX others_index ON others (translit(name, 'Upper'));
CREATE INDEX ON names (base_chars(name));
INSERT INTO names VALUES ('Ab');
SELECT FROM unnest('{reader, exporter}'::text[]) AS session,
            dblink_connect(session, format('host=%s dbname=%s user=postgres', :'HOST', :'DBNAME'));

-- The last value that a session has been sent for, or its SQLSTATE.
CREATE FUNCTION answer(session text DEFAULT 'reader') RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	BEGIN
		SELECT * INTO result FROM dblink_get_result(session) AS (value text);
	EXCEPTION WHEN OTHERS THEN
		result := SQLSTATE;
	END;
	PERFORM FROM dblink_get_result(session) AS (value text);
	RETURN result;
END $$;
CREATE FUNCTION ask(query text, session text DEFAULT 'reader') RETURNS text
RETURN (SELECT answer(session) FROM dblink_send_query(session, query));

-- Sends a statement to the reader, and returns once that waits for a lock.
CREATE PROCEDURE block(query text) LANGUAGE plpgsql AS $$
BEGIN
	PERFORM dblink_send_query('reader', query);
	WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted) LOOP
		ASSERT dblink_is_busy('reader') = 1, 'it did not wait';
		PERFORM pg_sleep(0.01);
	END LOOP;
END $$;

\set call '$$SELECT translit(''a'', ''Upper'')$$'
\set upgrade 'CALL pg_temp.pretend_upgrade(''translit'');'
\set begin 'ask(''BEGIN ISOLATION LEVEL REPEATABLE READ''), ask(''SELECT count(*) FROM pg_am WHERE false'')'

SELECT 'current', ask(:call), ask('PREPARE folded AS ' || :call), ask('EXECUTE folded');
:upgrade
SELECT 'stale', ask(:call), ask('EXECUTE folded');
BEGIN;
CALL translit_refresh();
SELECT 'during a refresh', ask(:call), ask($$SELECT base_chars('é')$$);
CALL block('CALL translit_refresh()');
COMMIT;
SELECT 'after it', answer(), ask(:call), ask('EXECUTE folded');

-- A query beside a GRANT on the record writes nothing, so it does not wait.
CALL pg_temp.pretend_upgrade('romanize');
BEGIN;
GRANT ALL ON FUNCTION translit_record TO concurrent_heir;
SELECT 'beside a grant', ask($$SELECT romanize('ж')$$);
COMMIT;

-- Only the families that a refresh has changed are refused to an older snapshot.
CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE RETURN translit($1, 'Upper');
:upgrade
SELECT :begin \g /dev/null
SELECT ask('BEGIN ISOLATION LEVEL REPEATABLE READ', 'exporter') AS started,
       ask('SELECT pg_export_snapshot()', 'exporter') AS snapshot \gset
CALL translit_refresh();
\set found '$$SELECT count(*) FROM names WHERE spelled = spell(''Ab'')$$'
SELECT 'an old snapshot', ask($$SELECT base_chars('é') || romanize('ж')$$), ask(:found), ask('ROLLBACK'), ask(:found);
SELECT 'an imported one', ask('BEGIN ISOLATION LEVEL REPEATABLE READ'),
       ask(format('SET TRANSACTION SNAPSHOT %L', :'snapshot')), ask(:found), ask('ROLLBACK'), ask('ROLLBACK', 'exporter');

-- Nor does a transaction's own refresh show it an old row beside a new one.
CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE RETURN translit($1, 'Lower');
:upgrade
SELECT :begin \g /dev/null
DELETE FROM names;
SELECT 'a refresh from an old snapshot', ask('CALL translit_refresh()'), ask('ROLLBACK');
SELECT :begin \g /dev/null
CALL translit_refresh();
INSERT INTO names VALUES ('Ab');
SELECT 'a refresh after another', ask('CALL translit_refresh()'), ask('ROLLBACK');

-- A cursor keeps its snapshot, while later statements get new ones.
CREATE FUNCTION hidden(text) RETURNS text LANGUAGE plpgsql AS 'BEGIN RETURN spell($1); END';
:upgrade
SELECT ask('BEGIN'), ask('DECLARE old CURSOR FOR SELECT spelled || hidden(name) FROM names') \g /dev/null
CALL translit_refresh();
SELECT 'a cursor', ask(:call), ask('FETCH old'), ask('ROLLBACK');
:upgrade

-- A refresh waits for a change to a table, and does not act as the former owner.
BEGIN;
ALTER TABLE names OWNER TO concurrent_heir;
CALL block('CALL translit_refresh()');
COMMIT;
SELECT 'a new owner', answer(), ask('CALL translit_refresh()'), ask(:found);
:upgrade
BEGIN;
DROP INDEX others_index;
ALTER TABLE names DROP spelled;
CALL block('CALL translit_refresh()');
COMMIT;
SELECT 'dropped objects', answer(), ask(:call);
SQL

diff -u - "$SCRATCH/outcomes" <<'OUTCOMES'
current|A|PREPARE|A
stale|55000|55000
during a refresh|55000|e
after it|CALL|A|A
beside a grant|zh
an old snapshot|ezh|40001|ROLLBACK|1
an imported one|BEGIN|SET|40001|ROLLBACK|ROLLBACK
a refresh from an old snapshot|40001|ROLLBACK
a refresh after another|40001|ROLLBACK
a cursor|A|40001|ROLLBACK
a new owner|40001|CALL|1
dropped objects|CALL|A
OUTCOMES
