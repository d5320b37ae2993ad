-- translit and romanize on columns that mix scripts, beside icu_ext's icu_transform. Each time is
-- that of a new backend's first pass over the column, so it includes all compiling and learning.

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

ALTER TABLE shuffled DROP script, DROP name;
VACUUM (FULL, ANALYZE) shuffled;
VACUUM (FREEZE, ANALYZE);

-- ICU learns nothing, so a tenth of a column is enough for it, once it has loaded its rules.
CREATE TABLE columns AS
SELECT label, name, translit_target, romanize_target, row_count,
       bench.seconds(format(part, row_count / 10), format(part, row_count / 100), runs => 3)
       / (row_count / 10) AS icu_transform
FROM (VALUES ('all scripts, shuffled', 'shuffled', 50, 25), ('"native / Latin"', 'bilingual', 30, 15),
             ('texts of 200 names', 'texts', 40, 20), ('Thai', 'thai', 12, 12),
             ('Thai with no spaces', 'thai_unspaced', NULL, NULL))
         AS columns (label, name, translit_target, romanize_target),
     LATERAL (SELECT reltuples::integer AS row_count FROM pg_class WHERE oid = name::regclass) AS sizes,
     format('SELECT count(icu_transform(value, %L)) FROM (TABLE %I LIMIT %%s) AS part', :'id', name) AS part
WHERE row_count >= 100;

CREATE FUNCTION first_pass(expression text, name text) RETURNS float8
RETURN bench.seconds(format('SELECT count(%s) FROM %I', expression, name),
                     format('SELECT count(*) FROM %I', name), runs => 5);

SELECT bench.heading(:'id' || ', first pass, per row', 'icu_transform');
SELECT bench.compare(row_count || ' ' || label,
                     first_pass(format('translit(value, %L)', :'id'), name) / row_count,
                     icu_transform, translit_target)
FROM columns ORDER BY row_count DESC, label;

SELECT bench.heading('romanize, first pass, per row', 'icu_transform');
SELECT bench.compare(row_count || ' ' || label, first_pass('romanize(value)', name) / row_count,
                     icu_transform, romanize_target)
FROM columns ORDER BY row_count DESC, label;

SELECT bench.heading('Memory of a backend');
SELECT bench.figure('after both functions on all these columns', bench.growth(string_agg(
           format('SELECT count(translit(value, %L) || romanize(value)) FROM %I', :'id', name), ';')),
           'MB', at_most => 32)
FROM columns;
