-- What the loader makes of a file: encodings, records, the header, and rejects.
\pset format unaligned
\pset tuples_only on
\pset null NULL

CREATE TEMP TABLE people (id int, "full name" text, città text DEFAULT 'nowhere');
CREATE TEMP TABLE rejects (LIKE translit_reject);

-- Loads into an empty table, and tells the counts, the rows and the rejects, or the error.
CREATE FUNCTION pg_temp.try(data bytea, options text DEFAULT '') RETURNS SETOF text
LANGUAGE plpgsql AS $$
DECLARE
    detail text;
    context text;
BEGIN
    TRUNCATE people, rejects;
    RETURN QUERY EXECUTE format('SELECT l::text FROM translit_load(''people'', $1 %s) AS l', options)
        USING data;
    RETURN QUERY SELECT to_json(ARRAY[id::text, "full name", città])::text FROM people;
    RETURN QUERY SELECT concat_ws(' | ', line, column_name, error_code, message, to_json(record), raw)
                 FROM rejects;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, context = PG_EXCEPTION_CONTEXT;
    RETURN NEXT concat_ws(' | ', SQLSTATE, SQLERRM, nullif(detail, ''),
                          substring(context FROM 'loading [^\n]*'));
END $$;
CREATE FUNCTION pg_temp.load(file text, options text DEFAULT '') RETURNS SETOF text
LANGUAGE sql AS $$ SELECT pg_temp.try(convert_to(file, 'UTF8'), options) $$;

-- One table, saved in many ways, gives the same rows.
SET client_min_messages = warning;
SELECT count(*) AS files, loaded
FROM (VALUES ('UTF8', false, NULL), ('UTF8', true, NULL), ('UTF-16LE', true, NULL),
             ('UTF-16BE', true, 'unicode'), ('UTF-16LE', false, 'UTF-16LE'), ('UTF-32BE', true, NULL),
             ('WIN1252', false, 'cp1252'), ('cp850', false, 'cp850'), ('cp500', false, 'cp500'),
             ('GB18030', true, 'GB18030')) AS e (encoding, bom, named),
     unnest(ARRAY[E'\n', E'\r\n', E'\r']) AS line_end,
     unnest(ARRAY[',', ';', E'\t', '|']) AS delimiter,
     unnest(ARRAY['id,full name,città/1,Jürgen,Köln/2,"a ""b""",/',
                  'sep=,/ID , Full_Name,CITTÀ/1,Jürgen,Köln/2,"a ""b""",',
                  'People of the "id" list,,/,,//"città","id","full name",,/Köln,1,Jürgen,,//,,,,/,2,"a ""b""",,/ /',
                  'id, full name, città/1,Jürgen,Köln/2,"a ""b""",',
                  ',id,full name,città/,1,Jürgen,Köln/,2,"a ""b""",/']) AS layout,
     encode_text(replace(replace(layout, ',', delimiter), '/', line_end), encoding, bom) AS data,
     LATERAL (SELECT string_agg(line, ' ')
              FROM pg_temp.try(data, format(', encoding => %L', named)) AS line) AS l (loaded)
GROUP BY loaded;
RESET client_min_messages;

-- Records
SELECT pg_temp.load(E'id,full name\r\n1,5" disk\n2,\\.\r\r\n3,""\n4,\n5,"a,\r\n\nb"\n6, "c" \n7,😀');
SELECT pg_temp.load(E'Title\n\nid;full name\n\n1;a,b\n;\n2;c\n');
SELECT pg_temp.load(E'id¦full name\n1¦©\n', ', delimiter => ''¦''');
SELECT pg_temp.load(E'id, full name\n1, a\n2,b\n3,  c');
SELECT pg_temp.load(E'1,a,b\n2,,\n', ', header => false');
SELECT pg_temp.load(E'sep=;\n1;a;b\n', ', header => false');
SELECT pg_temp.load(E'full name\n\\.\n \na;b\n');
SELECT pg_temp.load('', ', header => false');
SELECT pg_temp.load('id');
SELECT pg_temp.try(encode_text(E'id|full name\n1|ポ表\n', 'SJIS'), ', ''SJIS''');
SELECT pg_temp.try(encode_text(U&'id\00851\00852', 'cp037'), ', ''cp037''');
SELECT pg_temp.try(encode_text(U&'id,full name\000A1,\0A0D\0D0A\2C22\0100\0A00', 'UTF-16'));

