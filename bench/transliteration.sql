-- translit and base_chars per row, beside icu_ext's icu_transform, unaccent and a bare scan.
-- Draws build/performance.svg.

\set id 'Any-Latin; Latin-ASCII'

CREATE FUNCTION call(function text, id text) RETURNS text RETURN format('%s(value, %L)', function, id);

CREATE TABLE per_row AS
SELECT name AS script,
       bench.per_row(call('translit', :'id'), name) AS translit,
       bench.per_row(call('icu_transform', :'id'), name) AS icu_transform,
       bench.per_row('base_chars(value)', name) AS base_chars,
       bench.per_row('unaccent(value)', name) AS unaccent,
       bench.per_row('value', name) AS scan
FROM bench.scripts ORDER BY name = 'prose', name;

SELECT bench.heading(:'id' || ', per row', 'icu_transform');
SELECT bench.compare(script, translit, icu_transform,
                     CASE script WHEN 'prose' THEN NULL WHEN 'thai' THEN 15 ELSE 40 END)
FROM per_row;
SELECT bench.mean(at_least => 90);

SELECT bench.heading(:'id' || ', per row', 'unaccent');
SELECT bench.compare(script, translit, unaccent) FROM per_row;
SELECT bench.mean();

SELECT bench.heading(:'id' || ', per row', 'bare scan');
SELECT bench.compare(script, translit, scan) FROM per_row;
SELECT bench.mean();

SELECT bench.heading('base_chars, per row', 'unaccent');
SELECT bench.compare(script, base_chars, unaccent, at_least => 2) FROM per_row;
SELECT bench.mean(at_least => 2);

SELECT bench.heading('Other ids on their source script, per row', 'icu_transform');
SELECT bench.compare(id || ' on ' || script, bench.per_row(call('translit', id), script),
                     bench.per_row(call('icu_transform', id), script), at_least => 15)
FROM (VALUES ('Any-Latin', 'cyrillic'), ('Any-Latin', 'greek'), ('Any-Latin', 'devanagari'),
             ('Any-Latin', 'han'), ('Russian-Latin/BGN', 'cyrillic'), ('de-ASCII', 'latin'),
             ('Simplified-Traditional', 'han'), ('Latin-Cyrillic', 'latin'),
             ('NFD; [:Mn:] Remove; NFC; Lower', 'latin')) AS ids (id, script)
WHERE script IN (SELECT name FROM bench.scripts);

\ir lib/chart.sql
\o build/performance.svg
SELECT bench.chart(:'id' || ': time per row of the whole query',
                   '{translit, icu_transform, unaccent, bare scan}',
                   array_agg(script), array_agg(ARRAY[translit, icu_transform, unaccent, scan]))
FROM per_row WHERE script <> 'prose';
\o
