-- Every function in every place that it is called from, and the COST that its time suggests.

\ir lib/calls.sql
SELECT count(*) AS row_count FROM typical \gset

-- The time of a statement. In it and in its set-up, %1$s is the expression; %2$s is that without "new".
CREATE FUNCTION timed(expression text, statement text, setup text DEFAULT '') RETURNS float8
RETURN bench.seconds(format(statement, expression, replace(expression, 'new.', '')),
                     format('SELECT count(%1$s) FROM warm_up AS new;
                             SELECT count(*) FROM short; SELECT count(*) FROM typical;
                             CREATE TABLE copy (LIKE short);' || setup, expression), runs => 3);

CREATE TABLE times AS
SELECT label,
       timed(expression, 'SELECT count(%s) FROM short AS new') / :row_count AS by_select,
       timed(expression, 'SELECT count(result) FROM results',
             'CREATE VIEW results AS SELECT %1$s AS result FROM short AS new') / :row_count AS by_view,
       timed(expression, 'UPDATE copy AS new SET result = %s',
             'INSERT INTO copy TABLE short') / :row_count AS by_update,
       timed(expression, 'INSERT INTO copy TABLE short',
             $$CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql
               AS $body$ BEGIN new.result := %1$s; RETURN new; END $body$;
               CREATE TRIGGER fill BEFORE INSERT ON copy FOR EACH ROW EXECUTE FUNCTION fill()$$)
           / :row_count AS by_trigger,
       CASE WHEN immutable THEN timed(expression, 'CREATE INDEX ON short ((%2$s))') / :row_count
       END AS by_index,
       bench.seconds(format($$SELECT %s FROM (SELECT 'Жуков' AS value, bytea '\xfffe1604' AS data)
                              AS new$$, expression), runs => 3) AS first_call,
       timed(expression, 'SELECT count(%s) FROM long AS new') AS on_long,
       timed(expression, 'SELECT count(%s) FROM typical AS new') / :row_count AS on_typical
FROM calls;

\pset format aligned
\pset tuples_only off
\pset footer off
\echo

-- COST is in units of cpu_operator_cost, taken as 10 ns.
\pset title 'Per row on 10-byte values; the first call; a 1 MB value; the COST of a typical value'
SELECT label AS call, bench.duration(by_select) AS select, bench.duration(by_view) AS view,
       bench.duration(by_update) AS update, bench.duration(by_trigger) AS trigger,
       bench.duration(by_index) AS index, bench.duration(first_call) AS first,
       bench.duration(on_long) AS "1 MB",
       greatest(1, round((on_typical - min(on_typical) OVER ()) / 1e-8)) AS "suggested COST",
       (SELECT string_agg(DISTINCT procost::text, ', ') FROM pg_proc
        WHERE proname = split_part(label, ' ', 1)) AS "COST now"
FROM times;

\set file :files/values.csv
CREATE TABLE thousand AS SELECT value FROM warm_up LIMIT 1000;
COPY thousand TO :'file' CSV HEADER;

-- The COST of a function that returns a set is per row returned.
\pset title 'Functions that are called once a statement; the scan and the files have 1,000 rows'
SELECT split_part(call, '(', 1) AS call, bench.duration(first) AS first, bench.duration(later) AS later,
       ceil(later / greatest(bench.in_new_backend(query), 1) / 1e-8) AS "suggested COST",
       (SELECT procost FROM pg_proc WHERE proname = split_part(call, '(', 1)) AS "COST now"
FROM unnest(ARRAY['translit_ids()', 'translit_version()', 'translit_dependents()',
                  $$encoding_is_subset('SJIS', 'EUC_JP')$$, $$encoding_scan('thousand', 'LATIN1')$$,
                  format($$translit_load('thousand', pg_read_binary_file(%L))$$, :'file'),
                  format($$translit_format('thousand', pg_read_binary_file(%L))$$, :'file'),
                  format($$translit_rows(NULL::thousand, pg_read_binary_file(%L))$$, :'file'),
                  $$translit_write('SELECT value FROM thousand LIMIT 1000', '{"formulas": "keep"}')$$,
                  format($$translit_load_file('thousand', %L)$$, :'file')]) AS call,
     format('SELECT count(*) FROM %s', call) AS query,
     bench.seconds(query) AS first, bench.seconds(query, setup => query) AS later;