-- The header
SELECT pg_temp.load(E'id\nid,full name\n1,a\n');
SELECT pg_temp.load(E'full name,città\ncittà,full name\n');
SELECT pg_temp.load(E'note\nid\n1');
SELECT pg_temp.load('');
SELECT pg_temp.load(E'id;full name\n1;a', ', delimiter => '',''');
SELECT pg_temp.load(E'Title\nid,ful name\n1,a');
SELECT pg_temp.load(E'id,ID\n1,2');
SELECT pg_temp.load(E'id,"full name\n1,a');
SELECT pg_temp.load(E',id\n0,1');
SELECT pg_temp.try(encode_text(E'id,città\n1,a', 'UTF-16LE'));
SELECT pg_temp.try(encode_text(E'id,città\n1,a', 'LATIN1'));
CREATE TEMP TABLE twins (name text, "Name" text);
SELECT * FROM translit_load('twins', E'Name,name\nupper,lower');
TABLE twins;
SELECT * FROM translit_load('twins', E'NAME\na');

-- Without a table of rejects, the first bad row is the error.
SELECT pg_temp.load(E'id,full name\n1,"a\nb"\n"2,5",c\n3\n');
SELECT pg_temp.load(E'id,full name\n1,a\n2\n');
SELECT pg_temp.try('id,full name\0121,M\374ller');

-- With one, each bad row is set aside with its line and bytes.
SELECT pg_temp.try('id,full name\0121,M\374ller\0122,a\000\015\0123\0124,a,b\012x,"a\012b"\0125,"a"b\0126,ok',
                   ', rejects => ''rejects''');
SELECT pg_temp.load(E'id,full name\n1,"open\n2,b\n3,"c"\n4,"open\n5,e\n', ', rejects => ''rejects''');
SELECT pg_temp.try(encode_text(E'id\n1', 'UTF-16') || '\x00d80a0032000a0033', ', rejects => ''rejects''');
SELECT pg_temp.load(E'id\n1\nx\ny\n', ', rejects => ''rejects'', max_rejects => 2');
SELECT pg_temp.load(E'id\n1\nx\ny\n', ', rejects => ''rejects'', max_rejects => 1');
SELECT (translit_load('people', E'id\n1\nx', rejects => 'rejects')).*;
SELECT (SELECT count(*) FROM people), (SELECT count(*) FROM rejects);

-- The record limit
TRUNCATE people, rejects;
SELECT * FROM translit_load('people', convert_to(
    E'id,full name\n1,"open\n' || repeat('2,' || repeat('a', 1000000) || E'\n', 9) || E'3,close"\n' ||
    '4,' || repeat('b', 8 * 1024 * 1024 - 2), 'UTF8'), rejects => 'rejects');
SELECT line, message, record FROM rejects;
SELECT pg_temp.load(E'id,full name\n4,' || repeat('b', 8 * 1024 * 1024 - 1), ', rejects => ''rejects''');
TRUNCATE rejects;
SELECT * FROM translit_load('people', ('id' || E'\n' || repeat('x', 5000))::bytea, rejects => 'rejects');
SELECT length(message), right(message, 4), length(record), length(raw) FROM rejects;

-- Arguments
SELECT pg_temp.load('id', option)
FROM unnest(ARRAY[', delimiter => ''\t''', ', delimiter => ''"''', ', delimiter => ''''',
                  ', encoding => ''nope''', ', encoding => ''ISO-2022-JP''', ', encoding => ''UTF-16''',
                  ', header => true, options => ''{"header": false}''',
                  ', max_rejects => -1', ', rejects => ''people''',
                  ', rejects => ''twins''', ', rejects => 0']) AS option;
SELECT pg_temp.try(NULL);
SELECT * FROM translit_load(NULL, 'id');
SELECT * FROM translit_load_file('people', 'no such file');
SELECT * FROM translit_load_file('people', 'base');
\set VERBOSITY sqlstate
SELECT * FROM translit_load_file('people', repeat('a', 9999));
