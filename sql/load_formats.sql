-- Small files of the kinds that people have, each with its right result (model-labelled): the rows
-- that load and the lines that are rejected, or the SQLSTATE that ends the load.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;
SET timezone = 'UTC';
SET lc_monetary = 'C';
SET intervalstyle = 'postgres';

CREATE TYPE pg_temp.sample AS (columns text, file text, options jsonb, result text);
CREATE TYPE pg_temp.visit AS (who text, day date);
CREATE DOMAIN pg_temp.day AS date;
CREATE DOMAIN pg_temp.amount AS numeric CHECK (VALUE > 0);
CREATE DOMAIN pg_temp.required AS int NOT NULL;
CREATE TEMP TABLE rejects (LIKE translit_reject);

CREATE FUNCTION pg_temp.rows(in_order boolean) RETURNS text LANGUAGE plpgsql SET datestyle = 'ISO' AS $$
BEGIN
    RETURN string_agg(replace(t::text, E'\n', '\n'), ' ' ORDER BY CASE WHEN in_order THEN t::text END, ctid) FROM t;
END $$;

CREATE FUNCTION pg_temp.load(s pg_temp.sample) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM rejects;
    DROP TABLE IF EXISTS t;
    EXECUTE format('CREATE TEMP TABLE t (%s)', s.columns);
    EXECUTE 'SELECT translit_load(''t'', $1, rejects => ''rejects'', options => $2)'
        USING convert_to(s.file, 'UTF8'), s.options;
    RETURN concat_ws(' ', pg_temp.rows(s.columns LIKE '%REFERENCES%'),
                     (SELECT 'bad ' || string_agg(line::text, ' ' ORDER BY line) FROM rejects));
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;

-- The same, with the options that translit_format() finds.
CREATE FUNCTION pg_temp.load_pinned(s pg_temp.sample) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    DROP TABLE IF EXISTS t;
    EXECUTE format('CREATE TEMP TABLE t (%s)', s.columns);
    EXECUTE 'SELECT translit_format(''t'', $1, $2)' INTO s.options USING convert_to(s.file, 'UTF8'), s.options;
    RETURN pg_temp.load(s);
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;

CREATE FUNCTION pg_temp.failures(samples pg_temp.sample[]) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce(string_agg(format('%s gives %s, and pinned %s', to_json(file), actual, pinned), E'\n')
                        FILTER (WHERE actual <> result OR pinned <> result),
                    count(*) || ' right')
    FROM unnest(samples) AS s, pg_temp.load(s) AS actual, pg_temp.load_pinned(s) AS pinned
$$;

