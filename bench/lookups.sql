-- null_default, replace_list and replace_map beside the SQL that people write in their place.

-- Made-up words of 5 to 12 letters. The last four spell the number, so each of 456,976 is distinct.
CREATE FUNCTION word(number integer) RETURNS text
RETURN (SELECT string_agg(chr(97 + CASE WHEN place < 4 THEN number / (26 ^ place)::integer
                                        ELSE get_byte(hash, place) END % 26), '' ORDER BY place DESC)
        FROM sha256(int4send(number)) AS hash, generate_series(0, 4 + get_byte(hash, 0) % 8) AS place);

CREATE TABLE words AS SELECT number, word(number) FROM generate_series(0, 9999) AS number;
CREATE TABLE codes (key text PRIMARY KEY, code text);
INSERT INTO codes SELECT word, 'C' || number FROM words WHERE number < 1000;
CREATE TABLE unindexed_codes AS TABLE codes;
SELECT jsonb_object_agg(key, code) AS map, '\m(' || string_agg(key, '|') || ')\M' AS alternatives
FROM codes \gset

-- Four of five values are keys. A line has eight words, of which one in ten is a key.
SELECT setseed(0) \g /dev/null
CREATE TABLE single_words AS
SELECT list[1 + floor(random() * 1250)] AS value
FROM (SELECT array_agg(word ORDER BY number) AS list FROM words WHERE number < 1250) AS all_words,
     generate_series(1, 500000);
CREATE TABLE lines AS
SELECT string_agg(word, ' ') AS value
FROM (SELECT place / 8 AS line, floor(random() * 10000)::integer AS number
      FROM generate_series(0, 799999) AS place) AS choices JOIN words USING (number)
GROUP BY line;
CREATE TABLE few_lines AS TABLE lines LIMIT 1000;
CREATE TABLE sparse AS
SELECT CASE WHEN random() < 0.1 THEN NULL WHEN random() < 0.1 THEN '' ELSE value END AS value
FROM single_words;

CREATE TABLE million AS
SELECT left(md5(number::text), 6) || number AS key, 'C' || number AS code
FROM generate_series(1, 1000000) AS number;
CREATE TABLE indexed_million AS TABLE million;
CREATE UNIQUE INDEX ON indexed_million (key);
CREATE TABLE target (value text);
VACUUM (FREEZE, ANALYZE);

CREATE FUNCTION replace_in_a_loop(string text) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
	pair record;
BEGIN
	FOR pair IN SELECT key, code FROM codes LOOP
		string := replace(string, pair.key, pair.code);
	END LOOP;
	RETURN string;
END $$;

CREATE FUNCTION per_row(expression text, source text, joined text DEFAULT '') RETURNS float8
BEGIN ATOMIC
	SELECT bench.seconds(format('SELECT count(%s) FROM %s %s', expression, source, joined),
	                     format('SELECT count(null_default(value, NULL)) FROM %s', source)) / reltuples
	FROM pg_class WHERE oid = source::regclass;
END;

SELECT per_row('coalesce(code, value)', 'single_words', 'LEFT JOIN codes ON key = value') AS joined,
       per_row($$replace_list(value, 'codes')$$, 'single_words') AS by_value,
       per_row($$replace_list(value, 'codes', match => 'word')$$, 'lines') AS by_word,
       per_row('replace_in_a_loop(value)', 'few_lines') AS looped \gset

SELECT bench.heading('Lookups of 1,000 keys, per row', 'plain SQL');
SELECT bench.compare('value mode, and LEFT JOIN with coalesce', :by_value, :joined, 2);
SELECT bench.compare('value mode, and an indexed subquery', :by_value,
	per_row('coalesce((SELECT code FROM codes WHERE key = value), value)', 'single_words'), 10);
SELECT bench.compare('replace_map, and LEFT JOIN with coalesce',
	per_row(format('replace_map(value, %L)', :'map'), 'single_words'), :joined, 2);
SELECT bench.compare('ignore_case, and LEFT JOIN on lower()',
	per_row($$replace_list(value, 'codes', ignore_case => true)$$, 'single_words'),
	per_row('coalesce(code, value)', 'single_words', 'LEFT JOIN codes ON lower(key) = lower(value)'));
SELECT bench.compare('substring mode, and a loop of replace()',
	per_row($$replace_list(value, 'codes', match => 'substring')$$, 'lines'), :looped, 200);
