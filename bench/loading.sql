-- The loader against COPY, the whole of the customers job, and the code page functions.

\set rows 100000
\set clean :files/clean.txt

CREATE TABLE names AS
SELECT row_number() OVER (ORDER BY md5(value)) AS number, value
FROM bench.samples WHERE script <> 'prose' AND strpos(value, '*') = 0;
ANALYZE names;

-- Customers in every script, with the row number as the key.
CREATE FUNCTION customers_up_to(last int)
RETURNS TABLE (id int, name text, city text, born date, balance numeric)
BEGIN ATOMIC
	SELECT i, person.value, place.value, date '1950-01-01' + i % 20000, round(i % 99991 / 100.0, 2)
	FROM (SELECT i, total FROM generate_series(1, last) AS i, (SELECT count(*) FROM names) AS n (total)) AS ids
	JOIN names AS person ON person.number = 1 + i % total
	JOIN names AS place ON place.number = 1 + (i + total / 2) % total
	ORDER BY i;
END;
CREATE TABLE source AS SELECT * FROM customers_up_to(:rows);

CREATE TABLE plain (LIKE source, CHECK (balance >= 0));
CREATE TABLE keyed (LIKE source, PRIMARY KEY (id));
CREATE TABLE parted (LIKE source, CHECK (balance >= 0)) PARTITION BY RANGE (id);
CREATE TABLE parted_rest PARTITION OF parted DEFAULT;
CREATE TABLE days (day date PRIMARY KEY);
INSERT INTO days SELECT DISTINCT born FROM source;
CREATE TABLE referring (LIKE source, FOREIGN KEY (born) REFERENCES days);
CREATE TABLE rejects (LIKE translit_reject);