-- What settles a reading, and what does not
SELECT pg_temp.failures(ARRAY[
('id int, rate numeric', E'id,rate\n1,1.000\n2,1.125\n3,"1,08"\n', NULL, '22P04'),
('id int, rate numeric', E'id,rate\n1,1.000\n2,1.125\n3,"1,08"\n',
 '{"decimal": "."}', '(1,1.000) (2,1.125) bad 4'),
('price numeric, lat numeric', E'price;lat\n19,99;48.137\n5,50;52.520\n', NULL, '22P04'),
('price numeric, lat numeric', E'price;lat\n19,99;48.137\n5,50;52.520\n',
 '{"formats": {"lat": {"decimal": "."}}}', '(19.99,48.137) (5.50,52.520)'),
('price numeric, lat numeric', E'price;lat\n19,99;48.137\n5,50;52.52\n',
 NULL, '(19.99,48.137) (5.50,52.52)'),
('qty numeric, kg numeric', E'qty\tkg\n1\t1.250\n1,5\t3.125\n', NULL, '22P04'),
('day date, amount numeric', E'day\tamount\n25.11.2024\t2.400\n04.03.2024\t950\n', NULL, '22P04'),
('share numeric, kg numeric', E'share\tkg\n0.5\t1.250\n0.75\t3.125\n',
 NULL, '(0.5,1.250) (0.75,3.125)'),
('total numeric, litre numeric', E'total;litre\n71,56;1,789\n', NULL, '(71.56,1.789)'),
('price numeric, stock numeric', E'price,stock\n19.99,"1,200"\n', NULL, '(19.99,1200)'),
('id int, price numeric', E'id;price\n1;2.400\n2;1.250,50\n3;19,99\n',
 NULL, '(1,2400) (2,1250.50) (3,19.99)'),
('id int, price numeric', E'id;price\n1;2.400\n2;19,99\n', NULL, '22P04'),
('id int, price numeric', E'id;price\n1;2.50\n2;3,20\n3;2.80\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,25/04/2024\n2,26/04/2024\nx,04/27/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,25/04/2024\n2,26/04/2024\n3,04/27/2024\n',
 '{"date_order": "DMY"}', '(1,2024-04-25) (2,2024-04-26) bad 4'),
('d date', E'd\n02/01/2024\n03/01/2024\n04/01/2024\n05/01/2024\n06/01/2024\n07/01/2024\n13/01/2024\n',
 NULL, '22P04'),
('id int, days date[]', E'id;days\n1;{04/03/2024}\n', NULL, '22P04'),
('born date', E'born\n25-Nov-65\n', NULL, '22P04'),
('born date', E'born\n25-Nov-65\n04-Mar-24\n',
 '{"first_year": 1930}', '(1965-11-25) (2024-03-04)'),
('d date', E'd\n113/11/25\n2024-01-02\n', NULL, '(2024-01-02) bad 2'),
('word text', E'word\nwood\nword\n', NULL, '(wood) (word)'),
('id int, name text, city text, note text', E'id,name,city,note\n1,Lee, Ann,Leeds,\n2,Ray, Bob,York,\n3,Dunn, Cy,Hull,\n',
 NULL, 'bad 2 3 4'),
('id int, item text', E'id,item\n1,tea,\n2,jam,\n3,egg,\n', NULL, '(1,tea) (2,jam) (3,egg)'),
('id int, name text', E'id,name\n1, "Ann"\n2, "Lee, Bo"\n', NULL, '(1,Ann) (2,"Lee, Bo")'),
('id int, active bool', E'id;active\n1;SIM\n2;NÃO\n',
 '{"formats": {"active": {"true": ["sim"], "false": ["não"]}}}', '(1,t) (2,f)'),
('country text, n int', E'country,n\nNA,NA\n', '{"formats": {"n": {"nulls": ["NA"]}}}', '(NA,)'),
('id int, email text', E'id,mail\n1,x\n',
 '{"extra_columns": "ignore", "missing_columns": "error"}', '42703'),
('id int, feed text', E'id\n1\n', '{"constants": {"feed": "acme"}}', '(1,acme)'),
('id int, item text', E'1;tea\n', '{"header": false, "delimiter": ";"}', '(1,tea)'),
('id int, name text, due numeric', E'001Zoë   1.50\n002Al\n003           \n',
 '{"widths": [3, 6, 5]}', '(1,Zoë,1.50) (3,,) bad 2'),
('id int, name text', E'01Ann02Bo ', '{"widths": [2, 3], "record_length": 5}', '(1,Ann) (2,Bo)'),
('n int', E'n\n"1,200"\n2.5\n"2,5"\n', NULL, '22P04'),
('n int, price numeric', E'n\tprice\n1.200\t19,99\n1.000\t5,50\n',
 NULL, '(1200,19.99) (1000,5.50)'),
('n int, price numeric', E'n\tprice\n1,500\t19,99\n2\t5,50\n', NULL, '(2,5.50) bad 2'),
('a date, b date', E'a,b\n25/11/2024,04/03/2024\n',
 '{"formats": {"a": {"date_order": "DMY"}}}', '22P04'),
('d date', E'd\n04.03.2024\n05.03.2024\n06.03.2024\n07.03.2024\n08.03.2024\n09.03.2024\n03.13.2024\n',
 NULL, '22P04'),
('d date', E'd\n11/25/24\n25/11/24\n', NULL, '22P04'),
('d date', E'd\n99/11/25\n24-Mar-04\n', NULL, '22P04'),
('d date', E'd\n01.04.24\n31.04.24\n', NULL, '(2024-04-01) bad 3'),
('d date', E'd\n01/04/24\n31/04/24\n', NULL, '22P04'),
('d date', E'd\n31/04/24\n99/04/01\n', NULL, '(2031-04-24) (1999-04-01)'),
('at time', E'at\n13/03/2024 14:30\n03/13/2024 2:30 PM\n', NULL, '(14:30:00) (14:30:00)'),
('name text, kg text', E'kg\nann;55\nbob;81\n', NULL, '22P04'),
('name text, kg text', E'kg\nann;55\nbob;81\n', '{"delimiter": ","}', '(,ann;55) (,bob;81)'),
('id int, name text', E'id,name\n1,2,Ann\n', NULL, '22P04'),
('id int, name text', E'id,name\n1,Lee, Ann\n', NULL, 'bad 2'),
('d date', E'd\n4.3.39\n4.3.70\n', NULL, '(2039-03-04) (1970-03-04)'),
('d date', E'd\n25.11.40\n', '{"date_order": "DMY"}', '22P04'),
('d date', E'd\n29.02.00\n28.02.99\n', '{"first_year": 1900}', '(1999-02-28) bad 2'),
('d date', E'd\n25/11/113\n4 Mar 113\n12024-01-02\n0005-02-29 BC\nMar 6 14:30 UTC 24\n',
 NULL, '(12024-01-02) ("0005-02-29 BC") bad 2 3 6'),
('id int, days date[]', E'id;days\n1;{04/03/2024,NULL}\n2;[0:0]={25/11/2024}\n3;{}\n4;{31/02/2024}\n',
 NULL, '(1,"{2024-03-04,NULL}") (2,[0:0]={2024-11-25}) (3,{}) bad 5'),
('r daterange, m tsmultirange', E'r;m\n[04/03/2024,05/03/2024);{["04/03/2024 14:30",)}\n',
 '{"date_order": "MDY"}', '("[2024-04-03,2024-05-03)","{[""2024-04-03 14:30:00"",)}")'),
('id int, v pg_temp.visit', E'id;v\n1;(x,04/03/2024)\n2;(123456,2024-03-04)\n',
 '{"date_order": "DMY"}', '(2,"(123456,2024-03-04)") bad 2'),
('id int, name text', E'id,name\n1, "Ann" Lee\n2,\t"a\nb" \n',
 NULL, '(1," ""Ann"" Lee") (2,"a\nb")'),
('id int, name text', E'id,name\n1, Ann,\n2, Bo,\n',
 '{"trailing_delimiters": 1}', '(1," Ann") (2," Bo")'),
('id int, name text', E'id,name\n1,Ann,\nid,name\n2,Bo,\nEnd\n', NULL, '(1,Ann) (2,Bo) bad 5'),
('id int, name text', E'id,name\n1,Ann,\n2,Bo,\n', '{"trailing_delimiters": 0}', 'bad 2 3'),
('name text, kg numeric', E'"kg"\n"ann","55.5"\n"bob","81.2"\n', NULL, '22P04'),
('id int, item text', E'Title\nMore\nid,item\n1,tea\n', '{"skip": 1}', '22P04'),
('id int, item text, n int', E'id\nid,item,n\n1,tea,2\n', '{"skip": 0}', '22P04'),
('id serial, item text, n int GENERATED ALWAYS AS (1) STORED, feed text', E'item\ntea\n',
 '{"missing_columns": "error", "constants": {"feed": null}}', '(1,tea,1,)'),
('feed text, n numeric, d date, id int', E'1,5;7\n',
 '{"header": false, "delimiter": ";", "decimal": ",", "constants": {"feed": 0.5, "d": "25.11.2024"}}', '(0.5,1.5,2024-11-25,7)'),
('id int, n numeric', E'id\n1\n', '{"decimal": ",", "constants": {"n": 1.250}}', '(1,1.250)'),
('id int, d date', E'id\n1\n', '{"constants": {"d": "04/03/2024"}}', '22P04'),
('id int, feed text', E'id,feed\n1,x\n', '{"constants": {"feed": "acme"}}', '22023'),
('id int', E'id\n1\n', '{"formats": {"di": {"decimal": "."}}}', '22023'),
('a text, b text', E'a,b\nNA,NA\n',
 '{"nulls": ["NA"], "formats": {"a": {"nulls": []}}}', '(NA,)'),
('b bool', E'b\nHAYIR\n0\nyes\n', '{"true": ["0"], "false": ["hayır"]}', '(f) (t) (t)'),
('id int, name text', E'idname\n01Ann \n\n      \n02Bo\n',
 '{"widths": [2, 4], "header": true, "short_rows": "fill"}', '(1,Ann) (2,Bo)'),
('a text, b text', E'Zoë1\nZoe12\n', '{"widths": [3, 2]}', '(Zoe,12) bad 1'),
('id int, name text', E'HEAD 01Ann02Bo END  ',
 '{"widths": [2, 3], "record_length": 5, "skip": 1, "footer": 1}', '(1,Ann) (2,Bo)'),
('id int, name text', E'01A\nn 02Bo  03',
 '{"widths": [2, 3], "record_length": 6}', '(1,"A\nn") (2,Bo) bad 3'),
('id int, name text', E'01Annx', '{"widths": [2, 3], "record_length": 6}', '42703'),
('id int, name text', E'01', '{"widths": [2]}', '22023'),
('n numeric', E'1.250\n', '{"widths": [5]}', '22P04')
]::pg_temp.sample[]);