SELECT bench.compare('word mode, and a loop of replace()', :by_word, :looped, 200);
SELECT bench.compare('word mode with ignore_case, and that loop',
	per_row($$replace_list(value, 'codes', match => 'word', ignore_case => true)$$, 'lines'), :looped);
SELECT bench.compare('word mode, and regexp_replace', :by_word,
	per_row(format($$regexp_replace(value, %L, 'code', 'g')$$, :'alternatives'), 'few_lines'), 10);

-- The keys are 1,000 of a group's own words, so the automaton is built while the clock runs.
CREATE FUNCTION keys_of(script text) RETURNS text
RETURN format($$
	TRUNCATE codes;
	INSERT INTO codes SELECT key, 'C' || row_number() OVER ()
	FROM (SELECT DISTINCT string_to_table(value, ' ') FROM bench.%I) AS words (key)
	WHERE length(key) > 1 ORDER BY md5(key) LIMIT 1000$$, script);

SELECT bench.heading('Substrings of real text, 1,000 keys, per row', 'loop');
SELECT bench.compare(name,
	bench.seconds(format($$SELECT count(replace_list(value, 'codes', match => 'substring')) FROM bench.%I$$,
	                     name), keys_of(name), runs => 3) / row_count,
	bench.seconds(format('SELECT count(replace_in_a_loop(value)) FROM (TABLE bench.%I LIMIT 200) AS few',
	                     name), keys_of(name), runs => 3) / least(row_count, 200))
FROM bench.scripts ORDER BY name;
SELECT bench.mean(at_least => 200);

SELECT bench.heading('null_default, per row', 'CASE');
SELECT bench.compare('NULL or empty', per_row($$null_default(value, '#')$$, 'sparse'),
	per_row($$CASE WHEN value IS NULL OR value = '' THEN '#' ELSE value END$$, 'sparse'), 1 / 1.1);
SELECT bench.compare('with markers', per_row($$null_default(value, '#', '{NaN, n/a}')$$, 'sparse'),
	per_row($$CASE WHEN value IS NULL OR lower(trim(value)) IN ('', 'nan', 'n/a') THEN '#'
	          ELSE value END$$, 'sparse'));

-- The planner hashes the smaller side, so the other one only claims to be large.
CREATE FUNCTION one_row() RETURNS SETOF text LANGUAGE plpgsql ROWS 1e8 AS $$
BEGIN
	RETURN NEXT 'x';
END $$;
SELECT bench.seconds('SELECT count(code) FROM one_row() AS value LEFT JOIN million ON key = value',
	$$SET work_mem = '1GB'; SET enable_mergejoin = off; SELECT count(*) FROM million$$) AS hashed \gset

SELECT bench.heading('A lookup of a million keys, until ready', 'hash join');
SELECT bench.compare(match || ' mode', bench.seconds(
	format($$SELECT replace_list('x', 'million', match => %L)$$, match),
	'SELECT count(*) FROM million'), :hashed, 1 / 1.2)
FROM unnest('{value, word}'::text[]) AS match;
SELECT bench.figure('memory beyond its text, per key', (bench.in_new_backend(
	$$SELECT sum(total_bytes) FROM pg_backend_memory_contexts WHERE name LIKE 'translit%'$$,
	$$SELECT length(replace_list('x', 'million'))$$) - sum(octet_length(key || code))) / count(*), 'B', 32)
FROM million;
SELECT bench.figure('first single-row call, with a unique index', 1000 * bench.seconds(
	$$SELECT replace_list('c4ca421', 'indexed_million')$$,
	$$SELECT length(replace_list('x', 'codes'))$$), 'ms', 1);

SELECT format('%s/values', :'files') AS many, format('%s/tenth', :'files') AS tenth \gset
COPY (TABLE single_words LIMIT 100000) TO :'many';
COPY (TABLE single_words LIMIT 10000) TO :'tenth';

-- The time of a COPY through a row trigger with that body.
CREATE FUNCTION copy_through(body text, file text) RETURNS float8
RETURN bench.seconds(format('COPY target FROM %L', file), format($$
	CREATE FUNCTION clean() RETURNS trigger LANGUAGE plpgsql AS %L;
	CREATE TRIGGER clean BEFORE INSERT ON target FOR EACH ROW EXECUTE FUNCTION clean()$$,
	format('BEGIN %s; RETURN NEW; END', body)), runs => 3);

