\pset format unaligned
\pset tuples_only on
\pset null NULL

-- The value of an expression, or its SQLSTATE and message.
CREATE FUNCTION pg_temp.outcome(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('SELECT (%s)::text', expression) INTO result;
    RETURN result;
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE || ' ' || SQLERRM;
END $$;

-- Decoding follows a mark, drops one, and never guesses.
SELECT decode_text('\xefbbbf312c61'), decode_text('\xfffe0a4e'), decode_text('\xfeff4e0a'),
       decode_text('\xfffe000000f60100'), decode_text('\x0000feff0001f600'),
       decode_text('\xfffe3dd800de', 'UCS-2'), decode_text('\xfeff0061', 'unicode'),
       decode_text('\x61002c00', 'UTF-16LE'), decode_text('\xfffe6100', 'UTF-16LE'),
       decode_text('\x2b2f7638'), decode_text('\x8431953361', 'GB18030');
SELECT decode_text('\xefbbbfefbbbf61') = U&'\FEFFa', decode_text(''), decode_text('', 'UTF-16');
SELECT decode_text('\x69749273', 'cp1252'), decode_text('\x8740fbfc5c', 'Shift_JIS'),
       decode_text('\xc1c2f1', 'cp037'), decode_text('\x81e1', 'cp850'),
       decode_text('\x9fa7', 'Mac Roman'), decode_text('\x1b24423b331b2842', 'ISO-2022-JP');
SELECT decode_text('\x61002c00', 'unicode');
SELECT decode_text('\x41420043');
SELECT decode_text('\x4dfc6c6c6572');
SELECT decode_text('\xefbbbf61', 'latin1');
SELECT data, encoding, pg_temp.outcome(format('decode_text(%L, %L)', data, encoding)),
       pg_temp.outcome(format('decode_text(%L, %L, ''replace'')', data, encoding))
FROM (VALUES ('\xfffe3dd86100', NULL), ('\xfffe610000dc', NULL), ('\xfffe610062', NULL),
             ('\xfffe610000006200', NULL), ('\xfffe00006100000000001100', NULL),
             ('\x61e4b862', NULL), ('\xeda080', NULL), ('\xc080', NULL), ('\x61f09f98', NULL),
             ('\x6181', 'WIN1252'), ('\x6100', 'LATIN1'), ('\x61e9', 'ASCII'),
             ('\x82a0822c82', 'SJIS'), ('\x85a061', 'SJIS'), ('\xc100', 'cp037'),
             ('\xfeff0061', 'UTF-16LE'), ('\xefbbbf61', 'UTF-16')) AS v (data, encoding);

-- is_decodable() is true exactly where decode_text() succeeds.
SELECT is_decodable('\xc3a9'), is_decodable('\xe9'), is_decodable('\xe9', 'latin1'), is_decodable(''),
       is_decodable('\x6100', 'UTF-16'), is_decodable('\xefbbbf61', 'latin1'), is_decodable(NULL);
SELECT is_decodable('a', 'latin-42');
SELECT count(*) FILTER (WHERE is_decodable(data, encoding)) BETWEEN 200 AND count(*) - 200,
       bool_and(is_decodable(data, encoding) =
                (pg_temp.outcome(format('decode_text(%L, %L)', data, encoding)) NOT LIKE '22021 %'))
FROM unnest('{NULL,UTF8,UTF-16,UTF-16BE,UTF-32,ASCII,cp1252,SJIS,BIG5,cp950,cp037,cp437}'::text[]) AS encoding,
     unnest(ARRAY['', '\xfffe', '\xefbbbf']::bytea[]) AS mark, generate_series(1, 60) AS i,
     byteacat(mark, substr(sha256(int4send(i)), 1, i % 5)) AS data;

-- Encoding
SELECT encoding, encode_text('aé', encoding), encode_text('aé', encoding, bom => false),
       pg_temp.outcome(format('encode_text(''aé'', %L, bom => true)', encoding))
FROM unnest('{UTF-16,UCS-2,unicode,UTF-16LE,UTF-16BE,UTF-32,UTF-32BE,UTF8,LATIN1,cp037}'::text[])
     AS encoding;
SELECT encode_text('😀', 'UCS-2'), encode_text('', 'UTF-16'), encode_text('', 'LATIN1');
SELECT encode_text('Müller 山田', 'LATIN1');
SELECT encode_text('¥100', 'SJIS');
SELECT encode_text('ü山😀', 'LATIN1', on_error => 'replace'),
       encode_text('ü山', 'cp037', on_error => 'replace'),
       encode_text(U&'a\00ADb', 'cp437', on_error => 'replace');

-- Fitting means coming back unchanged.
SELECT is_encodable('¥100', 'SJIS'), is_encodable('Müller 山田', 'EUC_JP'),
       is_encodable('山田', 'ASCII'), is_encodable('é', 'SQL_ASCII'), is_encodable('', 'ASCII'),
       is_encodable(U&'a\00ADb', 'cp437'), is_encodable('😀', 'GB18030');
SELECT is_encodable(U&'か\309A', 'EUC_JIS_2004'), is_encodable(U&'あ\309A', 'EUC_JIS_2004'),
       encode_text(U&'か\309A', 'EUC_JIS_2004');
SELECT unencodable_chars('Łódź 山田山 😀 Ł', 'LATIN1'), unencodable_chars('Müller', 'LATIN1');
SELECT source, target, encoding_is_subset(source, target)
FROM (VALUES ('LATIN1', 'LATIN9'), ('LATIN1', 'WIN1252'), ('ASCII', 'cp037'), ('LATIN1', 'cp037'),
             ('cp037', 'LATIN1'), ('SJIS', 'UTF-16'), ('UTF-16', '1208'), ('UTF8', 'SJIS'),
             ('EUC_KR', 'UHC'), ('UHC', 'EUC_KR')) AS v (source, target);

-- Names: the message tells which encoding each one means.
SELECT name, pg_temp.outcome(format('decode_text(''\x00'', %L)', name))
FROM unnest('{cp1252,windows-1252,WIN1252,1252,CP-1252,Shift_JIS,cp932,MS932,latin1,ISO-8859-1,l1,
              1208,65001,utf8mb4,cp949,cp950,cp874,GB2312,us-ascii,UCS-2LE,1200,37,IBM437,
              UnicodeBig,x-iscii-de,"",../icudt/cp37,"cp037,swaplfnl",latïn1,99999}'::text[]) AS name;
SELECT is_encodable('', 'latin-42');
SELECT is_encodable('', 'MULE_INTERNAL');
SELECT decode_text('a', on_error => 'ignore');
SELECT decode_text(NULL), encode_text(NULL, 'UTF8'), encode_text('a', NULL),
       is_encodable(NULL, 'UTF8'), unencodable_chars(NULL, 'UTF8');

-- Microsoft's names mean Microsoft's tables, and the plain names PostgreSQL's.
SELECT name, decode_text('\xa1fea3e1f9fe', name), encode_text('€', name)
FROM unnest('{cp950,950,CP-950,MS950,win950,windows-950,x-windows-950,windows-950-2000}'::text[]) AS name;
SELECT name, decode_text('\x80d6d0', name), encode_text('€', name)
FROM unnest('{cp936,936,ms936,Windows-936}'::text[]) AS name;
SELECT is_decodable('\xa3e1', 'Big5'), is_decodable('\xa140a3e1', 'BIG5'), is_decodable('\xa140a4a4', 'BIG5');

-- The DOS pages: the micro sign, and control characters that are themselves.
SELECT name, decode_text('\x35e667', name) = U&'5\00B5g', encode_text(U&'5\00B5g', name), is_encodable(U&'\03BC', name)
FROM unnest('{cp437,IBM437,cp850,cp860,cp861,cp862,cp863,cp865}'::text[]) AS name;
SELECT decode_text('\xaa', 'cp852') = U&'\00AC', decode_text('\x88ef', 'cp869') = U&'\00B7\0384',
       decode_text('\xd7d8f1', 'cp864') = U&'\FEC1\FEC5\0651', encode_text(U&'\0E48', 'ibm-874');
SELECT bool_and(decode_text('\x1a1c7f', page::text) = U&'\001A\001C\007F'),
       bool_and(encode_text(U&'\001A\001C\007F', page::text) = '\x1a1c7f')
FROM unnest('{437,720,737,775,850,852,855,857,858,860,861,862,863,864,865,866,869,1125}'::int[]) AS page;
SELECT decode_text('\x61d562', 'cp857');
SELECT decode_text('\x61d56200', 'cp857', 'replace'), is_encodable('😀', 'cp437');

-- ISO-2022-KR starts from ASCII, and announces its Korean set once.
SELECT decode_text('\x1b2429430e47510f5c', 'ISO-2022-KR'), encode_text('\한', 'csISO2022KR'),
       encode_text('', 'ISO-2022-KR'), decode_text('\x1a1c7f', 'ISO-2022-KR') = U&'\001A\001C\007F';

-- Names that a library would take for a different encoding.
SELECT pg_temp.outcome(format('decode_text(''a'', %L)', name))
FROM unnest('{TCVN-5712,vscii,turkish8}'::text[]) AS name;

-- A converter's U+FFFD is a bad byte, unless the data means that character.
SELECT decode_text('\x61a4a4a1fe62', 'BIG5');
SELECT decode_text('\x61013d', 'LMBCS-1');
SELECT decode_text('\x61a4a4a1fea4a4a2cc62', 'BIG5', 'replace'), decode_text('\x61013d', 'LMBCS-1', 'replace'),
       is_encodable(U&'\FFFD', 'BIG5'), decode_text('\x8431a437', 'GB18030'), decode_text('\xfdff', 'UTF-16LE');
SELECT encoding, count(*) FILTER (WHERE CASE WHEN is_decodable(data, encoding)
                                             THEN strpos(decode_text(data, encoding), U&'\FFFD') > 0 END)
FROM unnest('{BIG5,cp950,GBK,cp936,SJIS,UHC,JOHAB,EUC_JP,EUC_TW}'::text[]) AS encoding,
     generate_series(x'8100'::int, x'fdff'::int) AS code, substr(int4send(code), 3) AS data
GROUP BY encoding ORDER BY encoding;

-- Every encoding of PostgreSQL agrees with convert_to() and convert_from().
CREATE FUNCTION pg_temp.round_trip(string text, encoding name) RETURNS bytea LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN convert_from(convert_to(string, encoding), encoding) = string
                THEN convert_to(string, encoding) END;
EXCEPTION WHEN data_exception THEN
    RETURN NULL;
END $$;
SELECT count(DISTINCT encoding) > 35, count(*) FILTER (WHERE ours IS DISTINCT FROM theirs)
FROM (SELECT pg_encoding_to_char(contoencoding) FROM pg_conversion
      WHERE conforencoding = pg_char_to_encoding('UTF8')) AS e (encoding),
     (SELECT chr(i) FROM generate_series(1, 260) AS i
      UNION ALL SELECT chr(i) FROM generate_series(261, 55000, 97) AS i) AS c (string),
     LATERAL (SELECT CASE WHEN is_encodable(string, encoding) THEN encode_text(string, encoding) END,
                     pg_temp.round_trip(string, encoding)) AS r (ours, theirs);

-- Long values, with characters across every place where a chunk can end.
SELECT encoding, bool_and(decode_text(encode_text(string, encoding), encoding) = string)
FROM (VALUES ('UTF8', 'é山😀'), ('UTF-16', 'é山😀'), ('UTF-32', 'é山😀'), ('SJIS', '山ｱ表'),
             ('GB18030', 'é山😀'), ('SHIFT_JIS_2004', U&'か\309A'), ('ISO-2022-JP', '山a田'),
             ('ISO-2022-KR', '한a'), ('cp930', '山A'), ('cp850', 'éa')) AS v (encoding, piece),
     generate_series(0, 8) AS shift,
     concat(repeat('1', shift), repeat(piece, 25000)) AS string
GROUP BY encoding ORDER BY encoding;
SELECT decode_text(convert_to(repeat('山', 50000), 'UTF8') || '\xff');
SELECT decode_text(encode_text(repeat('山', 50000), 'UTF-16') || '\x00d8');

-- Scanning a table
CREATE DOMAIN pg_temp.place AS varchar(20);
CREATE TEMP TABLE "odd ""table""" (id int, gone text, "the name" text, city pg_temp.place,
                                   code char(3), tags text[], extra jsonb, unused text);
ALTER TABLE "odd ""table""" DROP gone;
INSERT INTO "odd ""table""" VALUES (1, 'Müller', 'Köln', 'a', '{x}', '{"a": "€"}'),
                                   (2, '山田', 'Łódź', NULL, '{ż}', NULL),
                                   (3, '田中', NULL, 'b', NULL, NULL);
SELECT * FROM encoding_scan('"odd ""table"""', 'LATIN1');
SELECT column_name, rows_lossy, max_bytes FROM encoding_scan('"odd ""table"""', 'UTF-16') LIMIT 1;
CREATE TEMP VIEW numbers AS SELECT i, chr(200 + i % 58) AS letter FROM generate_series(1, 1000) AS i;
SELECT * FROM encoding_scan('numbers', 'LATIN1');
CREATE TYPE pg_temp.span AS RANGE (subtype = text, multirange_type_name = pg_temp.spans);
BEGIN;
SET LOCAL client_min_messages = warning;
CREATE TYPE label;
CREATE FUNCTION label_in(cstring) RETURNS label LANGUAGE internal IMMUTABLE STRICT AS 'textin';
CREATE FUNCTION label_out(label) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'textout';
CREATE TYPE label (INPUT = label_in, OUTPUT = label_out, LIKE = text);
CREATE TEMP TABLE rarer AS
SELECT '[a,ж]'::pg_temp.span AS span, '{[a,з]}'::pg_temp.spans AS spans, int4range(1, 2) AS numbers,
       'и & b'::tsquery AS query, '$.к'::jsonpath AS path, 'л'::label, gen_random_uuid() AS id;
SELECT column_name, lost_chars FROM encoding_scan('rarer', 'LATIN1');
ROLLBACK;
SELECT * FROM encoding_scan(0, 'LATIN1');
\set VERBOSITY terse
CREATE ROLE regress_code_pages;
SET ROLE regress_code_pages;
SELECT * FROM encoding_scan('numbers', 'LATIN1');
RESET ROLE;
DROP ROLE regress_code_pages;

-- Some of ICU's decoders pass a lone surrogate on.
\set VERBOSITY sqlstate
SELECT decode_text('a+2AA-b', 'UTF-7');
SELECT decode_text('\x61eda080', 'CESU-8');
\set VERBOSITY terse
SELECT decode_text('\x61eda0bdedb880edb08062', 'CESU-8');
SELECT decode_text('\x61eda0bdedb880edb08062', 'CESU-8', 'replace');
