-- translit_write: its files, what it refuses, and that a load gives the same rows back.
\pset format unaligned
\pset tuples_only on
\pset null NULL
\set SHOW_CONTEXT never
SET client_min_messages = warning;
SET timezone = 'Europe/Amsterdam';
SET lc_monetary = 'C';

CREATE FUNCTION pg_temp.written(query text, options jsonb DEFAULT NULL) RETURNS json
RETURN to_json(decode_text(translit_write(query, options), options ->> 'encoding'));

SELECT pg_temp.written($$SELECT 1.5 AS a, 'x;y' AS b, NULL AS c, '' AS d$$, '{"delimiter": ";", "decimal": ",", "line_end": "CRLF"}');
SELECT translit_write($$SELECT 'é' AS a$$, '{"encoding": "UTF-16", "header": false}');
SELECT translit_write($$SELECT 'é' AS a$$, '{"bom": true}');
SELECT translit_write($$SELECT 'é' AS a, 1.5 AS b$$, '{"encoding": "cp037", "widths": [2, 4], "record_length": 7}');
SELECT pg_temp.written($$SELECT '山' AS a, 7 AS b, 'x'::char(3) AS c$$, '{"encoding": "SJIS", "widths": [3, 3, 2], "header": true}');
SELECT pg_temp.written($$SELECT 1 AS a WHERE false$$), translit_write(NULL);
SELECT pg_temp.written($$VALUES ('a"b\c', NULL::int)$$, '{"escape": "\\", "nulls": ["-", "?"]}');
SELECT pg_temp.written($$VALUES (NULL, NULL::int), ('a;b', 1)$$, '{"header": false}');

-- The session's styles change nothing, and are kept.
SET datestyle = 'German';
SET intervalstyle = 'iso_8601';
SET extra_float_digits = -3;
\set typed '$$SELECT date \'2024-03-04\' AS d, timestamptz \'2024-03-04 14:30\' AS t, interval \'1 day\' AS i, 1 / 3::float8 AS f, 1250.5::money AS m, true AS b$$'
SELECT pg_temp.written(:typed);
SELECT pg_temp.written(:typed, '{"date_order": "DMY", "decimal": ",", "true": ["ja"], "formats": {"t": {"date_order": "MDY"}}}');
SELECT date '2024-03-04', current_setting('transaction_read_only');
RESET datestyle;
RESET intervalstyle;
RESET extra_float_digits;

-- It never changes a value.
SELECT translit_write($$SELECT '¥' AS a$$, '{"encoding": "LATIN2"}');
SELECT translit_write($$VALUES ('a'), ('¥')$$, '{"encoding": "SJIS"}');
SELECT translit_write($$SELECT 'abc' AS a$$, '{"widths": [2]}');
SELECT translit_write($$SELECT ' a' AS a$$, '{"widths": [2]}');
SELECT translit_write($$SELECT E'a\nb' AS a$$, '{"widths": [3]}');
SELECT translit_write($$SELECT 'a,b' AS a$$, '{"quote": ""}');
SELECT translit_write($$SELECT 'NA' AS a$$, '{"nulls": ["NA"]}');
SELECT translit_write($$SELECT NULL AS a$$);
SELECT translit_write($$SELECT 'a' AS a, 'b' AS b$$);

-- Formulas
SELECT translit_write($$SELECT '=1+A1' AS a$$);
SELECT translit_write($$SELECT 1 AS "@a"$$);
SELECT pg_temp.written($$SELECT '+49 30 1234' AS a, -5 AS b, '-1.5e3' AS c, '-' AS d, interval '-1 day' AS e$$);
SELECT pg_temp.written($$VALUES ('=1', '-A1', E'\t@x', '+1+cmd|x', 'a=b')$$, '{"formulas": "escape", "header": false}');
SELECT pg_temp.written($$SELECT '=1' AS a$$, '{"formulas": "keep"}'), pg_temp.written($$SELECT '=1'$$, '{"widths": [2]}');

-- One query, which only reads, with the caller's rights
CREATE TABLE load_write_secret (id serial);
SELECT translit_write('SELECT 1; SELECT 2');
SELECT translit_write('');
SELECT translit_write('DELETE FROM load_write_secret RETURNING id');
SELECT translit_write('WITH gone AS (DELETE FROM load_write_secret RETURNING id) TABLE gone');
SELECT translit_write('SELECT 1 INTO load_write_made');
SELECT translit_write($$SELECT nextval('load_write_secret_id_seq')$$);
SELECT translit_write('SELECT');
CREATE ROLE regress_load_write;
SET ROLE regress_load_write;
SELECT translit_write('TABLE load_write_secret');
RESET ROLE;
DROP ROLE regress_load_write;
DROP TABLE load_write_secret;
SELECT translit_write($$SELECT 1 AS id, ''::tsvector AS words$$);
SELECT translit_write($$SELECT 1 AS id, ' '::"char" AS mark$$);
SELECT translit_write('SELECT false AS a', '{"true": ["X"], "false": [""]}');
SELECT translit_write('SELECT false AS a', '{"true": ["f"]}');
SELECT translit_write('SELECT NULL AS a', '{"nulls": [" x "], "widths": [4]}');
SELECT convert_from(translit_write($$VALUES ('sep=', NULL), ('a', 'b')$$, '{"header": false}'), 'UTF8');
SELECT translit_write('SELECT 1', '{"trim": true}');
SELECT translit_write('SELECT 1', '{"skip": 1}');
SELECT translit_write('SELECT 1', '{"widths": [1, 1]}');
SELECT translit_write('SELECT 1', '{"encoding": "LATIN1", "bom": true}');
SELECT translit_write('SELECT 1', '{"formats": {"a": {}}}');

