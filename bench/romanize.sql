-- romanize and fit_encoding per row, beside icu_ext's icu_transform.

\set rival 'icu_transform(value, ''Any-Latin; Latin-ASCII'')'

CREATE TABLE rivals AS
SELECT name AS script, bench.per_row(:'rival', name) AS seconds
FROM bench.scripts ORDER BY name = 'prose', name;

SELECT bench.heading('romanize, per row', 'icu_transform');
SELECT bench.compare(script, bench.per_row('romanize(value)', script), seconds, at_least => 1)
FROM rivals;
SELECT bench.mean(at_least => 20);

SELECT bench.heading('With a language, or into an encoding, per row', 'icu_transform');
SELECT bench.compare(call || ' on ' || script, bench.per_row(call, script), seconds, at_least => 1)
FROM (VALUES ('romanize(value, ''ja'')', 'japanese'), ('romanize(value, ''uk'')', 'cyrillic'),
             ('romanize(value, ''de'')', 'latin'), ('romanize(value, ''az'')', 'latin'),
             ('romanize(value, ''fa'')', 'arabic'), ('fit_encoding(value, ''LATIN1'')', 'ascii'),
             ('fit_encoding(value, ''LATIN1'')', 'latin'),
             ('fit_encoding(value, ''LATIN1'')', 'cyrillic'),
             ('fit_encoding(value, ''SJIS'')', 'japanese')) AS calls (call, script)
     JOIN rivals USING (script);

SELECT bench.heading('romanize, first call in a new backend', 'icu_transform');
SELECT bench.compare(script, bench.seconds(format(query, 'romanize(value)', script)),
                     bench.seconds(format(query, :'rival', script)))
FROM rivals, format('SELECT %%s FROM bench.%%I WHERE octet_length(value) > length(value) LIMIT 1') AS query
WHERE script IN ('latin', 'cyrillic', 'devanagari', 'han', 'japanese');

SELECT bench.heading('What romanize cannot spell');
SELECT bench.figure('values with an escape', 100 * avg((spelled ~ '\[U\+')::integer), '%', at_most => 0.1)
       || E'\n' ||
       bench.figure('values that are not ASCII', count(*) FILTER (WHERE spelled ~ '[^\x01-\x7F]'), '',
                    at_most => 0)
FROM bench.samples, romanize(value) AS spelled;
