-- text_profile()
CREATE TABLE dirty (id integer, gone text, "Full name" varchar(40), code char(5), tags text[], notes jsonb,
                    unused text);
ALTER TABLE dirty DROP COLUMN gone;
INSERT INTO dirty VALUES
	(1, 'CafÃ©', 'ab', '{" a", "b "}', '{"CafÃ©": "key only"}'),
	(2, U&'Zoe\0308', NULL, '{}', '[{"a": "tab\there"}, "\u0007"]'),
	(3, 'Cергей', NULL, NULL, NULL),
	(4, 'Сергей Smith, IT-отдел', NULL, NULL, NULL),
	(5, 'Tシャツの山, PC방', NULL, NULL, NULL),
	(6, U&'Jos\FFFD\200B', NULL, NULL, NULL),
	(7, U&'Li\00A0Na', NULL, NULL, NULL),
	(8, 'कि ज़', NULL, NULL, NULL);
SELECT column_name, finding, row_count, translit(example, '[[:C:][:Z:][:M:]-[\ ]] Hex') AS example
FROM text_profile('dirty');

-- It counts the rows that the cleaners would change.
SELECT setseed(0.5);
CREATE TABLE strings AS
SELECT (SELECT string_agg(substr(U&'ae Ã©\00A0\0001\0092\200B\0301\2000', (random() * 11)::integer, 1), '')
        FROM generate_series(0, i % 5)) AS value
FROM generate_series(1, 3000) AS i;
CREATE VIEW kept AS SELECT value FROM strings WHERE clean_text(value) = value AND fix_mojibake(value) = value;
SELECT finding FROM text_profile('kept');
SELECT finding, row_count = (SELECT count(*) FROM strings WHERE CASE finding
           WHEN 'mojibake' THEN fix_mojibake(value) <> value
           WHEN 'control character' THEN value ~ U&'[\0001\0092]'
           WHEN 'invisible character' THEN value ~ U&'\200B'
           WHEN 'odd white space' THEN value ~ U&'^ | $|  |[\00A0\2000]'
           WHEN 'not NFC' THEN value IS NOT NFC NORMALIZED
           WHEN 'script: Latin' THEN value ~ '[aeÃ]' END) AS agrees
FROM text_profile('strings') WHERE finding NOT LIKE 'read as:%';

-- It names the page through which a column was misread, and naming that page mends the column.
CREATE TABLE towns AS
SELECT unnest('{Köln, Malmö, Plzeň, Łódź, İzmir, Liège, Ávila, Sønderborg, Nîmes, Москва, Αθήνα, 東京, Bern}'::text[]) AS town;
CREATE FUNCTION pages_named(source regclass) RETURNS text STABLE
RETURN (SELECT string_agg(finding, ', ') FROM text_profile(source) WHERE finding LIKE 'read as:%');
CREATE TABLE misread (town text, garbled text);
CREATE FUNCTION profile_and_mend(page text, OUT finding text, OUT is_mended boolean) LANGUAGE plpgsql AS $$
BEGIN
	TRUNCATE misread;
	INSERT INTO misread
	SELECT town, (SELECT string_agg(CASE WHEN is_decodable(byte, page) THEN decode_text(byte, page)
	                                     ELSE chr(get_byte(byte, 0)) END, '' ORDER BY n)
	              FROM generate_series(1, length(utf8)) AS n, substr(utf8, n, 1) AS byte)
	FROM towns, convert_to(town, 'UTF8') AS utf8;
	finding := pages_named('misread');
	is_mended := bool_and(fix_mojibake(garbled, substr(finding, 10)) = town) FROM misread;
END $$;
SELECT * FROM unnest('{WIN1252, LATIN1, WIN1251, WIN1250, macintosh, cp437, cp850, LATIN2, LATIN9, WIN1254,
                       LATIN5, WIN1257}'::text[]) AS page, profile_and_mend(page);

-- A column shows damage that no value of it does. Correct text that has sequences shows none.
CREATE TABLE doubtful (garbled, two_ways, units, one_word, few) AS
VALUES (U&'\00C5\00A0koda', 'dobrĂĄ', '220В±10%', 'IRMÃ”', 'IRMÃ”'),
       ('MALMÃ–', 'kĂĄva', '12 Å²', 'IRMÃ”', 'UMEÅ…'),
       ('plain', 'plain', '35 Å³', 'IRMÃ”', 'São Paulo'),
       (NULL, NULL, 'Ø½', NULL, 'Malmö');
SELECT * FROM text_profile('doubtful') WHERE finding ~ '^(mojibake|read as)';

-- No page is named that explains a few values of a column and would spoil the others.
CREATE TABLE through_cp866 AS SELECT unnest('{K├╢ln, Erg├╝l Tongu├з, Luk├бcs J├│zsef}'::text[]) AS value;
SELECT pages_named('through_cp866') IS NULL;

-- The type json accepts strings that are no text. They are a finding, and the rest is still examined.
CREATE TABLE events (document) AS
VALUES (json '["x\u0000y", " a"]'), ('{"a": "cut \ud83d"}'), ('"\ude00\ud83d"'), ('"\ud83d\n"'),
       ('{"\u0000": 1}'), ('"\ud83d\ude00 \\u0000"');
SELECT * FROM text_profile('events');

-- With the caller's rights, on the columns that it reads.
CREATE ROLE regress_profiler;
SET ROLE regress_profiler;
\set VERBOSITY terse
SELECT * FROM text_profile('dirty');
RESET ROLE;
GRANT SELECT ("Full name", code, tags, notes, unused) ON dirty TO regress_profiler;
ALTER TABLE dirty ENABLE ROW LEVEL SECURITY;
CREATE POLICY third ON dirty USING (id = 3);
SET ROLE regress_profiler;
SELECT * FROM text_profile('dirty');
RESET ROLE;

CREATE TABLE numbers AS SELECT 1 AS one;
SELECT * FROM text_profile('numbers');
SELECT * FROM text_profile(0);

DROP VIEW kept;
DROP TABLE dirty, strings, towns, misread, doubtful, through_cp866, events, numbers;
DROP FUNCTION pages_named, profile_and_mend;
DROP ROLE regress_profiler;