-- Dates
SELECT pg_temp.failures(ARRAY[
('id int, d date', E'id;d\n1;04.03.2024\n2;25.11.2024\n', NULL, '(1,2024-03-04) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,04/03/2024\n2,25/11/2024\n', NULL, '(1,2024-03-04) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,04/03/2024\n2,11/25/2024\n', NULL, '(1,2024-04-03) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,04/03/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,04/03/2024\n', '{"date_order": "DMY"}', '(1,2024-03-04)'),
('id int, d date', E'id,d\n1,04/03/2024\n2,11/25/2024\n3,25/11/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,04.03.2024\n', NULL, '(1,2024-03-04)'),
('id int, d date', E'id,d\n1,04.03.24\n2,25.11.69\n3,1.1.70\n',
 '{"first_year": 1970}', '(1,2024-03-04) (2,2069-11-25) (3,1970-01-01)'),
('id int, d date', E'id,d\n1,04.03.2024\n2,11.25.2024\n', NULL, '(1,2024-04-03) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,04/04/2024\n2,2024-03-04\n3,2024/3/5\n4,20240306\n',
 NULL, '(1,2024-04-04) (2,2024-03-04) (3,2024-03-05) (4,2024-03-06)'),
('id int, d date', E'id,d\n1,4/3/24\n2,11/25/24\n', NULL, '(1,2024-04-03) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,25/11/24\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,25/11/24\n', '{"date_order": "YMD"}', '(1,2025-11-24)'),
('id int, d date', E'id,d\n1,25/11/24\n2,25/11/99\n', NULL, '(1,2024-11-25) (2,1999-11-25)'),
('id int, d date', E'id,d\n1,240304\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,04032024\n2,25112024\n', NULL, '(1,2024-03-04) (2,2024-11-25)'),
('id int, d date', E'id,d\n1,25/11/2024\n2,11/25/2024\n3,26/11/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,25/11/2024\n2,11/25/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,25/11/2024\n2,11/25/2024\n3,26/11/2024\n4,04/03/2024\n',
 '{"date_order": "DMY"}', '(1,2024-11-25) (3,2024-11-26) (4,2024-03-04) bad 3'),
('d date', E'd\n25/11/2024\n11/25/2024\n26/11/2024\n11/26/2024\n27/11/2024\n04/03/2024\n', NULL, '22P04'),
('id int, d date', E'id,d\n1,13/1/2024\n2,1/14/2024\n3,15/1/2024\n4,16/1/2024\n5,17/1/2024\n6,4/3/2024\n',
 NULL, '22P04'),
('id int, d date', E'id,d\n1,11/25/2024\n2,2024-03-04\n', '{"date_order": "DMY"}', '(2,2024-03-04) bad 2'),
('a date, b date', E'a,b\n04/03/2024,25/11/2024\n', NULL, '(2024-03-04,2024-11-25)'),
('a date, b date', E'a,b\n11/25/2024,25/11/2024\n04/03/2024,04/03/2024\n',
 NULL, '(2024-11-25,2024-11-25) (2024-04-03,2024-03-04)'),
('a date, b date, c date', E'a,b,c\n11/25/2024,25/11/2024,04/03/2024\n', NULL, '22P04'),
('id int, d date', E'id;d\n1;04-Mar-24\n2;March 5th, 2024\n3;Wed 6 Mar 2024\n4;07MAR2024\n5;infinity\n',
 NULL, '(1,2024-03-04) (2,2024-03-05) (3,2024-03-06) (4,2024-03-07) (5,infinity)'),
('id int, d date', E'id;d\n1;4. März 2024\n2;5 déc. 2024\n3;06-ene-24\n4;7 de mayo de 2024\n5;8 мая 2024 г.\n',
 NULL, '(1,2024-03-04) (2,2024-12-05) (3,2024-01-06) (4,2024-05-07) (5,2024-05-08)'),
('id int, d date', E'id;d\n1;2024年3月4日\n2;2024. 3. 5.\n3;6. 3. 2024\n',
 NULL, '(1,2024-03-04) (2,2024-03-05) (3,2024-03-06)'),
('id int, d date', E'id,d\n1,31/02/2024\n2,45355\n3,1709510412\n4,04_03_2024\n5,4 jui 2024\n6,2024-13-01\n',
 NULL, 'bad 2 3 4 5 6 7'),
('id int, at timestamp', E'id;at\n1;25/11/2024 2:30 PM\n2;04/03/2024, 14:30:05.5\n3;14:30 05/03/2024\n4;06/03/2024 - 14:30\n',
 NULL, '(1,"2024-11-25 14:30:00") (2,"2024-03-04 14:30:05.5") (3,"2024-03-05 14:30:00") (4,"2024-03-06 14:30:00")'),
('at timestamptz', E'at\n2024-03-04T14:30:00+01:00\n05/Mar/2024:14:30:00 +0100\nWed Mar 06 14:30:00 UTC 2024\n20240307143000\n',
 NULL, '("2024-03-04 13:30:00+00") ("2024-03-05 13:30:00+00") ("2024-03-06 14:30:00+00") ("2024-03-07 14:30:00+00")'),
('at timestamp', E'at\n25.03.2024 14.30\n26.03.2024 14:30 Uhr\n27/03/2024 14h30\n28/03/2024 2:30\u202fp.m.\n29/03/2024 2PM\n',
 NULL, '("2024-03-25 14:30:00") ("2024-03-26 14:30:00") ("2024-03-27 14:30:00") ("2024-03-28 14:30:00") ("2024-03-29 14:00:00")'),
('id int, at timestamp', E'id;at\n1;25-MAR-24 02.30.05.25 PM\n2;2024-03-25-14.30.05.000000\n3;2024-03-25 14:30:05,5\n4;2024/3/25 下午 2:30\n5;01.03.24 - 05.03.24\n6;01.03.24-05.03.24\n',
 NULL, '(1,"2024-03-25 14:30:05.25") (2,"2024-03-25 14:30:05") (3,"2024-03-25 14:30:05.5") (4,"2024-03-25 14:30:00") bad 6 7'),
('at timestamptz', E'at\n2024-03-04 14:30 GMT+1\nTue Mar 05 2024 14:30:00 GMT-0700 (MST)\nWed Mar 06 14:30:00 UTC+01:00 2024\n2024-03-07 14:30 Etc/GMT+1\n',
 NULL, '("2024-03-04 13:30:00+00") ("2024-03-05 21:30:00+00") ("2024-03-06 13:30:00+00") ("2024-03-07 15:30:00+00")'),
('at time, zoned timetz', E'at,zoned\n2:30 p. m.,14:30 UTC+2\n14.30.05,\n7.50,\n', NULL, '(14:30:00,14:30:00+02) (14:30:05,) bad 4'),
('at timestamp', E'at\n5 mars 14h30\n"Nov 10-12, 2024"\nmar 05/03/2024\nMar 5 10 PM\n5 Mar 24 2 PM\n',
 NULL, '("2024-03-05 14:00:00") bad 2 3 4 5'),
('id int, v interval', E'id;v\n1;1,5 h\n2;1.5 h\n3;1 day, 2:00:00\n', NULL, '(2,01:30:00) (3,"1 day 02:00:00") bad 2'),
('d pg_temp.day, n pg_temp.amount', E'd;n\n04/03/2024;2,400\n25/11/2024;0,5\n26/11/2024;-1\n',
 NULL, '(2024-03-04,2.400) (2024-11-25,0.5) bad 4')
]::pg_temp.sample[]);

