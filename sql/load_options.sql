-- What the loader says when it refuses, its options, and the functions that need no table.
\pset format unaligned
\pset tuples_only on
\pset null NULL
\set SHOW_CONTEXT never
CREATE SCHEMA load_options;
SET search_path = load_options, public;

CREATE TABLE t (id int, d date, n numeric, note text);
CREATE TABLE rejects (LIKE translit_reject);

-- Each refusal names the line, both readings and the option.
SELECT * FROM translit_load('t', E'id,d\n1,2024-01-01\n2,04/03/2024', rejects => 'rejects');
SELECT * FROM translit_load('t', E'id,d\n1,04/03/24\n2,11/25/24\n3,25/11/99');
SELECT * FROM translit_load('t', E'id;n\n1;2.400');
SELECT * FROM translit_load('t', E'id;n\n1;2.5\n2;2,5');
SELECT * FROM translit_load('t', E'id;n\n1;2.5\n2;2,5', options => '{"decimal": "."}');
SELECT * FROM translit_load('t', E'id;n\nx;2.5\n2;2,5');
SELECT * FROM translit_load('t', E'id,d\n1,25-Nov-65');
SELECT * FROM translit_load('t', E'id,n\n1,$5\n2,5 EUR');
SELECT * FROM translit_load('t', E'id,n\n1,5\n2,$5');
SELECT * FROM translit_load('t', E'id,n\n1,5\n2,$5', options => '{"formats": {"n": {"currencies": []}}}');
SELECT * FROM translit_load('t', E'id,d\n1,2024-13-01');
SELECT * FROM translit_load('t', E'id,note\n1,a,\n2,b');
SELECT * FROM translit_load('t', E'd,n,note\n1,2024-01-01,1,a\n2,2024-01-01,2,b');
SELECT * FROM translit_load('t', E'Title\nMore\nid,note\n1,a', options => '{"skip": 1}');
SELECT * FROM translit_load('t', E'id\n1', options => '{"missing_columns": "error"}');
CREATE TEMP TABLE places (price numeric, lat numeric, "it's open" boolean);
SELECT * FROM translit_load('places', E'price;lat\n19,99;48.137');
SELECT * FROM translit_load('places', E'it''s open\nSIM', options => '{"formats": {"it''s open": {"true": ["ja"]}}}');
SELECT * FROM translit_load('t', E'id\tnote\n1\t"a\n2\tb"');
SELECT * FROM translit_load('t', E'From,To\nid,note\n1,a');
SELECT * FROM translit_load('t', E'id,note\n1,a\nnote,id\nb,2');
SELECT * FROM translit_load('t', E'id,note,Remarks\n1,a,b');
SELECT * FROM translit_load('t', E'id,note,note\n1,a,b');
SELECT * FROM translit_load('t', E'id,,note\n1,a,b');
SELECT * FROM translit_load('t', E'id,n\n1,N/A');
SELECT * FROM translit_load('t', E'id,n\n1,NA', options => '{"nulls": ["?"]}');
SELECT * FROM translit_load('t', E'id,d\n1,45355');
SELECT * FROM translit_load('t', E'id,d\n1,04/04/24');
SELECT * FROM translit_load('t', E'id\n1', options => '{"constants": {"d": "04/03/2024"}}');
SELECT * FROM translit_load('t', E'id\n1', options => '{"constants": {"d": "4-Mar-65"}}');
SELECT * FROM translit_load('t', E'd;n;note\n25.11.2024;1,5;a\nStand;1,5;Euro');
SELECT * FROM translit_load('t', E'id,note\n1,a\n2,b\n3,c', options => '{"skip": 2}');
SELECT * FROM translit_load('places', E'price,lat\n"5,953",146\n"3,481",7.634');
SELECT translit_format('places', E'price;lat\n19,99;48'), translit_format('places', E'price;lat\n19,99;48,5');
SELECT * FROM translit_load('t', E'note,n\na,1\nTotal,1');
SELECT * FROM translit_load('t', E'id,note\n--,----\n1,a');
SELECT * FROM translit_load('t', E'id\tnote\n2.400\ta');
CREATE TEMP TABLE numbered (id int GENERATED ALWAYS AS IDENTITY, note text);
SELECT * FROM translit_load('numbered', E'ID,note\n1,a');
SELECT * FROM translit_load('numbered', '1,a', header => false, options => '{"columns": ["id", "note"]}');
SELECT * FROM translit_load('t', '\x28b52ffd00');
SELECT * FROM translit_load('t', '\x504b030414', 'WIN1252');
SELECT * FROM translit_load('t', '\xd0cf11e0a1b11ae100');

