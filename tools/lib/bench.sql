-- What the suites of tools/bench share. A suite reads like this:
--
--   SELECT bench.heading('upper, per row', 'lower');
--   SELECT bench.compare(name, bench.per_row('upper(value)', name),
--                              bench.per_row('lower(value)', name), at_least => 1)
--   FROM bench.scripts ORDER BY name;
--   SELECT bench.mean(at_least => 2);

CREATE EXTENSION dblink;
CREATE EXTENSION icu_ext;
CREATE EXTENSION unaccent;
CREATE SCHEMA bench;

-- Values

-- Each group has two tables of one column, "value": bench.NAME, with row_count rows to time, and
-- bench.NAME_warm_up, with the tenth of the group that is set aside for getting started.
CREATE TABLE bench.scripts (name text PRIMARY KEY, row_count bigint);

-- All the values of all groups.
CREATE TABLE bench.samples (script text, value text);

-- The distinct lines that each group was made from.
CREATE TABLE bench.names (script text, name text);

CREATE TABLE bench.lines (number serial, value text);

CREATE FUNCTION bench.distinct_lines(script text) RETURNS SETOF text
BEGIN ATOMIC
	SELECT value FROM bench.lines WHERE value <> '' GROUP BY value ORDER BY min(number);
END;

-- 20,000 distinct values of two names each, about as long as a person's name or a street. Names
-- are paired with their neighbours by Unicode block, so that a value seldom changes script.
CREATE FUNCTION bench.pairs_of_lines(script text) RETURNS SETOF text
BEGIN ATOMIC
	WITH names AS (
		SELECT array_agg(name ORDER BY ascii(name) / 128, md5(name)) AS name, count(*) AS total
		FROM bench.distinct_lines(script) AS name
		WHERE (octet_length(name) = length(name)) = (script = 'ascii')
	), pairs AS (
		SELECT DISTINCT name[1 + i % total] || ' ' || name[1 + (i + 1 + i / total) % total] AS value
		FROM names, generate_series(0, 19999) AS i
	)
	SELECT value FROM pairs ORDER BY md5(value);
END;

