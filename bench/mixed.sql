-- translit and romanize beside icu_ext's icu_transform, and base_chars beside unaccent, on columns
-- that mix scripts. Each time is that of a new backend's first query, so it includes loading the
-- library and all learning. The engine's snapshot is made from none of these names.

\set id 'Any-Latin; Latin-ASCII'

-- Each group's names. Two groups hold several scripts, which their Unicode blocks tell apart.
CREATE TABLE names AS
SELECT script, ascii(name) / CASE WHEN script IN ('indic', 'other') THEN 128 ELSE 1114112 END AS block,
       array_agg(name ORDER BY md5(name)) AS list
FROM bench.names
WHERE script <> 'prose' AND length(name) <= 24 AND (octet_length(name) = length(name)) = (script = 'ascii')
GROUP BY 1, 2 HAVING count(*) >= 50;

CREATE FUNCTION pick(list text[], seed text) RETURNS text
RETURN list[1 + abs(hashtext(seed)::bigint) % cardinality(list)];

-- 20,000 values for each group, of two names of one script with digits and punctuation.
CREATE TABLE shuffled AS
WITH blocks AS MATERIALIZED (
	SELECT script, list[:] AS list, 20000 / count(*) OVER (PARTITION BY script) AS row_count FROM names
)
SELECT script, first AS name,
       format(pick('{"%s %s", "%s %3$s, %2$s", "%s (%s)", "%s-%s"}', 'form' || i), first, second,
              i % 200) AS value
FROM blocks, generate_series(1, row_count) AS i,
     pick(list, 'first' || i) AS first, pick(list, 'second' || i) AS second
ORDER BY md5(script || first || i);

CREATE TABLE small AS SELECT value FROM shuffled LIMIT 1000;
CREATE TABLE japanese AS SELECT value FROM shuffled WHERE script = 'japanese';
CREATE TABLE thai AS SELECT value FROM shuffled WHERE script = 'thai';

-- Word breaks are remembered for each run of Thai. Here hardly any run comes twice.
CREATE TABLE thai_unspaced AS SELECT regexp_replace(value, '[^ก-๛]', '', 'g') AS value FROM thai;

CREATE TABLE bilingual AS
SELECT native.value || ' / ' || latin.name AS value
FROM (SELECT value, row_number() OVER () AS i FROM shuffled
      WHERE script NOT IN ('ascii', 'latin') LIMIT 80000) AS native
     JOIN (SELECT name, row_number() OVER () AS i FROM shuffled WHERE script IN ('ascii', 'latin')) AS latin
          ON native.i % 40000 = latin.i - 1
ORDER BY native.i;

CREATE TABLE texts (value text);
ALTER TABLE texts ALTER value SET STORAGE EXTERNAL;
INSERT INTO texts
SELECT string_agg(name, ', ') FROM (SELECT name, row_number() OVER () - 1 AS i FROM shuffled) AS numbered
WHERE i < 240000 GROUP BY i / 200;

CREATE TABLE short_texts AS
SELECT string_agg(name, ', ') AS value
FROM (SELECT name, row_number() OVER () - 1 AS i FROM shuffled) AS numbered
WHERE i < 24000 GROUP BY i / 20;

ALTER TABLE shuffled DROP script, DROP name;
VACUUM (FULL, ANALYZE) shuffled;
VACUUM (FREEZE, ANALYZE);

CREATE FUNCTION first_query(expression text, name text, settings text DEFAULT '') RETURNS float8
RETURN bench.seconds(format('SELECT count(%s) FROM %I', expression, name),
                     format('SELECT count(*) FROM %I; %s', name, settings), runs => 5);

-- ICU learns nothing, so a tenth of a large column is enough for it, once it has loaded its rules.
CREATE TABLE columns AS
SELECT row_count || ' ' || label AS label, name, translit_target, romanize_target, base_chars_target,
       row_count,
       CASE WHEN pg_table_size(name) < 1000000 AND row_count < 10000
            THEN first_query(format('icu_transform(value, %L)', :'id'), name)
            ELSE 10 * bench.seconds(format(part, row_count / 10), format(part, row_count / 100), runs => 3)
       END AS icu_transform