-- Numbers and NULLs
SELECT pg_temp.failures(ARRAY[
('id int, price numeric', E'id;price\n1;2.400\n2;1.250,50\n3;19,99\n',
 NULL, '(1,2400) (2,1250.50) (3,19.99)'),
('id int, price numeric', E'id;price\n1;2.400\n', NULL, '22P04'),
('id int, price numeric', E'id,price\n1,2.400\n', NULL, '(1,2.400)'),
('n int, price numeric', E'n,price\n"1,200","1,250.50"\n3.0,0.75\n', NULL, '(1200,1250.50) (3,0.75)'),
('id int, n int', E'"id","n"\n"1",""\n', NULL, '(1,)'),
('id int, n int, item text', E'id,n,item\n1,N/A,N/A\n', '{"nulls": ["N/A"]}', '(1,,)'),
('id int, n numeric', E'id;n\n1;2.400\n', '{"decimal": ","}', '(1,2400)'),
('id int, n numeric', E'id;n\n1;2.400\n2;2,5\n', '{"decimal": "."}', '(1,2.400) bad 3'),
('id int, n numeric', E'id\tn\n1\t2,400\n', NULL, '22P04'),
('id int, n numeric', E'id;n\n1;2.50\n2;3,20\n', NULL, '22P04'),
('a numeric, b numeric', E'a;b\n2.400;0,5\n', NULL, '22P04'),
('a numeric, b numeric, c numeric', E'a;b;c\n2.400;0,5;0.5\n', NULL, '22P04'),
('id int, n numeric', E'id;n\n1;1 250,5\n2;1\u00a0250\n3;1\u202f250\u202f000\n4;1''250,5\n5;0,750\n',
 NULL, '(1,1250.5) (2,1250) (3,1250000) (4,1250.5) (5,0.750)'),
('id int, n numeric', E'id;n\n1;12,34,567.5\n2;1,23,4.5\n3;12 34\n4;1.2.3\n5;1,234 567.5\n',
 NULL, '(1,1234567.5) bad 3 4 5 6'),
('id int, n numeric', E'id;n\n1;(1,5)\n2;2,5-\n3;\u22123,5\n4;+ 4,5\n5;1,5E+02\n6;NaN\n7;-(1)\n8;１２\n',
 NULL, '(1,-1.5) (2,-2.5) (3,-3.5) (4,4.5) (5,150) (6,NaN) (8,12) bad 8'),
('id int, n numeric', E'id;n\n1;0\n2;-$1,200.50\n3;($2)\n4;3\n5;€4\n6;5 USD\n',
 '{"currencies": ["$"]}', '(1,0) (2,-1200.50) (3,-2) (4,3) bad 6 7'),
('n numeric', E'n\n0\n$5\n0.00\n($2)\n', NULL, '(0) (5) (0.00) (-2)'),
('n numeric', E'n\n$5\n5 EUR\n', NULL, '22P04'),
('n numeric', E'n\n$5.50\n€5.50\n', '{"decimal": "."}', '22P04'),
('id int, n int', E'id,n\n1,$5\nx,€5\n', NULL, '22P04'),
('n numeric', E'n\n$5\n5 USD\n€5\n', '{"formats": {"n": {"currencies": ["$", "USD"]}}}', '(5) (5) bad 4'),
('id int, n numeric', E'id;n\n1;12,-\n2;-1.200,--\n3;5,50-\n4;7-\n', NULL, '(1,12) (2,-1200) (3,-5.50) (4,-7)'),
('a numeric, b numeric, c numeric', E'a;b;c\n-R$ 1.250,50;12,50EUR;1 200 zł\n R$ -  ;\u200e-3 EUR;0,5 zł\nUS$1;4 USD;5 Kč\n',
 '{"currencies": ["R$", "EUR", "zł"]}', '(-1250.50,12.50,1200) (0,-3,0.5) bad 4'),
('id int, n numeric', E'id;n\n1;5k\n2;5 DR\n3;5 M$\n4;5%\n5;5¢\n6;-\n7;5 MIO\n8;5e\n', NULL, 'bad 2 3 4 5 6 7 8 9'),
('id int, b boolean', E'id;b\n1;WAHR\n2;FAUX\n3;FALSE\n4;X\n', NULL, '(1,t) (2,f) (3,f) bad 5'),
('id int, n numeric', E'id;n\n1;1\n2;$2\n', NULL, '22P04'),
('id int, n numeric', E'id;n\n2;$2\n1;1\n', NULL, '22P04'),
('id int, n numeric', E'id;n\n2;$2\n1;(1)\n', NULL, '22P04'),
('id int, n numeric', E'id;n\n2;$2\n1;1\n', '{"currencies": []}', '(1,1) bad 2'),
('n numeric', E'n\n1.250\n2.400\n950\n', NULL, '22P04'),
('a date[]', E'a\n"{""Mar 4, 2024"" , ""Mar 5, 2024"",NULL}"\n', NULL, '("{2024-03-04,2024-03-05,NULL}")'),
('a text, n numeric', E'a;n\nx;1,5\nSumme;1,5\n\na;n\ny;2\nSumme;2\n', NULL, '(x,1.5) (y,2) bad 3 7'),
('a text, n numeric', E'a;n\nx;1,5\nSumme;1,5\na;n\ny;2\nSumme;2\n', '{"footer": 1}', '(x,1.5) (y,2) bad 3'),
('a text, n numeric', E'a;n\nx;1,5\nSumme;1,5\na;n\ny;2\n', '{"footer": 0}', '(x,1.5) (Summe,1.5) (y,2)'),
('a text, n numeric', E'a;n\nSaldo;1\nx;1,5\nKontostand;2,5\n', NULL, '(Saldo,1) (x,1.5) bad 4'),
('a text', E'sep=;\nb    \n', '{"widths": [5]}', '(sep=;) (b)'),
('b boolean', E'b\nja\n', '{"true": [" ja "]}', '(t)'),
('id int, m money', E'id;m\n1;3\n2;$2\n', NULL, '(1,$3.00) (2,$2.00)'),
('id int, n int', E'id,n\n1,3.0\n2,3.5\n3,2.400\n4,1.23457E+11\n', NULL, '(1,3) bad 3 4 5'),
('id int, n int', E'id,n\n1,"1,200"\n2,"1,000"\n', NULL, '(1,1200) (2,1000)'),
('id int, n int', E'id,n\n1,1.200E+03\n2,1e+05\n3,1.25E+01\n4,-50e-1\n', NULL, '(1,1200) (2,100000) (4,-5) bad 4'),
('id int, n int', E'id,n\n1,"1,000"\n', NULL, '22P04'),
('id int, n int', E'id\tn\n1\t1.000\n', NULL, '22P04'),
('n numeric', E'n\n0.5\n1.234\n"0,5"\n0.7\n', NULL, '22P04'),
('n numeric', E'n\n0.5\n1.234\n"0,5"\n0.7\n"0,7"\n0.9\n', NULL, '22P04'),
('id int, n int', E'id,n\n1,2.400\n2,1.000\n', NULL, '22P04'),
('id int, n int', E'id,n\n1,1.000\n2,3.0\n', NULL, '(1,1) (2,3)'),
('id int, n int', E'id;n\n1;2.400\n2;1.000\n', NULL, '(1,2400) (2,1000)'),
('id int, n int', E'id;n\n1;1,500\n2;1,000\n', NULL, '22P04'),
('n int', E'n\nPEN001\n65+\n12E3\nRM12\n', NULL, 'bad 2 3 4 5'),
('id int, n numeric', E'id;n\n1;EUR 12,50+\n2;1.000+\n', NULL, '(1,12.50) bad 3'),
('id int, m money', E'id;m\n1;€5\n2;1,23,4\n3;-\n4;7.5\n', NULL, '(4,$7.50) bad 2 3 4'),
('id int, m money', E'id;m\n1;($1,250.50)\n2;3\n', NULL, '(1,"-$1,250.50") (2,$3.00)'),
('f float8, m money', E'f;m\n0,5;19,99\n1,250;1.250,50\n', NULL, '(0.5,$19.99) (1.25,"$1,250.50")'),
('n int, b boolean, u uuid, s text', E'n,b,u,s\n" ","",\u00a0," "\n', NULL, '(,,," ")'),
('id int, n int', E'id,n\n1,"N/A"\n2, N/A \n3,\\N\n4,n/a\n',
 '{"nulls": ["N/A", "\\N"]}', '(1,) (2,) (3,) bad 5')
]::pg_temp.sample[]);