CREATE FUNCTION bench.add_script(name text, strings text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
	aside integer := cardinality(strings) / 10;
	fill text := 'CREATE TABLE bench.%I AS SELECT unnest($1) AS value';
BEGIN
	EXECUTE format(fill, name || '_warm_up') USING strings[:aside];
	EXECUTE format(fill, name) USING strings[aside + 1:];
	INSERT INTO bench.scripts VALUES (name, cardinality(strings) - aside);
	INSERT INTO bench.samples SELECT name, unnest(strings);
	INSERT INTO bench.names SELECT name, bench.distinct_lines(name);
	DELETE FROM bench.lines;
END $$;

-- The real names of --names. A name counts once for each bearer, up to 20.
CREATE TABLE bench.real_names (language text, kind text, native text, spellings text[], weight integer);

CREATE PROCEDURE bench.add_names(language text, kind text)
BEGIN ATOMIC
	INSERT INTO bench.real_names
	SELECT language, kind, field[1], string_to_array(field[2], '|'),
	       least(coalesce(nullif(field[3], '')::integer, 1), 20)
	FROM bench.lines, string_to_array(value, E'\t') AS field WHERE value <> '';
	DELETE FROM bench.lines;
END;

-- Timing

-- The time of a statement in this backend. It should return few rows: aggregate them.
CREATE FUNCTION bench.elapsed(statement text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
	started timestamptz := clock_timestamp();
BEGIN
	EXECUTE statement;
	RETURN extract(epoch FROM clock_timestamp() - started);
END $$;

-- The one number that a query returns after some set-up, in a new backend and a transaction that is
-- rolled back. It sees what the suite has committed, but neither its settings nor temporary tables.
CREATE FUNCTION bench.in_new_backend(query text, setup text DEFAULT '') RETURNS float8
BEGIN ATOMIC
	SELECT number
	FROM dblink(format('host=%s port=%s dbname=%s user=%s', current_setting('unix_socket_directories'),
	                   current_setting('port'), current_database(), current_user),
	            format('BEGIN; %s; %s', setup, query)) AS result (number float8);
END;

-- The best time of a statement, each run in a new backend after the untimed set-up, so that no run
-- meets values it has seen. Slow statements get fewer runs: the last starts within three seconds.
CREATE FUNCTION bench.seconds(statement text, setup text DEFAULT '', runs integer DEFAULT 7)
RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
	deadline timestamptz := clock_timestamp() + interval '3 s';
	best float8;
BEGIN
	FOR run IN 1..runs LOOP
		best := least(best, bench.in_new_backend(format('SELECT bench.elapsed(%L)', statement), setup));
		EXIT WHEN clock_timestamp() > deadline;
	END LOOP;
	RETURN best;
END $$;

-- Seconds per row of SELECT count(expression), where the expression reads "value", over one group.
-- The backend has read the table's pages, and has run the expression on the warm-up rows only.
CREATE FUNCTION bench.per_row(expression text, script text) RETURNS float8
BEGIN ATOMIC
	SELECT bench.seconds(format('SELECT count(%s) FROM bench.%I', expression, name),
	                     format('SELECT count(*) FROM bench.%I; SELECT count(%s) FROM bench.%I',
	                            name, expression, name || '_warm_up')) / row_count
	FROM bench.scripts WHERE name = script;
END;

-- A line of this backend's /proc status in MB: RssAnon is its private memory now.
CREATE FUNCTION bench.megabytes(field text DEFAULT 'RssAnon') RETURNS float8
RETURN substring(pg_read_file('/proc/self/status') FROM field || ':\s*(\d+)')::float8 / 1024;

-- The growth of a new backend's private memory in MB, ICU's included.
CREATE FUNCTION bench.growth(statements text) RETURNS float8
RETURN bench.in_new_backend('SELECT bench.megabytes() - current_setting(''bench.before'')::float8',
                            'SELECT set_config(''bench.before'', bench.megabytes()::text, true); '
                            || statements);

-- Reporting. Each function returns the line to print.

-- The comparisons since the last heading.
CREATE TABLE bench.results (label text, ours float8, rival float8);

CREATE FUNCTION bench.three_digits(number float8) RETURNS text
RETURN round(number::numeric, CASE WHEN number < 10 THEN 2 WHEN number < 100 THEN 1 ELSE 0 END);

CREATE FUNCTION bench.duration(seconds float8) RETURNS text
RETURN CASE WHEN seconds < 1e-6 THEN bench.three_digits(seconds * 1e9) || ' ns'
            WHEN seconds < 1e-3 THEN bench.three_digits(seconds * 1e6) || ' µs'
            WHEN seconds < 1 THEN bench.three_digits(seconds * 1e3) || ' ms'
            ELSE bench.three_digits(seconds) || ' s ' END;

CREATE FUNCTION bench.line(label text, ours text, rival text, ratio text, note text) RETURNS text
RETURN rtrim(format('%-52s %10s %14s %9s  %s', label, ours, rival, ratio, note));

CREATE FUNCTION bench.verdict(number float8, at_least float8, at_most float8) RETURNS text
RETURN CASE WHEN number < at_least OR number > at_most THEN 'MISSED ' ELSE '' END
       || concat('≥ ' || trim_scale(round(at_least::numeric, 2)), '≤ ' || at_most);

CREATE FUNCTION bench.heading(title text, rival text DEFAULT NULL) RETURNS text
BEGIN ATOMIC
	DELETE FROM bench.results;
	SELECT E'\n' || bench.line(title, 'translit', rival, CASE WHEN rival <> '' THEN 'speed-up' END,
	                           'target');
END;

-- Two times in seconds, and how many times as fast ours is.
CREATE FUNCTION bench.compare(label text, ours float8, rival float8, at_least float8 DEFAULT NULL)
RETURNS text
BEGIN ATOMIC
	INSERT INTO bench.results VALUES (label, ours, rival);
	SELECT bench.line('  ' || label, bench.duration(ours), bench.duration(rival),
	                  bench.three_digits(rival / ours) || '×',
	                  bench.verdict(rival / ours, at_least, NULL));
END;

-- The geometric mean of the comparisons since the heading. Prose is no script group and stays out.
CREATE FUNCTION bench.mean(at_least float8 DEFAULT NULL) RETURNS text
BEGIN ATOMIC
	SELECT bench.compare(format('geometric mean of %s', count(*)), exp(avg(ln(ours))),
	                     exp(avg(ln(rival))), at_least)
	FROM bench.results WHERE label <> 'prose';
END;

-- A figure that has no rival.
CREATE FUNCTION bench.figure(label text, number float8, unit text, at_most float8 DEFAULT NULL)
RETURNS text
RETURN bench.line('  ' || label, bench.three_digits(number) || ' ' || unit, NULL, NULL,
                  bench.verdict(number, NULL, at_most));
