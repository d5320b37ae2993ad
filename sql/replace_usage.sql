\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE SCHEMA usage;
SET search_path = usage, public;
CREATE TABLE labels (sex, label) AS VALUES ('female', 0), ('male', 1), ('#', 9);

-- A generated column and an expression index.
CREATE TABLE people (
	sex text,
	label text GENERATED ALWAYS AS (replace_map(null_default(sex, '#', '{n/a}'), '{"female": 0, "male": 1}')) STORED
);
CREATE INDEX by_label ON people (replace_map(null_default(sex, '#'), '{"male": 1}', 'word', true));
INSERT INTO people VALUES ('female'), ('male'), ('Male'), (''), ('N/A') RETURNING *;
SET enable_seqscan = off;
\set query 'SELECT sex FROM people WHERE replace_map(null_default(sex, ''#''), ''{"male": 1}'', ''word'', true) = ''1'''
EXPLAIN (COSTS OFF) :query;
:query;
RESET enable_seqscan;
ALTER TABLE people ADD other text GENERATED ALWAYS AS (replace_list(sex, 'labels')) STORED;

-- A view, an UPDATE, a trigger during COPY, and a domain.
CREATE VIEW labelled AS SELECT replace_list(null_default(sex, '#'), 'labels') FROM people;
TABLE labelled;
UPDATE people SET sex = replace_list(replace_map(null_default(sex, '#'), '{"N/A": "#"}'), 'labels', ignore_case => true)
RETURNING sex;
CREATE FUNCTION label() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	NEW.sex := replace_list(replace_map(null_default(NEW.sex, '#'), '{"f": "female"}'), 'labels');
	RETURN NEW;
END $$;
CREATE TRIGGER label BEFORE INSERT ON people FOR EACH ROW EXECUTE FUNCTION label();
TRUNCATE people;
COPY people (sex) FROM STDIN;
f
male
\N
\.
SELECT sex FROM people;
CREATE DOMAIN known AS text CHECK (replace_list(VALUE, 'labels', unmatched => 'null') IS NOT NULL);
SELECT 'male'::known;
SELECT 'other'::known;

-- Parallel plans. With no part for the leader, an expression below the Gather runs in workers.
CREATE TABLE crowd AS SELECT (ARRAY['female', 'male', ''])[1 + i % 3] AS sex FROM generate_series(1, 3000) AS i;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET parallel_leader_participation = off;
CREATE FUNCTION run(expression text, OUT is_parallel boolean, OUT matches bigint) LANGUAGE plpgsql AS $$
DECLARE
	query text := format('SELECT count(*) FROM crowd WHERE %s = ''1''', expression);
	plan jsonb;
BEGIN
	EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
	is_parallel := plan @? '$.** ? (@."Parallel Aware" == true).Filter';
	EXECUTE query INTO matches;
END $$;
SELECT * FROM run($$null_default(sex, '1')$$);
SELECT * FROM run($$null_default(sex, '1', '{MALE}')$$);
SELECT * FROM run($$replace_map(sex, '{"male": 1}', 'word')$$);
SELECT * FROM run($$replace_list(sex, 'labels')$$);
SELECT * FROM run($$replace_list(sex, 'labels', match => 'word')$$);
BEGIN;
UPDATE labels SET label = 1;
SELECT * FROM run($$replace_list(sex, 'labels')$$);
ROLLBACK;
CREATE VIEW over_permanent AS TABLE labels;
SELECT * FROM run($$replace_list(sex, 'over_permanent')$$);

-- Lookups that workers cannot read, or might not.
CREATE TEMPORARY TABLE passing AS TABLE labels;
SELECT * FROM run($$replace_list(sex, 'passing')$$);
SELECT * FROM run($$replace_list(sex, 'passing'::text::regclass)$$);
CREATE FUNCTION unsafe(label integer) RETURNS integer STABLE LANGUAGE plpgsql AS $$
BEGIN
	RETURN label;
EXCEPTION WHEN division_by_zero THEN
END $$;
CREATE VIEW over_unsafe AS SELECT sex, unsafe(label) FROM labels;
SELECT * FROM run($$replace_list(sex, 'over_unsafe')$$);

-- A prepared plan notices that its lookup has gained a temporary child.
PREPARE counted AS SELECT count(*) FROM crowd WHERE replace_list(sex, 'over_permanent') = '1';
EXECUTE counted;
CREATE TEMPORARY TABLE heir () INHERITS (labels);
INSERT INTO heir VALUES ('', 1);
EXECUTE counted;

SET client_min_messages = warning;
DROP SCHEMA usage CASCADE;

-- A result outlives the query that computed it, as ANALYZE needs for the statistics of expressions.
CREATE TEMPORARY TABLE numbers AS SELECT 'k' || n AS key, 'v' || n AS code FROM generate_series(1, 200000) AS n;
CREATE TEMPORARY VIEW unstable AS SELECT * FROM numbers WHERE now() > 'epoch';
CREATE TEMPORARY TABLE sampled AS SELECT 'k100000' AS a, 'k150000' AS b FROM generate_series(1, 100);
CREATE STATISTICS pg_temp.codes (mcv) ON (replace_list(a, 'unstable')), (replace_list(b, 'unstable')) FROM sampled;
ANALYZE sampled;
SELECT most_common_vals FROM pg_stats_ext WHERE tablename = 'sampled';
DROP TABLE numbers, sampled CASCADE;