-- The shape of a file
SELECT pg_temp.failures(ARRAY[
('name text, city text, note text', E'name,city,note\nLee, Ann,Oslo,\nBo,Rome,\nCy,Bern,x\n',
 NULL, '(Bo,Rome,) (Cy,Bern,x) bad 2'),
('id int, item text', E'id,item\n1,tea,\n2,jam,\n', NULL, '(1,tea) (2,jam)'),
('id int, note text', E'id\tnote\n1\t"open\n2\tplain\n3\tpipe 5"\n', NULL, '22P04'),
('id int, note text', E'id\tnote\n1\t"open\n2\tplain\n', '{"quote": ""}', '(1,"""open") (2,plain)'),
('id int, item text', E'id,item\n1,"24\\" screen"\n', '{"escape": "\\"}', '(1,"24"" screen")'),
('id text, item text', E'id, item\n1, "tea"\n2, jam\n', NULL, '(1,tea) (2,jam)'),
('id text, item text', E'id,item\n"1"\t,"tea"\t\n', NULL, '(1,tea)'),
('id text, item text', E'\ufeffid,item\n1,tea\n\ufeffid,item\n2,jam\n', NULL, '(1,tea) (2,jam)'),
('id int, name text, city text', E'id,name\n1,Ann\n2,Bob\nid,name,city\n4,Di,Rome\n', NULL, '22P04'),
('word text', E'a\nb\nWord\nd\n', NULL, '22P04'),
('id int, name text, city text', E'id,name,city\r\n1,Ann,New\rYork\r\n2,Bo,Rome\r\n',
 NULL, '(2,Bo,Rome) bad 2'),
('id int, item text', E'id,item\r\n1,tea\x1a', NULL, '(1,tea)'),
('code text, stock int', E'code\tstock\nA\t4\nTotal\t4\n', '{"footer": 1}', '(A,4)'),
('id int, item text, note text', E'id,item,note\n1,tea\n', '{"short_rows": "fill"}', '(1,tea,)'),
('id int, item text', E'id,item\n1,tea,\n', NULL, 'bad 2'),
('id int, item text', E'id,item\n1,tea,\n2,jam,\n3,a,b,\n4,egg\n5,a,b\n6,a,\n7,b,\n8,c,\n9,d,\n10,e,\n11,f,\n',
 '{"trailing_delimiters": 1}', '(1,tea) (2,jam) (4,egg) (6,a) (7,b) (8,c) (9,d) (10,e) (11,f) bad 4 6'),
('id int, item text', E'id,item,,\n1,tea\n2,jam,,\n3,egg,,,\n', NULL, '(1,tea) (2,jam) bad 4'),
('id int, item text', E'id,item\r\r\n1,tea\r\r\n2,jam\r', NULL, '(1,tea) (2,jam)'),
('id int, item text', E'id,item\r1,tea\n2,jam\r\n3,egg', NULL, '(1,tea) (2,jam) (3,egg)'),
('id int, item text', E'''id'',''item''\n''1'',''it''''s, ok''\n', NULL, '(1,"it''s, ok")'),
('id int, item text', E'id,''item''\n1,''tea''\n', NULL, '22P04'),
('id int, item text', E'id|item\n1|"open\n2|shut"\n', '{"quote": "\""}', '(1,"open\n2|shut")'),
('id int, item text', E'id|item\n1|"one\ntwo"\n', NULL, '(1,"one\ntwo")'),
('id int, item text', E'id,item\n 1 , tea \n2, " a " \n3, \n', '{"trim": true}', '(1,tea) (2," a ") (3,)'),
('id int, item text', E'id,   item\n1,    tea\n', NULL, '(1,tea)'),
('id int, item text', E'Account,123\nid,item\n1,tea\n', NULL, '22P04'),
('id int, item text', E'Account,123\nid,item\n1,tea\n', '{"skip": 1}', '(1,tea)'),
('id int, item text, n int', E'id,item\n1,tea\nn,id,item\n5,2,jam\n', NULL, '22P04'),
('id int, item text, n int', E'id,item,n\n1,tea,5\nid,item\n2,jam\n', NULL, '22P04'),
('id int, item text, n int', E'id,item,n\n1,tea,5\nid,item,cost\n2,jam,6\n', NULL, '22P04'),
('a text, b text', E'a,b\nVest"Warm, dry"\n5" disk,8"\n2"x4",8"\n', NULL,
 '("5"" disk","8""") ("2""x4""","8""") bad 2'),
('a text, b text', E'a,b\nx,y\n"a", b\nb,z\n', NULL, '(x,y) (b,z)'),
('a text, b text', E'a,b\nx,y\nA,-B\n', NULL, '22P04'),
('name text, "1" int, "2" int', E'name,1,2\nAnn,2,1\n', NULL, '(Ann,2,1)'),
('name text, "1" int, "2" int', E'name,1,2\nAnn,2,1\nname,2,3\n', NULL, '22P04'),
('code text, stock int', E'code,stock\nA,4\nTotal,4\n\n', NULL, '(A,4) bad 3'),
('code text, stock int', E'code,stock\nA,4\nTotal,4\n', '{"footer": 0}', '(A,4) (Total,4)'),
('code text, stock int', E'code,stock\nTotal,4\nA,4\n', NULL, '(Total,4) (A,4)'),
('code text, unit text, n int', E'code,unit,n\nA,EUR,4\nTotal général,EUR,4\nPage 1\n', NULL, '(A,EUR,4) bad 3 4'),
('code text, unit text, n int', E'code,unit,n\nA,oil,4\nTotal,oil,4\n', NULL, '(A,oil,4) (Total,oil,4)'),
('a text, b text', E'a,b;;\nx,y;;\n', NULL, '22P04'),
('a text, b text', E'-----\na|b\n--|----\nx|y\n---|---\n======\n', NULL, '(x,y) (---,---) bad 3 6'),
('a text, b text, c text', E'a,b,c\n---,,-\n+++\n', '{"short_rows": "fill"}', '(---,,-) (+++,,)'),
('a text, b text', E'a,b\ntea,3\n\nAccount,Balance\nGiro,5\n', NULL, '22P04'),
('a text, b text', E'a,b\ntea,green\n\njam,red\negg,5\n', NULL, '(tea,green) (jam,red) (egg,5)'),
('id int, item text', E'id,item\n1,tea\n\nSum,"a\nb"\nEnd\n,\n', '{"footer": 2}', '(1,tea)'),
('id int, item text', E'id,item\n1,tea\n', '{"footer": 5}', '')
]::pg_temp.sample[]);