-- A reject keeps its hint, and may say where it came from.
SELECT * FROM translit_load('t', convert_to(E'id,d\n1,\\N', 'UTF8'), rejects => 'rejects', options => '{"source": "a.csv"}');
ALTER TABLE rejects ADD source text;
SELECT * FROM translit_load('t', convert_to(E'id,d\n1,\\N', 'UTF8'), rejects => 'rejects', options => '{"source": "a.csv"}');
SELECT source, line, message FROM rejects;

-- What is skipped is told.
SELECT id FROM translit_rows(NULL::t, E'id,note\n1,a\n2,b\n\nEnd\n', '{"footer": 2}');
CREATE TEMP TABLE footed (id int);
SELECT * FROM translit_load('footed', E'id\n1\n2', options => '{"footer": 1}');
SELECT * FROM translit_load('t', convert_to(repeat(E'Title\n', 99) || E'id,note\n1,a\n\nid,note\n"id","note"\n2,b', 'UTF8'));
SELECT * FROM translit_load('t', convert_to(repeat(E'Title\n', 100) || E'id,note\n1,a', 'UTF8'));
SELECT * FROM translit_load('t', convert_to(repeat(E'"Title\n', 100) || E'id,note\n3,c"', 'UTF8'), options => '{"skip": 100}');

-- With no header
SELECT * FROM translit_load('t', E'4;25.11.2024;1,5;d\n5;;2,5;e', header => false);
SELECT * FROM translit_load('t', E'f\tx\t6', header => false, options => '{"columns": ["note", null, "id"]}');
SELECT * FROM translit_load('t', E'7,g,x', header => false, options => '{"columns": ["id", "note"], "extra_columns": "ignore"}');
SELECT * FROM translit_load('t', E'8,h;9', header => false, options => '{"columns": ["id", "note"]}');
SELECT * FROM translit_load('t', E'Title\n8,,,h', header => false);

-- Ctrl-Z ends a file only as a character of its own.
SELECT * FROM translit_load('t', encode_text(E'id,note\n8,К', 'UTF-16BE', true));
SELECT * FROM translit_load('t', encode_text(E'id,note\n9,i\n\x1a', 'UTF-16'));
SELECT id, to_char(d, 'YYYY-MM-DD'), n, note FROM t;

-- Bad options
CREATE FUNCTION refusal(options jsonb) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN l::text FROM translit_load('t', E'id\n1', delimiter => ',', options => options) AS l;
EXCEPTION WHEN invalid_parameter_value THEN
    RETURN SQLERRM;
END $$;
SELECT refusal(options) FROM jsonb_array_elements('[[], 1, {"skip": -1}, {"skip": "1"}, {"footer": 1.5},
    {"footer": 1e30}, {"quote": "ab"}, {"quote": ","}, {"escape": "\n"}, {"quote": "", "escape": "\\"},
    {"nulls": "N/A"}, {"nulls": [1]}, {"trim": "yes"}, {"columns": []}, {"columns": [1]}, {"columns": [null]},
    {"columns": ["id", "n"]}, {"columns": {"id": ["n"]}}, {"extra_columns": true}, {"short_rows": "pad"},
    {"date_order": "DYM"}, {"decimal": ";"}, {"source": 1},
    {"delimiter": ";"}, {"delimiter": ""}, {"header": "no"}, {"encoding": 8}, {"first_year": 30}, {"true": "y"},
    {"true": ["Y"], "false": ["y"]}, {"formats": []}, {"formats": {"id": "."}}, {"formats": {"id": {"skip": 1}}},
    {"constants": [1]}, {"constants": {"di": 1}}, {"missing_columns": "null"}, {"widths": []}, {"widths": [0]},
    {"widths": [8388608, 1]}, {"widths": [1]}, {"record_length": 5}, {"widths": [2], "record_length": 1},
    {"trailing_delimiters": true}, {"header": false, "columns": {"id": "n"}}, {"bom": 1}, {"line_end": "CR"},
    {"skip": null, "date_order": "dmy"}]') AS options;
SELECT * FROM translit_load('t', 'id', options => '{"sikp": 1}');

-- translit_read
SELECT * FROM translit_read(convert_to(E'sep=;\nTitle\n\nid;note\n1;"a\nb"\n;\n2;""\n3;"x"y\n4;a;b\n', 'UTF8') || '5;\377');
SELECT * FROM translit_read(E'Title\na, b\n x , N/A\nTotal', options => '{"skip": 1, "footer": 1, "trim": true, "nulls": ["N/A"]}');
SELECT * FROM translit_read(convert_to(E'a¦b\n«x¦««y«¦ü', 'LATIN1'), 'LATIN1', '¦', '{"quote": "«"}');
SELECT (SELECT count(*) FROM translit_read(NULL)), (SELECT count(*) FROM translit_read(''));
SELECT error FROM translit_read(repeat(',', 3000)::bytea);
SELECT * FROM translit_read(E'a,b;c\n1,2;3');