-- Writes the rows as a spreadsheet's "Unicode text", and returns the path.
CREATE FUNCTION save(query text, path text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('COPY (%s) TO PROGRAM %L (FORMAT csv, DELIMITER E''\t'', HEADER)', query,
	               format('iconv -f UTF-8 -t UTF-16 -o %L', path));
	RETURN path;
END $$;

CREATE FUNCTION load(target text, path text) RETURNS text
RETURN format('SELECT translit_load_file(%L, %L, rejects => ''rejects'')', target, path);

CREATE FUNCTION copy(target text, path text) RETURNS text
RETURN format('COPY %I FROM PROGRAM %L (FORMAT csv, DELIMITER E''\t'', HEADER)', target,
              format('iconv -f UTF-16 -t UTF-8 %L', path));

-- Every run starts from empty tables. What a run rolls back would otherwise pile up.
CREATE FUNCTION seconds(statement text) RETURNS float8
RETURN bench.seconds(statement, 'TRUNCATE plain, keyed, parted, referring, rejects');

SELECT save('TABLE source', :'clean') \gset
SELECT bench.heading(format('A clean UTF-16 file of %s rows', :rows), 'iconv and COPY');
SELECT bench.compare(target || ' table', seconds(load(target, :'clean')), seconds(copy(target, :'clean')),
                     at_least => 1 / 1.5)
FROM unnest('{plain,keyed,parted,referring}'::text[]) AS target;

-- The same rows as UTF-8, and as a German spreadsheet saves them. COPY cannot read the second file.
CREATE FUNCTION save_utf8(query text, delimiter text, path text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('COPY (%s) TO %L (FORMAT csv, DELIMITER %L, HEADER)', query, path, delimiter);
	RETURN path;
END $$;
SELECT save_utf8('TABLE source', ',', :'files' || '/plain.csv') AS plain_csv,
       save_utf8($$SELECT id, name, city, to_char(born, 'DD.MM.YYYY') AS born,
                          replace(balance::text, '.', ',') AS balance FROM source$$,
                 ';', :'files' || '/german.csv') AS german_csv \gset
SELECT bench.heading(format('A clean UTF-8 file of %s rows', :rows), 'COPY');
SELECT bench.compare(format('%s table%s', target, label), seconds(load(target, path)),
                     seconds(format('COPY %I FROM %L (FORMAT csv, HEADER)', target, :'plain_csv')),
                     at_least => 1 / at_most)
FROM unnest('{plain,keyed}'::text[]) AS target,
     (VALUES ('', :'plain_csv', 0.8), (', decimal commas, day first', :'german_csv', 0.9)) AS files (label, path, at_most);

CREATE TABLE readings AS
SELECT id, timestamptz '2024-01-01' + id * interval '37 s' AS taken, id % 1000 AS sensor, balance AS reading
FROM source;
SELECT save_utf8('TABLE readings', ',', :'files' || '/readings.csv') AS readings_csv \gset
SELECT bench.compare('nothing but numbers and timestamps',
                     bench.seconds(load('readings', :'readings_csv'), 'TRUNCATE readings'),
                     bench.seconds(format('COPY readings FROM %L (FORMAT csv, HEADER)', :'readings_csv'),
                                   'TRUNCATE readings'), at_least => 1);

SELECT bench.heading('One bad row in a hundred', 'clean file');
SELECT bench.compare(fault, seconds(load(target, save(query, :'files' || '/bad.txt'))),
                     seconds(load(target, :'clean')), at_least => 0.5)
FROM (VALUES ('a bad date', 'plain', 'id', '''never''', 'balance'),
             ('a failed check', 'plain', 'id', 'born::text', '-1'),
             ('a duplicate key', 'keyed', '1', 'born::text', 'balance'),
             ('a failed check, partitioned table', 'parted', 'id', 'born::text', '-1'),
             ('a missing foreign key', 'referring', 'id', '''1900-01-01''', 'balance'))
     AS faults (fault, target, id, born, balance),
     format('SELECT CASE WHEN bad THEN %s ELSE id END AS id, name, city,
                    CASE WHEN bad THEN %s ELSE born::text END AS born,
                    CASE WHEN bad THEN %s ELSE balance END AS balance
             FROM (SELECT *, abs(hashint4(id)) %% 100 = 0 AS bad FROM source) AS marked',
            id, born, balance) AS query;

SELECT bench.heading('Nothing but bad rows: four times as many take');
SELECT bench.figure(fault, seconds(load('keyed', save(query || ' LIMIT 40000', path))) /
                           seconds(load('keyed', save(query || ' LIMIT 10000', path))), '×', at_most => 5)
FROM (VALUES ('bad dates', 'SELECT id, name, ''never'' AS born FROM source'),
             ('duplicate keys', 'SELECT 1 AS id, name FROM source')) AS faults (fault, query),
     concat(:'files', '/bad.txt') AS path;

-- As in examples/customers.sql. The backend starts cold on both sides.
CREATE DOMAIN filled_text AS text CHECK (null_default(VALUE, NULL, '{}') IS NOT NULL)
                                  CHECK (strpos(VALUE, '*') = 0);
CREATE UNLOGGED TABLE arrivals (id int, name filled_text, city filled_text);
CREATE UNLOGGED TABLE staging (id int, name text, city text);
CREATE TABLE customers (LIKE staging);
CREATE TABLE set_aside (LIKE staging);
SELECT bench.heading('The customers job: load, set aside, transliterate', 'icu_transform');
SELECT bench.compare(size || ' rows', bench.seconds(load('arrivals', path) || $$;
	INSERT INTO customers
	SELECT id, translit(name, 'Any-Latin; Any-Base'), translit(city, 'Any-Latin; Any-Base') FROM arrivals
	$$), bench.seconds(copy('staging', path) || $$;
	INSERT INTO set_aside SELECT * FROM staging
	WHERE (name <> '' AND city <> '' AND strpos(name || city, '*') = 0) IS NOT TRUE;
	INSERT INTO customers
	SELECT id, icu_transform(name, 'Any-Latin; Latin-ASCII'), icu_transform(city, 'Any-Latin; Latin-ASCII')
	FROM staging WHERE name <> '' AND city <> '' AND strpos(name || city, '*') = 0
	$$), at_least => 25)
FROM unnest(ARRAY[50000, 500000]) AS size,
     save(format('SELECT id, name, CASE WHEN id %% 100 = 0 THEN ''*'' ELSE city END AS city
                  FROM customers_up_to(%s)', size), :'files' || '/customers.txt') AS path;

CREATE FUNCTION converts(string text, encoding name) RETURNS boolean LANGUAGE plpgsql STRICT AS $$
BEGIN
	PERFORM convert_to(string, encoding);
	RETURN true;
EXCEPTION WHEN untranslatable_character THEN
	RETURN false;
END $$;
SELECT bench.heading('is_encodable, per row', 'PL/pgSQL');
SELECT bench.compare(format('%s in %s', name, encoding),
                     bench.per_row(format('is_encodable(value, %L)', encoding), name),
                     bench.per_row(format('converts(value, %L)', encoding), name), at_least => 10)
FROM (VALUES ('ascii', 'LATIN1'), ('latin', 'LATIN1'), ('cyrillic', 'WIN1251'), ('japanese', 'SJIS'),
             ('han', 'LATIN1')) AS pairs (name, encoding)
JOIN bench.scripts USING (name);

SELECT bench.heading('Encoding and decoding, per row', 'convert_to');
SELECT bench.compare(format('%s to %s and back', name, encoding),
                     bench.per_row(format('decode_text(encode_text(value, %1$L), %1$L)', encoding), name),
                     bench.per_row(format('convert_from(convert_to(value, %1$L), %1$L)', encoding), name))
FROM (VALUES ('ascii', 'LATIN1'), ('cyrillic', 'UTF8'), ('han', 'GB18030')) AS pairs (name, encoding)
JOIN bench.scripts USING (name);