FROM (VALUES ('all scripts, shuffled', 'shuffled', 90, 45, 2),
             ('of those', 'small', 25, 15, 1),
             ('"native / Latin"', 'bilingual', 50, 30, NULL),
             ('texts of 20 names', 'short_texts', 60, 30, 2),
             ('texts of 200 names', 'texts', 40, 20, NULL),
             ('Thai', 'thai', 15, 20, NULL),
             ('Thai with no spaces', 'thai_unspaced', NULL, NULL, NULL),
             ('Japanese', 'japanese', NULL, NULL, 2))
         AS columns (label, name, translit_target, romanize_target, base_chars_target),
     LATERAL (SELECT reltuples::integer AS row_count FROM pg_class WHERE oid = name::regclass) AS sizes,
     format('SELECT count(icu_transform(value, %L)) FROM (TABLE %I LIMIT %%s) AS part', :'id', name) AS part
WHERE row_count >= 100;

SELECT bench.heading(:'id' || ', first query, per row', 'icu_transform');
SELECT bench.compare(label, first_query(format('translit(value, %L)', :'id'), name) / row_count,
                     icu_transform / row_count, translit_target)
FROM columns;

SELECT bench.heading('romanize, first query, per row', 'icu_transform');
SELECT bench.compare(label, first_query('romanize(value)', name) / row_count,
                     icu_transform / row_count, romanize_target)
FROM columns;

SELECT bench.heading('base_chars, first query, per row', 'unaccent');
SELECT bench.compare(label, first_query('base_chars(value)', name) / row_count,
                     first_query('unaccent(value)', name) / row_count, base_chars_target)
FROM columns;

-- Each worker is a new backend too. The leader only waits, so that two cores are enough.
-- Some versions of icu_ext do not declare that their function may run in a worker, though it can.
ALTER TABLE shuffled SET (parallel_workers = 2);
ALTER FUNCTION icu_transform PARALLEL SAFE;
\set parallel 'SET max_parallel_workers_per_gather = 2; SET parallel_leader_participation = off; '
\set parallel :parallel 'SET parallel_setup_cost = 0'

CREATE FUNCTION workers(expression text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
	plan jsonb;
BEGIN
	EXECUTE format('EXPLAIN (FORMAT JSON) SELECT count(%s) FROM shuffled', expression) INTO plan;
	RETURN coalesce(jsonb_path_query_first(plan, '$.**."Workers Planned"'), '0');
END $$;

CREATE FUNCTION in_parallel(expression text, settings text) RETURNS float8 LANGUAGE plpgsql AS $$
BEGIN
	ASSERT bench.in_new_backend(format('SELECT workers(%L)', expression), settings) = 2,
		expression || ' does not run in two workers';
	RETURN first_query(expression, 'shuffled', settings) / (SELECT count(*) FROM shuffled);
END $$;

SELECT in_parallel(format('icu_transform(value, %L)', :'id'), :'parallel') AS icu_in_parallel \gset
SELECT bench.heading('The shuffled column in two parallel workers, per row', 'the same rivals');
SELECT bench.compare('translit', in_parallel(format('translit(value, %L)', :'id'), :'parallel'),
                     :icu_in_parallel);
SELECT bench.compare('romanize', in_parallel('romanize(value)', :'parallel'), :icu_in_parallel);
SELECT bench.compare('base_chars', in_parallel('base_chars(value)', :'parallel'),
                     in_parallel('unaccent(value)', :'parallel'));

SELECT bench.heading('Memory of a backend');
SELECT bench.figure('after both functions on all these columns', bench.growth(string_agg(
           format('SELECT count(translit(value, %L) || romanize(value)) FROM %I', :'id', name), ';')),
           'MB', at_most => 32)
FROM columns;
