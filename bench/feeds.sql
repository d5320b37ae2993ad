-- A feed's other ways in and out, each against what PostgreSQL offers without translit.

CREATE EXTENSION file_fdw;
CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;

CREATE TABLE names AS
SELECT row_number() OVER (ORDER BY md5(value)) AS number, value
FROM bench.samples WHERE script IN ('ascii', 'latin') AND length(value) <= 30
     AND value ~ '^\w.*\w$' AND is_encodable(value, 'LATIN1');
ANALYZE names;

-- A narrow row has these five columns, and a wide one has them eight times.
CREATE TABLE kinds (number serial, name text, type text, width int, value text);
INSERT INTO kinds (name, type, width, value) VALUES
	('id', 'int', 9, 'i + %s'),
	('name', 'text', 30, '(SELECT value FROM names WHERE number = 1 + (i * 7 + %s) %% total)'),
	('city', 'text', 30, '(SELECT value FROM names WHERE number = 1 + (i * 13 + %s * 101) %% total)'),
	('born', 'date', 10, 'date ''1950-01-01'' + (i * 17 + %s) %% 20000'),
	('balance', 'numeric', 10, 'round((i * 31 + %s) %% 99991 / 100.0, 2)');
CREATE INDEX ON names (number);

CREATE TABLE feeds (label text, name text, repeats int, row_count int);
INSERT INTO feeds VALUES ('200 narrow rows', 'narrow_small', 1, 200), ('200 wide rows', 'wide_small', 8, 200),
                         ('200,000 narrow rows', 'narrow_large', 1, 200000), ('25,000 wide rows', 'wide_large', 8, 25000);

CREATE VIEW fields AS
SELECT feeds.name AS feed, kinds.name || round AS name, type, width, format(value, round) AS value,
       sum(width) OVER (PARTITION BY feeds.name ORDER BY round, number) - width + 1 AS start
FROM feeds, generate_series(1, repeats) AS round, kinds;

-- Each feed has a table of its rows, an empty one, its files, and a foreign table on its CSV file.
SELECT format('CREATE TABLE %I AS SELECT %s FROM generate_series(1, %s) AS i, (SELECT count(*) FROM names) AS n (total)',
              name, list, row_count),
       format('CREATE TABLE %I (LIKE %I)', name || '_in', name),
       format('COPY %I TO %L (FORMAT csv, HEADER)', name, path || '.csv'),
       format('COPY %I TO PROGRAM %L (FORMAT csv, HEADER)', name, format('gzip > %L', path || '.gz')),
       format('COPY (SELECT concat(%s) FROM %I) TO %L (FORMAT csv, DELIMITER E''\t'', QUOTE E''\b'', ENCODING ''LATIN1'')',
              padded, name, path || '.txt'),
       format('CREATE FOREIGN TABLE %I (%s) SERVER files OPTIONS (filename %L, format ''csv'', header ''true'')',
              name || '_file', typed, path || '.csv')
FROM feeds, concat(:'files', '/', name) AS path,
     LATERAL (SELECT string_agg(value || ' AS ' || fields.name, ', ' ORDER BY start),
                     string_agg(format('rpad(%s::text, %s)', fields.name, width), ', ' ORDER BY start),
                     string_agg(fields.name || ' ' || type, ', ' ORDER BY start)
              FROM fields WHERE feed = feeds.name) AS columns (list, padded, typed) \gexec
CREATE UNLOGGED TABLE lines (line text);
VACUUM ANALYZE;

-- A small file would only show how long a backend takes to start, so each side has run once before.
CREATE FUNCTION seconds(feed feeds, statement text) RETURNS float8
RETURN bench.seconds(statement, format('SELECT bench.elapsed(%L) WHERE %s < 1000; TRUNCATE lines, %I',
                                       statement, feed.row_count, feed.name || '_in'));

SELECT bench.heading('A plain file', 'COPY');
SELECT bench.compare(label, seconds(feeds, format('SELECT translit_load_file(%L, %L)', name || '_in', path)),
                     seconds(feeds, format('COPY %I FROM %L (FORMAT csv, HEADER)', name || '_in', path)))
FROM feeds, concat(:'files', '/', name, '.csv') AS path;

SELECT bench.heading('A gzipped file', 'zcat and COPY');
SELECT bench.compare(label, seconds(feeds, format('SELECT translit_load_file(%L, %L)', name || '_in', path)),
                     seconds(feeds, format('COPY %I FROM PROGRAM %L (FORMAT csv, HEADER)', name || '_in', format('zcat %L', path))),
                     at_least => 1.3)
FROM feeds, concat(:'files', '/', name, '.gz') AS path;

SELECT bench.heading('Fixed widths in LATIN1', 'substr, casts');
SELECT bench.compare(label,
                     seconds(feeds, format('SELECT translit_load_file(%L, %L, ''LATIN1'', options => %L)', name || '_in', path,
                                           jsonb_build_object('widths', widths))),
                     seconds(feeds, format('COPY lines FROM %L (FORMAT csv, DELIMITER E''\t'', QUOTE E''\b'', ENCODING ''LATIN1'');
                                            INSERT INTO %I SELECT %s FROM lines', path, name || '_in', pieces)),
                     at_least => 3)
FROM feeds, concat(:'files', '/', name, '.txt') AS path,
     LATERAL (SELECT array_agg(width ORDER BY start),
                     string_agg(format('nullif(trim(substr(line, %s, %s)), '''')::%s', start, width, type), ', ' ORDER BY start)
              FROM fields WHERE feed = feeds.name) AS columns (widths, pieces);

SELECT bench.heading('translit_rows, every column used', 'file_fdw');
SELECT bench.compare(label,
                     seconds(feeds, format('SELECT %s FROM translit_rows(NULL::%I, pg_read_binary_file(%L))', counts, name, path)),
                     seconds(feeds, format('SELECT %s FROM %I', counts, name || '_file')), at_least => 1)
FROM feeds, concat(:'files', '/', name, '.csv') AS path,
     LATERAL (SELECT string_agg(format('count(%s)', fields.name), ', ') FROM fields WHERE feed = feeds.name) AS columns (counts);

SELECT bench.heading('translit_write', 'COPY TO');
SELECT bench.compare(format('%s in %s', label, encoding),
                     seconds(feeds, format('SELECT length(translit_write(%L, %L))', 'TABLE ' || name,
                                           jsonb_build_object('encoding', encoding))),
                     seconds(feeds, format('COPY %I TO %L (FORMAT csv, HEADER, ENCODING %L)', name, :'files' || '/out.csv', encoding)),
                     at_least => 1)
FROM unnest('{UTF8,LATIN1}'::text[]) AS encoding, feeds;
