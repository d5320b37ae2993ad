-- What transliteration costs besides time per row: the first call, memory, very long values, and
-- the wait for a timeout.

\set id 'Any-Latin; Latin-ASCII'

CREATE FUNCTION first_call(function text, id text, value text) RETURNS float8
RETURN bench.seconds(format('SELECT %s(%L, %L)', function, value, id), runs => 5);

SELECT bench.heading('First call in a new backend', 'icu_transform');
SELECT bench.compare(script, first_call('translit', :'id', value),
                     first_call('icu_transform', :'id', value), at_least => 1)
FROM (SELECT DISTINCT ON (script) * FROM bench.samples ORDER BY script, md5(value)) AS one_each;

SELECT format('SELECT count(translit(value, %L)) FROM bench.samples', :'id') AS every_script,
       1 + 10000000 / count(*) AS rounds
FROM bench.samples \gset

SELECT bench.heading('Memory of a backend');
SELECT bench.figure(label, bench.growth(statements), 'MB', at_most => 32)
FROM (VALUES ('after every script', :'every_script'),
             ('after 10 million rows', repeat(:'every_script' || ';', :rounds)),
             ('after every script and 10,000 ids', :'every_script' || $$;
              SELECT count(translit('Жуков', format('[^%s] Cyrillic-Latin; Lower', chr(20000 + i))))
              FROM generate_series(1, 10000) AS i$$)) AS cases (label, statements);

-- Long values: a mix of groups, repeated up to the size. They are stored without compression.
CREATE TABLE long_values (label text, megabytes integer, value text);
ALTER TABLE long_values ALTER value SET STORAGE EXTERNAL;
INSERT INTO long_values
SELECT label, megabytes, repeat(piece, megabytes * (1000000 / octet_length(piece)))
FROM (VALUES ('every script', '.'), ('Thai with Latin', '^(thai|latin)$'), ('Han', '^han$'))
         AS mixes (label, pattern),
     LATERAL (SELECT left(string_agg(value, ' ' ORDER BY md5(value)), 40000) AS piece
              FROM bench.samples WHERE script ~ pattern) AS pieces,
     unnest('{1, 10}'::integer[]) AS megabytes
WHERE piece IS NOT NULL;

CREATE FUNCTION on_long_value(label text, megabytes integer, id text) RETURNS text
RETURN format('SELECT octet_length(translit(value, %L)) FROM long_values
               WHERE label = %L AND megabytes = %s', id, label, megabytes);

SELECT bench.heading('Time of a 10 MB value over a 1 MB one');
SELECT bench.figure(format('%s (%s for 1 MB)', label, bench.duration(short)), long / short, '× ',
                    at_most => 12)
FROM long_values,
     bench.seconds(on_long_value(label, 1, :'id'), setup => on_long_value(label, 1, :'id')) AS short,
     bench.seconds(on_long_value(label, 10, :'id'), setup => on_long_value(label, 1, :'id')) AS long
WHERE megabytes = 1;

-- The seconds until a statement is cancelled; NULL if it ends first.
CREATE FUNCTION until_cancelled(statement text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
	started timestamptz := clock_timestamp();
BEGIN
	EXECUTE statement;
	RETURN NULL;
EXCEPTION WHEN query_canceled THEN
	RETURN extract(epoch FROM clock_timestamp() - started);
END $$;

SELECT bench.heading('Longest wait past a timeout, on 10 MB');
SELECT bench.figure(label, max(1000 * seconds - timeout), 'ms', at_most => 100)
FROM long_values, unnest('{10, 30, 100, 300, 1000}'::integer[]) AS timeout,
     bench.in_new_backend(format('SELECT until_cancelled(%L)', on_long_value(label, 10, :'id')),
                          setup => 'SET statement_timeout = ' || timeout) AS seconds
WHERE megabytes = 10
GROUP BY label;