-- Names and columns
SELECT pg_temp.failures(ARRAY[
('id int, item text', E'id,item,remarks\n1,tea,ok\n', '{"extra_columns": "ignore"}', '(1,tea)'),
('item text', E',item\n0,tea\n', '{"extra_columns": "ignore"}', '(tea)'),
('x int, x2 int', E'x,x\n1,2\n', '{"columns": ["x", "x2"]}', '(1,2)'),
('amount numeric', E'Betrag;Notiz\n1,50;x\n', '{"columns": {"Betrag": "amount", "Notiz": null}}', '(1.50)'),
('customer_id int, e_mail text, wahrung text', E'CustomerID,E-Mail,Währung\n1,x,EUR\n', NULL, '(1,x,EUR)'),
('id int, how_satisfied_were_you_with_the_help_that_you_got_from_our_support_desk int', E'id,How satisfied were you with the help that you got from our support desk\n1,5\n',
 NULL, '(1,5)'),
('item text', E',item\n0,tea\n', NULL, '42703'),
('id int, item text', E'id,item,remarks\n1,tea,ok\n', NULL, '42703'),
('x int, x_2 int, column_3 int', E'X,X,\n1,2,3\n', NULL, '(1,2,3)'),
('x int', E'x,x\n1,2\n', '{"extra_columns": "ignore"}', '42701'),
('x int', E'x,x\n1,2\n', '{"columns": {"x_2": null}}', '(1)'),
('amount int', E'Amount %,Amount\n1,2\n', '{"extra_columns": "ignore"}', '(2)'),
('"price $" int, "price €" int', E'Price €,Price $\n1,2\n', NULL, '(2,1)'),
('a int, b int', E'a,b\n1,2\n', '{"columns": {"a": "b", "b": "a"}}', '(2,1)'),
('a int, b int', E'Title\np,q,r\n1,2,3\n', '{"columns": ["b", null, "a"]}', '(3,1)'),
('a text, b text', E'tea,-2.40\njam,12.00\n', '{"columns": ["a", "b"]}', '22P04'),
('a text, b text', E'1,tea\n2,jam\n', '{"columns": ["a", "b"]}', '22P04'),
('a text, b text', E'item,0.5\njam,12.00\n', '{"columns": ["a", "b"], "skip": 0}', '(jam,12.00)'),
('a text, b text', E'item,2024\njam,1200\n', '{"columns": ["a", "b"]}', '(jam,1200)'),
('a int, b int', E'p,q,r\n1,2,3\n', '{"columns": ["b", "a"]}', '42703'),
('a int, b int', E'a,b\n1,2\n', '{"columns": {"c": "a"}}', '22023'),
('a int, b int', E'a,b\n1,2\n', '{"columns": {"a": "c"}}', '22023'),
('a int, b int', E'a,b\n1,2\n', '{"columns": ["a", "a"]}', '22023'),
('first_name text', E'first,name\nAnn,Lee\n', NULL, '22P04'),
('amount_eur int', E'Amount, EUR\n5\n', NULL, '(5)'),
('a int, b pg_temp.required', E'a\n1\n', NULL, '23502'),
('a pg_temp.required, b pg_temp.required DEFAULT 0, c int', E'a,c\n,1\n2,2\n', NULL, '(2,0,2) bad 2'),
('a int, b int NOT NULL', E'a\n1\n', NULL, '23502')
]::pg_temp.sample[]);

