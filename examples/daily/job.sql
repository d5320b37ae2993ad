-- The daily job, for any role that may create tables: REPORT=report.csv psql -1 -v day=monday -f job.sql
CREATE TABLE IF NOT EXISTS customers (feed text, id int, name text, balance numeric, PRIMARY KEY (feed, id));
CREATE TABLE IF NOT EXISTS rejects (LIKE translit_reject, source text);
CREATE TEMP TABLE arrivals (LIKE customers) ON COMMIT DROP;

-- A gzipped CSV file, and a mainframe's records in EBCDIC. Each format is pinned.
\set shop `base64 < examples/data/shop-:day.csv.gz`
\set host `base64 < examples/data/host-:day.dat`
SELECT feed, loaded.*
FROM (VALUES ('shop', :'shop', jsonb '{"delimiter": ";", "skip": 0, "decimal": ",", "columns": {"Kunde": "id", "Saldo": "balance"}}'),
             ('host', :'host', '{"encoding": "cp273", "widths": [5, 20, 9], "record_length": 34, "decimal": "."}'))
         AS feeds (feed, file, format),
     translit_load('arrivals', decode(file, 'base64'), rejects => 'rejects', options => format ||
         jsonb_build_object('constants', jsonb_build_object('feed', feed), 'source', feed || ' ' || :'day')) AS loaded;

INSERT INTO customers SELECT feed, id, clean_text(fix_mojibake(name)), balance FROM arrivals
ON CONFLICT (feed, id) DO UPDATE SET name = excluded.name, balance = excluded.balance;

-- A file that a German Excel opens with a double click.
SELECT encode(translit_write('TABLE customers ORDER BY feed, id',
                             '{"bom": true, "delimiter": ";", "decimal": ",", "line_end": "CRLF"}'), 'base64')
\g (format=unaligned tuples_only) | base64 -d > "$REPORT"
