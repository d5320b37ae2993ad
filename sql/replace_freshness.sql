\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE SCHEMA freshness;
SET search_path = freshness, public;

CREATE TABLE plain (key text, code text);
CREATE TABLE indexed (key text PRIMARY KEY, code text) WITH (autovacuum_enabled = off);
CREATE TEMPORARY TABLE passing (key text, code text);
CREATE TABLE parted (key text, code text) PARTITION BY HASH (key);
CREATE TABLE part_0 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE part_1 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE beneath (key text, code text) WITH (autovacuum_enabled = off);
CREATE VIEW viewed AS TABLE beneath;
CREATE TABLE log (value text);

-- Seeded random writes, rollbacks and commits. After each, the result must be a subquery's.
CREATE FUNCTION compare(lookup regclass, match text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
	key text := floor(random() * 3);
	got text := replace_list(key, lookup, match => match, unmatched => 'null');
	wanted text;
BEGIN
	EXECUTE format('SELECT code FROM %s WHERE key = $1', lookup) INTO wanted USING key;
	ASSERT got IS NOT DISTINCT FROM wanted, format('%s in %s is %s, not %s', key, lookup, wanted, got);
END $$;
CREATE FUNCTION disturb(lookup regclass, stored regclass, match text, depth integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
	key text := floor(random() * 3);
	choice float8;
BEGIN
	FOR step IN 1..4 LOOP
		choice := random();
		IF choice < 0.2 THEN
			EXECUTE format('DELETE FROM %1$s WHERE key = $1; INSERT INTO %1$s VALUES ($1, random())', stored) USING key;
		ELSIF choice < 0.3 THEN
			EXECUTE format('UPDATE %s SET code = random()', stored);
		ELSIF choice < 0.35 THEN
			EXECUTE format('TRUNCATE %1$s; INSERT INTO %1$s VALUES ($1, random())', stored) USING key;
		ELSIF choice < 0.6 AND depth < 3 THEN
			BEGIN
				PERFORM disturb(lookup, stored, match, depth + 1);
				IF random() < 0.6 THEN
					RAISE division_by_zero;
				END IF;
			EXCEPTION WHEN division_by_zero THEN
			END;
		ELSE
			INSERT INTO log VALUES (key);
		END IF;
		IF random() < 0.7 THEN
			PERFORM compare(lookup, match);
		END IF;
	END LOOP;
END $$;
CREATE PROCEDURE check_randomly(lookup regclass, stored regclass) LANGUAGE plpgsql AS $$
BEGIN
	PERFORM setseed(0.5);
	FOR round IN 1..200 LOOP
		IF random() < 0.7 THEN COMMIT; ELSE ROLLBACK; END IF;
		PERFORM disturb(lookup, stored, CASE WHEN round > 100 THEN 'word' ELSE 'value' END, 0);
	END LOOP;
END $$;
CALL check_randomly('plain', 'plain');
CALL check_randomly('indexed', 'indexed');
CALL check_randomly('passing', 'passing');
CALL check_randomly('parted', 'parted');
CALL check_randomly('viewed', 'beneath');
SET default_transaction_isolation = 'repeatable read';
CALL check_randomly('plain', 'plain');
CALL check_randomly('indexed', 'indexed');
RESET default_transaction_isolation;
SET track_counts = off;
CALL check_randomly('plain', 'plain');
RESET track_counts;

-- A rollback to a savepoint, with no change of snapshot.
TRUNCATE plain;
INSERT INTO plain VALUES ('a', 'first');
CREATE FUNCTION code(key text) RETURNS text LANGUAGE plpgsql AS $$ BEGIN RETURN replace_list(key, 'plain'); END $$;
BEGIN ISOLATION LEVEL REPEATABLE READ;
SAVEPOINT before;
UPDATE plain SET code = 'second';
SELECT code('a'), code('a');
ROLLBACK TO before;
SELECT code('a');
COMMIT;

-- A table that is refilled with as many rows as it had, again and again.
DO $$
BEGIN
	CREATE TABLE refilled (key text, code text);
	FOR i IN 1..3 LOOP
		TRUNCATE refilled;
		INSERT INTO refilled VALUES ('a', i);
		FOR j IN 1..3 LOOP
			INSERT INTO log VALUES (NULL);
			ASSERT replace_list('a', 'refilled') = i::text;
		END LOOP;
	END LOOP;
END $$;

-- A statement does not see its own writes, but its triggers and the next statement do.
WITH changed AS (UPDATE plain SET code = 'third' RETURNING key) SELECT replace_list(key, 'plain') FROM changed;
SELECT replace_list('a', 'plain');
CREATE FUNCTION chain() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	NEW.code := NEW.code || ' ' || replace_list((NEW.key::integer - 1)::text, 'plain', unmatched => 'null');
	NEW.code := coalesce(NEW.code, 'start');
	RETURN NEW;
END $$;
CREATE TRIGGER chain BEFORE INSERT ON plain FOR EACH ROW EXECUTE FUNCTION chain();
INSERT INTO plain SELECT i, replace_list((i - 1)::text, 'plain') FROM generate_series(1, 4) AS i RETURNING *;
DROP TRIGGER chain ON plain;

-- The same where the lookup is a partition, which the statement opens only for its second row.
CREATE TABLE tree (key text, code text) PARTITION BY LIST (key);
CREATE TABLE leaf PARTITION OF tree FOR VALUES IN ('b');
CREATE TABLE rest PARTITION OF tree DEFAULT;
CREATE FUNCTION in_leaf() RETURNS text LANGUAGE plpgsql AS $$ BEGIN RETURN replace_list('b', 'leaf'); END $$;
BEGIN;
LOCK tree;
INSERT INTO tree SELECT key, in_leaf() || '!' FROM unnest('{a, b, c}'::text[]) AS key RETURNING *;
COMMIT;

-- A write that the statistics do not count.
CREATE PROCEDURE uncounted() LANGUAGE sql SET track_counts = off AS $$ UPDATE plain SET code = 'uncounted' WHERE key = '1' $$;
BEGIN;
SELECT replace_list('1', 'plain');
CALL uncounted();
SELECT replace_list('1', 'plain');
COMMIT;

-- A cursor keeps its view.
BEGIN;
DECLARE earlier CURSOR FOR SELECT replace_list('a', 'plain') FROM generate_series(1, 2);
UPDATE plain SET code = 'fourth';
SELECT replace_list('a', 'plain');
FETCH earlier;
SELECT replace_list('a', 'plain');
FETCH earlier;
COMMIT;

-- Definitions change.
CREATE VIEW redefined AS SELECT 'a' AS key, 'old' AS code;
CREATE TYPE mood AS ENUM ('sad');
CREATE MATERIALIZED VIEW materialized AS SELECT *, 'sad'::mood FROM redefined;
CREATE FUNCTION constant() RETURNS text IMMUTABLE RETURN 'old';
CREATE VIEW computed AS SELECT 'a' AS key, constant();
CREATE VIEW results AS
SELECT replace_list('a', 'redefined') AS view, replace_list('a', 'materialized', 'key', 'code') AS materialized,
       replace_list('a', 'materialized', 'key', 'mood') AS label, replace_list('a', 'computed') AS function;
TABLE results;
CREATE OR REPLACE VIEW redefined AS SELECT 'a' AS key, 'new' AS code;
TABLE results;
REFRESH MATERIALIZED VIEW materialized;
TABLE results;
ALTER TYPE mood RENAME VALUE 'sad' TO 'glad';
TABLE results;
CREATE OR REPLACE FUNCTION constant() RETURNS text IMMUTABLE RETURN 'new';
TABLE results;

-- Settings change, whether a view reads them itself or through a function.
CREATE FUNCTION setting() RETURNS text STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN current_setting('test.code'); END $$;
CREATE VIEW direct AS SELECT 'a' AS key, current_setting('test.code');
CREATE VIEW indirect AS SELECT 'a' AS key, setting();
DO $$
BEGIN
	FOR i IN 1..2 LOOP
		PERFORM set_config('test.code', i::text, true);
		RAISE NOTICE '% %', replace_list('a', 'direct'), replace_list('a', 'indirect');
	END LOOP;
END $$;
SELECT set_config('test.code', i::text, true), replace_list('a', 'direct') FROM generate_series(3, 4) AS i;

-- However many calls there are, a lookup is scanned only a few times.
CREATE FUNCTION rarely_scans(stored regclass, statement text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
	before bigint := pg_stat_get_xact_numscans(stored);
BEGIN
	EXECUTE statement;
	RETURN pg_stat_get_xact_numscans(stored) - before BETWEEN 1 AND 3;
END $$;
CREATE TABLE fed (value text);
CREATE FUNCTION feed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	NEW.value := replace_list(NEW.value, TG_ARGV[0]::regclass, match => 'word');
	IF TG_ARGV[1] = 'writes' THEN
		INSERT INTO log VALUES (NEW.value);
	END IF;
	RETURN NEW;
END $$;
\set feed 'INSERT INTO fed SELECT generate_series(1, 300)'
CREATE TRIGGER feed BEFORE INSERT ON fed FOR EACH ROW EXECUTE FUNCTION feed('viewed', 'writes');
-- The snapshot is held still, since a commit in any database of the server would cause a scan.
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT rarely_scans('beneath', :'feed');
CREATE OR REPLACE VIEW viewed AS SELECT * FROM beneath WHERE key NOT IN (current_user, current_setting('search_path'));
SELECT rarely_scans('beneath', :'feed');
CREATE OR REPLACE TRIGGER feed BEFORE INSERT ON fed FOR EACH ROW EXECUTE FUNCTION feed('viewed');
INSERT INTO beneath VALUES ('new', 'row');
SELECT rarely_scans('beneath', :'feed');
COMMIT;
CREATE VIEW opaque AS SELECT * FROM beneath WHERE random() < 2;
SELECT rarely_scans('beneath', $$SELECT count(replace_list(i::text, (ARRAY['opaque', 'plain'])[1 + i % 2]::regclass))
                                 FROM generate_series(1, 300) AS i$$);
SELECT rarely_scans('beneath', $$ALTER TABLE fed ALTER value TYPE text USING replace_list(value, 'opaque')$$);

-- With a unique index, a loop that writes to the lookup itself never scans it.
INSERT INTO indexed SELECT i, i FROM generate_series(10, 5000) AS i;
ANALYZE indexed;
DO $$
DECLARE
	before bigint := pg_stat_get_xact_numscans('indexed'::regclass);
BEGIN
	FOR i IN 5001..5300 LOOP
		INSERT INTO indexed VALUES (i, replace_list((i - 1)::text, 'indexed'));
	END LOOP;
	RAISE NOTICE '% after % scans', replace_list('5300', 'indexed'), pg_stat_get_xact_numscans('indexed'::regclass) - before;
END $$;

SET client_min_messages = warning;
DROP SCHEMA freshness CASCADE;

-- Settings that change how an immutable cast writes a value
CREATE TEMP TABLE written AS SELECT 'a' AS key, 0.1::float8 + 0.2 AS real, 'b'::bytea AS bytes;
SELECT replace_list('a', 'written', 'key', 'real') AS real, replace_list('a', 'written', 'key', 'bytes') AS bytes;
SET extra_float_digits = 0;
SELECT replace_list('a', 'written', 'key', 'real') AS real, replace_list('a', 'written', 'key', 'bytes') AS bytes;
SET bytea_output = escape;
SELECT replace_list('a', 'written', 'key', 'real') AS real, replace_list('a', 'written', 'key', 'bytes') AS bytes;