-- References to the same table
SELECT pg_temp.failures(ARRAY[
('id numeric PRIMARY KEY, parent int REFERENCES t', E'id,parent\n1,2\n2,3\n3,\n4,99\n',
 NULL, '(1,2) (2,3) (3,) bad 5'),
('name text, k text GENERATED ALWAYS AS (lower(name)) STORED UNIQUE, boss text REFERENCES t (k), n int CHECK (n > 0)', E'name,boss,n\nA,z,1\nB,,-1\nZ,,1\n',
 NULL, '(A,a,z,1) (Z,z,,1) bad 3'),
('id int PRIMARY KEY, parent int REFERENCES t, n int CHECK (n > 0)', E'id,parent,n\n1,2,1\n2,3,0\n2,4,1\n4,1,1\n3,,1\n',
 NULL, '(1,2,1) (2,4,1) (3,,1) (4,1,1) bad 3'),
('id int PRIMARY KEY, parent int REFERENCES t', E'id,parent\n1,2\n2,99\n2,3\n3,\n',
 NULL, '(1,2) (2,3) (3,) bad 3'),
('id int PRIMARY KEY, parent int REFERENCES t', E'id,parent\n1,2\n2,99\n2,1\n', NULL, '(1,2) (2,1) bad 3'),
('id numeric PRIMARY KEY, parent smallint REFERENCES t', E'id,parent\n1.0,2\n2.00,1\n3,99\n',
 NULL, '(1.0,2) (2.00,1) bad 4'),
('n int, k int GENERATED ALWAYS AS (6 / n) STORED UNIQUE, parent int REFERENCES t (k)', E'n,parent\n1,3\n0,\n2,6\n',
 NULL, '(1,6,3) (2,3,6) bad 3')
]::pg_temp.sample[]);

