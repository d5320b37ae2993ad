-- A recurring feed: its pinned format, its rows with no table, gzip, and fixed widths.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET datestyle = 'ISO';
SET client_min_messages = warning;

CREATE TEMP TABLE sales (id int, day date, amount numeric, lat numeric DEFAULT 0);
CREATE TEMP TABLE rejects (LIKE translit_reject);

-- translit_format has what the file shows, and what it was given.
SELECT translit_format('sales', convert_to(file, 'UTF8'), options::jsonb) FROM (VALUES
    (E'Sales\n\nid;day;amount\n1;25.11.2024;1,5', NULL),
    (E'id,day,amount\n1,2024-11-25,3\nx,,', NULL),
    (E'id\n1', NULL),
    (E'sep=|\n''id''|''amount''\n1|1.5|\n2||', NULL),
    (E'amount;lat\n19,99;52.52', '{"nulls": ["-"], "formats": {"lat": {"nulls": []}}}'),
    (E'01 25/11/2024', '{"widths": [2, 11], "columns": ["id", "day"]}')) AS samples (file, options);
SELECT translit_format('sales', encode_text(E'id\tday\n1\t11/25/2024', 'UTF-16'));
SELECT translit_format('sales', 'id,day\0121,M\344r');
SELECT translit_format('sales', E'id,day\n1,04/03/2024');
SELECT translit_format('sales', NULL), translit_format(NULL, 'id');
BEGIN READ ONLY;
SELECT translit_format('pg_description', E'description\na') IS NOT NULL;
ROLLBACK;

-- Tomorrow's file need not show the format, and may not change it.
SELECT translit_format('sales', E'id;day;amount\n1;25/11/2024;1,5') AS pinned \gset
SELECT * FROM translit_load('sales', E'id;day;amount\n1;04/03/2024;2.400\n2;11/25/2024;1\n3;;1.5',
                            rejects => 'rejects', options => :'pinned');
TABLE sales;
SELECT * FROM translit_load('sales', E'id;day;amount\n1;;', encoding => 'utf-8', delimiter => ';', header => true,
                            options => :'pinned');
SELECT * FROM translit_load('sales', E'id;day;amount\n1;;', encoding => 'LATIN1', options => :'pinned');

-- translit_rows
SELECT * FROM translit_rows(NULL::sales, E'Sales\nAmount;Day\n1,5;04.03.2024\n;25.11.2024', '{"constants": {"id": 7}}');
SELECT translit_rows(NULL::sales, E'id\n1\n2');
SELECT * FROM translit_rows(NULL::record, '1|ja', '{"header": false, "true": ["JA"]}') AS r (id int, ok boolean);
SELECT count(*) FROM translit_rows(NULL::sales, NULL);
SELECT * FROM translit_rows(NULL::sales, E'id\n1\nN/A');
SELECT * FROM translit_rows(NULL::sales, E'id,day\n1');
SELECT translit_rows(NULL::sales, E'id,amount\n1,2.5\nx,3\n3,"2,5"') LIMIT 1;
SELECT * FROM translit_rows(NULL::int, E'id\n1');
CREATE DOMAIN pg_temp.needed AS text NOT NULL;
CREATE TEMP TABLE odd (gone int, id int GENERATED ALWAYS AS IDENTITY, code varchar(2), needed pg_temp.needed);
ALTER TABLE odd DROP gone;
SELECT * FROM translit_rows(NULL::odd, E'id,code,needed\n1,DE,x');
SELECT * FROM translit_rows(NULL::odd, E'code,needed\nDEU,x');
SELECT * FROM translit_rows(NULL::odd, E'id\n1');
CREATE TEMP TABLE inbox AS VALUES (E'id\n1'::bytea), (E'id;amount\n2;0,5');
CREATE TEMP VIEW arrived AS SELECT r.* FROM inbox, translit_rows(NULL::sales, column1) AS r;
TABLE arrived;

-- gzip: two members, with zeros after them and Ctrl-Z in them
\set archive '\\x1f8b0800000000000203cb4cb14e49acb44ecccd2fcd2be132b43632d53334d433323032b136d431e532b20600e818fd35210000001f8b08000000000002033330d13330d633323032b136d231e59202004537c54e100000000000'
TRUNCATE sales;
SELECT * FROM translit_load('sales', :'archive');
TABLE sales;
SELECT * FROM translit_rows(NULL::sales, :'archive', '{"footer": 1}');
SELECT translit_format('sales', :'archive');
SELECT * FROM translit_read(:'archive');
SELECT translit_create_table('pg_temp.unzipped', :'archive');

-- Wherever it is cut or changed, it is refused or has the same rows. A cut between members is no damage.
CREATE FUNCTION pg_temp.outcome(data bytea) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE sales;
    PERFORM translit_load('sales', data, rejects => 'rejects');
    RETURN string_agg(sales::text, ' ') FROM sales;
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;
SELECT DISTINCT pg_temp.outcome(damaged) COLLATE "C"
FROM CAST(:'archive' AS bytea) AS whole, generate_series(2, length(whole) - 1) AS i,
     unnest(ARRAY[substr(whole, 1, i), set_byte(whole, i, get_byte(whole, i) # 16)]) AS damaged
ORDER BY 1;
SELECT * FROM translit_load('sales', '\x1f8b080000000000020393efe660000126e6d33e8c0c01e996fb99803c0088971e6216000000');

-- Fixed widths count the bytes of the encoding. Each file has a bad row.
CREATE TEMP TABLE people (name text, town text, n int);
CREATE FUNCTION pg_temp.fixed(file text, options jsonb) RETURNS SETOF text LANGUAGE sql AS $$
    TRUNCATE people, rejects;
    SELECT translit_load('people', encode_text(file, options ->> 'encoding'), rejects => 'rejects', options => options);
    SELECT people::text FROM people UNION ALL SELECT concat_ws(' | ', line, error_code, message, record) FROM rejects;
$$;
SELECT pg_temp.fixed(E'山田ｱ 東京　1\r\nA山田東京 2\r\n      Ulm    ', '{"encoding": "SJIS", "widths": [6, 6, 1]}');
SELECT pg_temp.fixed(E'山田ｱ 東京　1\r\nA山田東京   2', '{"encoding": "SJIS", "widths": [6, 6, 1]}');
SELECT pg_temp.fixed(U&'ZoëKöln 1\0085Al Ulm   2\0085', '{"encoding": "cp037", "widths": [3, 4, 2]}');
SELECT pg_temp.fixed('ZoëKöln 1Al Ulm  xBo Ulm 3-', '{"encoding": "cp273", "widths": [3, 4, 2], "record_length": 9}');
SELECT pg_temp.fixed('ZoëKöln 1Al Ulm  2', '{"encoding": "cp273", "widths": [3, 4, 2]}');
SELECT pg_temp.fixed(E'😀Ulm1\na😀Ul2', '{"encoding": "UTF-16LE", "widths": [4, 6, 2]}');
SELECT pg_temp.fixed(E'山田Ulm1\n山田東a2', '{"encoding": "ibm-939", "widths": [6, 3, 1]}');
SELECT * FROM translit_read(E'a1\n\nb', options => '{"widths": [1, 1]}');
SELECT * FROM translit_load('people', E'nametownn\nAnn Ulm 1', header => true, options => '{"widths": [4, 4, 1]}');
SELECT * FROM translit_load('people', '', options => '{"encoding": "UTF-16LE", "widths": [3, 4, 2]}');