-- translit_create_table: the same arguments then load the file.
SET client_min_messages = warning;
CREATE FUNCTION round_trip(file text, options jsonb DEFAULT NULL) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    data bytea := convert_to(file, 'UTF8');
BEGIN
    DROP TABLE IF EXISTS made;
    PERFORM translit_load(translit_create_table('made', data, options => options), data, options => options);
    RETURN string_agg(row_to_json(made)::text, ' ') FROM made;
END $$;
SELECT round_trip(file) FROM unnest(ARRAY[
    E'CustomerID,E-Mail,Währung,HTTPStatus,userIDs,Имя,2024,select,xmin,%\n1,2,3,4,5,6,7,8,9,10',
    E'Name,name,,name_2,\n1,2,3,4,5',
    E'a,b,,\n1,2,,\n3,4,,',
    E'a,b\n1,2,\n3,4,',
    E',a\n0,x\n1,y',
    E'"x); DROP TABLE t; --",b\n1,2',
    E'Report, March\nid;price\n1;2,5\n2;3,5',
    E'id;tags\n1;a,b,c,d\n2;e,f,g,h',
    E'Konto;1\nName;A\nVon;2\nBis;3\nSaldo;1,5\n\nTag;Text;Art;Betrag;Rest\n1.1.;a;b;1,5;2\n2.1.;c;d;2,5;3',
    E'Report,,\nAccount,123,\n,,\na,b,c\n1,2,3',
    E'word\none\ntwo',
    format(E'%s a,%1$s b,%s\n1,2,3', repeat('long', 20), repeat('я', 40))]) AS file;
SELECT round_trip(E'Betrag;Notiz;Tag\n1,5;x;y', '{"columns": {"Betrag": "Amount", "Notiz": null}}');
SELECT round_trip(E'a,b,c\n1,2\n3,4', '{"short_rows": "fill"}');
SELECT round_trip(E'1;tea\n2;jam', '{"header": false, "constants": {"feed": "acme"}}');
SELECT round_trip(E'01tea\n02jam', '{"widths": [2, 3], "columns": ["id", "item"]}');
SELECT round_trip(E'id,name,yes,no\n1,Ann\n2,Bob\n3,Cy', '{"skip": 0, "short_rows": "fill"}');
SELECT translit_create_table('short', E'id,name,yes,no\n1,Ann\n2,Bob\n3,Cy', options => '{"skip": 0}');
SELECT count(*) FROM pg_attribute WHERE attrelid = 'short'::regclass AND attnum > 0;

-- It asks sooner than a load does, and the first option of its hint gives these rows.
CREATE FUNCTION advised(file text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    hint text;
BEGIN
    RETURN 'not refused: ' || round_trip(file);
EXCEPTION WHEN bad_copy_file_format THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
    RETURN round_trip(file, substring(hint FROM 'options => ''([^'']*)''')::jsonb);
END $$;
SELECT advised(file) FROM unnest(ARRAY[
    E'2024-03-04,Corner shop,-7.80',
    E'0,0\n0.5,2\n1.5,3',
    E'Ann,$5\nBo,$6',
    E'Ann,1985\nBo,1990',
    E'Visits,,,\nwho,place,,\nAnn,Leeds,,\nBob,York,,\n,,,\nTrips,,,\nwho,city,mode,cost\nAnn,Oslo,air,120',
    E'1,tea\n2,jam\n\nwho,city,cost\nAnn,Oslo,120\nBo,Rome,90',
    E'"height";"weight"\n"ann";"1.62";"55.5"\n"bob";"1.80";"81.2"',
    E'Sales, all regions, 2024\n\nname,town\nAnn,Leeds\nBo,York',
    E',,Q1,Q2\nname,town,sold,kept\nAnn,Leeds,1,2']) AS file;
SELECT round_trip(E'1,5;2,5\n3,5;4,5', '{"header": false}');
SELECT round_trip(E'amount\n1,5\n2,5');
SELECT round_trip(E'name,,\nAnn,,\nBo,,new\nCy,,');
SELECT round_trip(E'name,,\nAnn,,\nBo,,new\nCy,,', '{"skip": 0}');
SELECT round_trip('');

CREATE TEMP TABLE "Two Words" ();
SELECT translit_create_table('"Two Words"', 'a'), translit_create_table('pg_temp.Scratch', 'a'),
       translit_create_table(NULL, 'a');
SELECT translit_create_table('t', 'a');
SELECT translit_create_table('a; DROP TABLE t', 'a');
CREATE ROLE regress_load_options;
GRANT USAGE ON SCHEMA load_options TO regress_load_options;
SET ROLE regress_load_options;
\set VERBOSITY sqlstate
SELECT translit_create_table('load_options.denied', 'a');
RESET ROLE;

DROP SCHEMA load_options CASCADE;
DROP ROLE regress_load_options;