-- DateStyle never counts.
SET datestyle = 'ISO, MDY';
SELECT pg_temp.load(('d date', E'd\n' || dates, NULL, NULL))
FROM unnest(ARRAY['04/03/2024', E'04/03/2024\n25/11/2024', '04.03.2024', E'04/03/24\n25/11/24']) AS dates;
SET datestyle = 'ISO, YMD';
SELECT pg_temp.load(('d date', E'd\n' || dates, NULL, NULL))
FROM unnest(ARRAY['04/03/24', '04/03/2024', '04-Mar-24']) AS dates;
RESET datestyle;

-- The values of the whole file count, however late they come.
CREATE TEMP TABLE long (id int PRIMARY KEY, d date, n numeric);
CREATE FUNCTION pg_temp.load_long(early text, late text, OUT counts text, OUT rejected int,
                                  OUT days text, OUT sum numeric)
LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE long, rejects;
    SELECT l::text INTO counts
    FROM (SELECT E'id;d;n\n' || string_agg(i || ';' || CASE WHEN i <= 2500 THEN early ELSE late END, E'\n')
          FROM generate_series(1, 6000) AS i) AS f (file),
         translit_load('long', convert_to(file, 'UTF8'), rejects => 'rejects') AS l;
    SELECT string_agg(DISTINCT to_char(d, 'Mon DD'), ', '), sum(n) INTO days, sum FROM long;
    rejected := count(*) FROM rejects;
EXCEPTION WHEN bad_copy_file_format THEN
    counts := SQLERRM;
END $$;
SELECT * FROM pg_temp.load_long('04/03/2024;2.400', '25/11/2024;1.000,5');
SELECT * FROM pg_temp.load_long('11/25/2024;1', '26/11/2024;1');
SELECT * FROM pg_temp.load_long('2024-01-01;0.5', '2024-01-02;1,5');
SELECT * FROM pg_temp.load_long('2024-01-01;2.400', '2024-01-02;1,5');

-- ISO timestamps skip the input functions, and have to agree with them, also where clocks change.
SET timezone = 'Australia/Lord_Howe';
CREATE TEMP TABLE moments (written text, d date, plain timestamp, zoned timestamptz, rounded timestamptz(1));
SELECT l.*
FROM (SELECT string_agg(concat_ws(',', w, w, w, w, w), E'\n')
      FROM unnest('{0001-01-01,1894-12-31,1999-12-31,2024-04-07,2024-10-06,9999-12-31}'::text[]) AS day,
           unnest('{" 00:00", "T01:45:07", " 02:15:00.05", " 23:59:59.999999", " 12:00:00.1234567", " 24:00", " 23:59:60"}'::text[]) AS clock,
           unnest('{"", Z, +01, -00:30, +15:59, -0330, " UTC"}'::text[]) AS zone,
           concat(day, clock, zone) AS w) AS f (file),
     translit_load('moments', convert_to(file, 'UTF8'), header => false) AS l;
SELECT written FROM moments
WHERE (d, plain, zoned, rounded) <> (written::date, written::timestamp, written::timestamptz, written::timestamptz(1));

-- So do plain numbers.
CREATE TEMP TABLE amounts (written text, plain numeric, rounded numeric(20, 1), f float8);
SELECT l.*
FROM (SELECT string_agg(concat_ws(',', w, w, w, w), E'\n')
      FROM unnest('{"", -}'::text[]) AS sign,
           unnest('{0, 007, 9999, 10000, 99999999999, 999999999999999, 9007199254740993}'::text[]) AS whole,
           unnest('{"", .0, .1, .05, .50, .007, .999, .0001}'::text[]) AS fraction,
           concat(sign, whole, fraction) AS w) AS f (file),
     translit_load('amounts', convert_to(file, 'UTF8'), header => false) AS l;
SELECT written FROM amounts
WHERE (plain, rounded, f)::text <> (written::numeric, written::numeric(20, 1), written::float8)::text;
SELECT pg_temp.load(('a int2, b int4', E'a,b\n1,1\n-32768,-2147483648\n32768,1\n1,2147483648\n', NULL, NULL));