-- Seeded rows under seeded options come back the same.
CREATE FUNCTION pg_temp.below(bound int, VARIADIC seed int[]) RETURNS int
RETURN abs(hashtextextended(seed::text, 0) % bound);
CREATE FUNCTION pg_temp.one_of(choices anyarray, VARIADIC seed int[]) RETURNS anyelement LANGUAGE sql
AS 'SELECT choices[1 + pg_temp.below(cardinality(choices), VARIADIC seed)]';

CREATE TEMP TABLE original (s text, v varchar(9), i int, n numeric, f float8, m money, b boolean, d date,
                            t timestamp, z timestamptz, c time, p interval, a date[], j jsonb, y bytea);
CREATE TEMP TABLE loaded (LIKE original);

CREATE FUNCTION pg_temp.options(seed int) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_strip_nulls(jsonb_build_object(
        'encoding', pg_temp.one_of('{NULL, UTF-16, UTF-32BE, WIN1252, cp037, GB18030}'::text[], seed, 1),
        'header', pg_temp.one_of('{NULL, t, f}'::boolean[], seed, 2),
        'date_order', pg_temp.one_of('{NULL, DMY, MDY, YMD}'::text[], seed, 3),
        'line_end', pg_temp.one_of('{NULL, CRLF}'::text[], seed, 4),
        'formulas', 'keep'))
        || pg_temp.one_of(ARRAY['{}', '{"nulls": ["\\N", "?"]}', '{"true": ["ja"], "false": ["nein"]}',
                                '{"formats": {"n": {"decimal": ","}, "d": {"date_order": "MDY", "nulls": ["-"]}}}']::jsonb[], seed, 5)
        || pg_temp.one_of(ARRAY['{}', '{"decimal": ","}', '{"delimiter": ";", "decimal": ","}', '{"escape": "\\"}',
                                '{"delimiter": "\t", "decimal": "."}', '{"delimiter": "¦", "decimal": ",", "quote": "''"}',
                                widths, widths || '{"record_length": 2480}']::jsonb[], seed, 6)
    FROM jsonb_build_object('widths', array_fill(164, '{15}'), 'decimal', ',') AS widths
$$;

CREATE FUNCTION pg_temp.fill(seed int, is_fixed boolean) RETURNS void LANGUAGE sql AS $$
    TRUNCATE original, loaded;
    INSERT INTO original
    SELECT (jsonb_populate_record(NULL::original, jsonb_object_agg(key, value) FILTER (
                WHERE pg_temp.below(6, seed, r, ascii(key)) > 0 AND (r <> 3 OR is_fixed)))).*
    FROM generate_series(1, 1 + pg_temp.below(12, seed)) AS r,
         pg_temp.below(2000000, seed, r) AS k,
         LATERAL (SELECT coalesce(string_agg(pg_temp.one_of(
                      ARRAY['x', 'é', '1', ' ', ',', ';', '|', '¦', '"', '''', '\', '=', E'\t', E'\n', E'\r'], seed, r, i), ''), '')
                  FROM generate_series(1, pg_temp.below(8, seed, r, 0)) AS i) AS pieces (string),
         LATERAL (SELECT CASE WHEN is_fixed THEN 'x' || translate(string, E'\r\n', '') || 'y' ELSE string END) AS fitted (word),
         jsonb_each(jsonb_build_object(
             's', word, 'v', word, 'i', k - 1000000, 'n', round((k - 5000) / 1000.0 / (1 + r % 2 * 99), 3),
             'f', pg_temp.one_of(ARRAY[k / 1000.0, 1.0 / (k + 1), k * 1e20, 'NaN', '-Infinity']::float8[], seed, r),
             'm', (k - 9000) / 100.0, 'b', k % 2 = 0,
             'd', pg_temp.one_of(ARRAY[date '1900-01-01' + k / 40, '0044-03-15 BC', '0099-01-02', '12024-01-02', 'infinity'], seed, r),
             't', timestamp '1950-01-01' + k * interval '1999.25 s', 'z', timestamptz '1900-01-01' + k * interval '2345 s',
             'c', time '00:00' + k * interval '0.5 s', 'p', (k - 900000) * interval '7 min' + r * interval '-1 mon',
             'a', ARRAY[date '2024-01-01' + k % 99, NULL], 'j', to_jsonb(left(word, 3)), 'y', substr(sha256(k::text::bytea), 1, k % 4)))
    GROUP BY r;
$$;

CREATE FUNCTION pg_temp.comes_back(seed int) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    options jsonb := pg_temp.options(seed);
    file bytea;
BEGIN
    PERFORM pg_temp.fill(seed, options ? 'widths');
    file := translit_write('TABLE original', options);
    PERFORM translit_load('loaded', file, options => options);
    RETURN ARRAY(SELECT r::text FROM original AS r) = ARRAY(SELECT r::text FROM loaded AS r)
       AND ARRAY(SELECT r::text FROM original AS r) = ARRAY(SELECT r::text FROM translit_rows(NULL::original, file, options) AS r);
EXCEPTION WHEN OTHERS THEN
    RAISE WARNING 'seed % with %: %', seed, options, SQLERRM;
    RETURN false;
END $$;
SELECT count(*), array_agg(seed) FILTER (WHERE NOT pg_temp.comes_back(seed)) AS failing FROM generate_series(1, 300) AS seed;
