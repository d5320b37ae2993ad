-- A refresh checks partition keys and moves no row. Redefining spell() stands in for a new ICU.
\set SHOW_CONTEXT never
SET client_min_messages = warning;
CREATE SCHEMA upgrade_partitions;
SET search_path = upgrade_partitions, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all

CREATE PROCEDURE upgrade(letter text) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE LANGUAGE plpgsql AS %L',
	               format('BEGIN PERFORM nextval(''calls''); RETURN public.translit_rules($1, ''ө > %s;''); END',
	                      letter));
	CALL pg_temp.pretend_upgrade();
END $$;
CREATE SEQUENCE calls;

-- Refreshes. If that fails, it returns the statements that the hint has after its first line.
CREATE FUNCTION advice() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	hint text;
BEGIN
	CALL translit_refresh();
EXCEPTION WHEN object_not_in_prerequisite_state THEN
	GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
	RETURN QUERY SELECT unnest((string_to_array(hint, E'\n'))[2:]);
END $$;

CALL upgrade('o');
CALL translit_refresh();
CREATE TABLE "Parted" (id integer GENERATED ALWAYS AS IDENTITY, name text,
                       latin text GENERATED ALWAYS AS (spell(name)) STORED)
PARTITION BY RANGE (spell(name));
CREATE TABLE early PARTITION OF "Parted" FOR VALUES FROM ('a') TO ('p') PARTITION BY LIST (spell(name));
CREATE TABLE just_o PARTITION OF early FOR VALUES IN ('o');
CREATE TABLE other (latin text GENERATED ALWAYS AS (spell(name)) STORED, name text, id integer NOT NULL);
ALTER TABLE early ATTACH PARTITION other DEFAULT;
CREATE TABLE late PARTITION OF "Parted" FOR VALUES FROM ('p') TO ('w');
INSERT INTO "Parted" (name) VALUES ('ө'), ('o'), ('aө'), ('u'), ('өo');

-- One error covers every level and partition, and nothing has changed.
CALL upgrade('u');
CALL translit_refresh();
\echo :SQLSTATE
SELECT tableoid::regclass, * FROM "Parted" ORDER BY id;
SELECT advice() \gexec
SELECT tableoid::regclass, * FROM "Parted" ORDER BY id;

-- A row that no partition accepts stays aside until one does.
DROP TABLE "Parted_misplaced";
CALL upgrade('z');
\set VERBOSITY terse
SELECT advice() \gexec
\set VERBOSITY default
TABLE "Parted_misplaced";
DROP TABLE "Parted", "Parted_misplaced";

-- No hint takes out a row that a foreign key refers to. While no row is misplaced, the key is no obstacle.
CREATE TABLE customers (id integer, name text) PARTITION BY LIST (spell(name));
CREATE TABLE with_z PARTITION OF customers (PRIMARY KEY (id)) FOR VALUES IN ('z', 'zz');
CREATE TABLE purchases (customer integer CONSTRAINT bought_by REFERENCES with_z ON DELETE CASCADE);
INSERT INTO customers VALUES (1, 'ө');
CALL upgrade('zz');
CALL translit_refresh();
CALL upgrade('o');
CALL translit_refresh();
DROP TABLE purchases, customers;
CALL translit_refresh();

-- With too many rows to name, the whole partition is taken out.
CREATE TABLE many (name text CHECK (romanize(name) <> '')) PARTITION BY RANGE (spell(name));
CREATE TABLE before_p PARTITION OF many FOR VALUES FROM (MINVALUE) TO ('p');
CREATE TABLE from_p PARTITION OF many DEFAULT;
INSERT INTO many SELECT letter FROM unnest('{a, ө, NULL}'::text[]) AS letter, generate_series(1, 1001);
CALL upgrade('u');
SELECT advice() \gexec
SELECT tableoid::regclass, name, count(*) FROM many GROUP BY 1, 2 ORDER BY 1, 2;
DROP TABLE many;

-- Ranges with gaps between them, and a default partition that has most of the rows.
CREATE TABLE ranges (name text) PARTITION BY RANGE (spell(name));
CREATE TABLE gaps PARTITION OF ranges DEFAULT;
DO $$
BEGIN
	FOR number IN REVERSE 998..500 BY 2 LOOP
		EXECUTE format('CREATE TABLE range_%s PARTITION OF ranges FOR VALUES FROM (%1$L) TO (%L)', number, number + 1);
	END LOOP;
END $$;
INSERT INTO ranges SELECT generate_series(480, 999) UNION ALL SELECT NULL;

-- A row costs a few calls for each halving of the 250 ranges, not a few for each range.
CALL upgrade('5');
SELECT nextval('calls') AS before \gset
CALL translit_refresh();
SELECT (nextval('calls') - :before) / count(*) < 50 AS is_logarithmic FROM ranges;

-- The rows that a range now takes are found among those of the gaps.
CALL upgrade('1');
CALL translit_refresh();
INSERT INTO ranges VALUES ('50ө'), ('77ө'), ('99ө'), ('48ө');
CALL upgrade('8');
SELECT take_out FROM advice() AS take_out WHERE take_out ~ '^CREATE' \gset
:take_out
TABLE ranges_misplaced ORDER BY 1;
CALL translit_refresh();

DROP SCHEMA upgrade_partitions CASCADE;