CREATE TABLE triggers (label, body) AS VALUES
	('value mode', $$NEW.value := replace_list(NEW.value, 'codes')$$),
	('word mode', $$NEW.value := replace_list(NEW.value, 'codes', match => 'word')$$),
	('a million keys, no index', $$NEW.value := replace_list(NEW.value, 'million')$$),
	('a trigger that also writes',
	 $$INSERT INTO sparse VALUES (replace_list(NEW.value, 'unindexed_codes'))$$);

SELECT bench.heading('COPY through a trigger: 100,000 rows over 10,000');
SELECT bench.figure(label, copy_through(body, :'many') / copy_through(body, :'tenth'), '×', 12)
FROM triggers;

SELECT bench.heading('COPY through a trigger, per row', 'subquery');
SELECT bench.compare(label, copy_through(body, :'many') / 100000,
	(SELECT copy_through('NEW.value := (SELECT code FROM codes WHERE key = NEW.value)', :'many')) / 100000)
FROM triggers;

-- Another session commits before every so many rows, to a table of its own. Only the call is timed.
CREATE TABLE elsewhere (number integer);
CREATE FUNCTION on_a_busy_server(expression text, rows_per_commit integer) RETURNS float8
LANGUAGE plpgsql AS $outer$
BEGIN
	EXECUTE format($$CREATE OR REPLACE FUNCTION timed() RETURNS trigger LANGUAGE plpgsql AS %L$$, format($$
		DECLARE
			start timestamptz;
		BEGIN
			IF NEW.number %% %s = 0 THEN
				PERFORM dblink_exec('busy', 'INSERT INTO elsewhere VALUES (1)');
			END IF;
			start := clock_timestamp();
			NEW.value := %s;
			NEW.seconds := date_part('epoch', clock_timestamp() - start);
			RETURN NEW;
		END$$, rows_per_commit, expression));
	CREATE TEMPORARY TABLE timings (number bigint, value text, seconds float8);
	CREATE TRIGGER timed BEFORE INSERT ON timings FOR EACH ROW EXECUTE FUNCTION timed();
	INSERT INTO timings SELECT row_number() OVER (), value FROM single_words LIMIT 6000;
	DECLARE
		-- The best of three stretches.
		seconds float8 := min(mean) FROM (SELECT avg(timings.seconds) AS mean FROM timings
		                                  GROUP BY (number - 1) / 2000) AS stretches;
	BEGIN
		DROP TABLE timings;
		RETURN seconds;
	END;
END $outer$;
SELECT dblink_connect('busy', format('host=%s port=%s dbname=%s options=-csynchronous_commit=off',
                                     :'HOST', :'PORT', :'DBNAME')) \g /dev/null

SELECT bench.heading('A trigger on a busy server, per call', 'subquery');
SELECT bench.compare(format('%s, a commit every %s', label, rows_per_commit),
	on_a_busy_server(format('replace_list(NEW.value, %L, match => %L)', lookup, match), rows_per_commit),
	on_a_busy_server(format('(SELECT code FROM %s WHERE key = NEW.value)', lookup), rows_per_commit), 0.5)
FROM (VALUES ('unique index', 'codes', 'value'), ('no index', 'unindexed_codes', 'value'),
             ('words, no index', 'unindexed_codes', 'word')) AS lookups (label, lookup, match),
     unnest('{1, 10, 70}'::integer[]) AS rows_per_commit
ORDER BY label, rows_per_commit;

-- The keys a, aa, aaa, ... each almost match everywhere in a megabyte of "a".
CREATE FUNCTION overlapping(keys integer, pattern text, match text) RETURNS float8
RETURN bench.seconds(
	format($$SELECT length(replace_list(repeat('a', 1000000), 'nested', match => %L))$$, match),
	format($$CREATE TABLE nested AS SELECT format(%L, repeat('a', n)), 'x' AS code
	         FROM generate_series(1, %s) AS n UNION SELECT 'a', 'x'$$, pattern, keys));

SELECT bench.heading('Overlapping keys on 1 MB: 1,000 keys over 10');
SELECT bench.figure(format('%s mode, keys %s', match, format(pattern, 'a…a')),
	overlapping(1000, pattern, match) / overlapping(10, pattern, match), '×')
FROM unnest('{substring, word}'::text[]) AS match, unnest('{%s, %sb, b%s}'::text[]) AS pattern;
