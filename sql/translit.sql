-- translit() and translit_ids(). What depends on ICU's version is compared with ICU instead.
\pset null NULL
\set VERBOSITY sqlstate

SELECT translit('Иван Петров') AS cyrillic,
       translit('王小明', 'Any-Latin; Latin-ASCII') AS han,
       translit('曾明', 'Han-Latin/Names') AS surname,
       translit('Köln', 'de-ASCII') AS german,
       translit('') AS empty, translit(NULL) AS no_string, translit('a', NULL) AS no_id;

-- Ids: case and blanks, script codes, locales, English language names, filters.
SELECT id, translit(string, id)
FROM (VALUES ('भारत', 'Hindi-Latin'), ('भारत', 'hi-Latin'), ('Жук', 'russian-latin'),
             ('Жук', 'Russian-Latin/BGN'), ('Жук', ' cyrl - LATN ; latin-ascii ; '),
             ('Köln', 'German-ASCII'), ('abc', '[a] Null; Upper'), ('abc', 'Null; [a] Upper'),
             ('ΟΔΟΣ ΟΔΟΣ', 'Lower'), ('ǆungla o''neil', 'Title'),
             ('Crème Brûlée', 'NFD; [:Mn:] Remove; NFC; Lower'), ('ТВЕРЬ', 'Any-Latin; Any-Base'),
             ('é😀', 'Any-Hex/Unicode'), ('\uD83D\uDE00', 'Hex-Any'), ('abc', '(Upper)'))
     AS ids (string, id);

SELECT base_chars(translit('ТВЕРЬ'));

-- A bad id is an error even for an empty string.
SELECT translit('Юлия', 'Russian-Latin/BNG');
SELECT translit('Юлия', 'Cyrillic-Latin/BGN');
SELECT translit('a', 'Any-Latin, Latin-ASCII');
SELECT translit('a', '');
SELECT translit('', 'Nothing-Latin');
SELECT translit('a', '[a-z Upper');
SELECT translit('a', '[:Nothing:] Upper');
SELECT translit('a', '[a-z]');
SELECT translit('a', 'Rules-base');
SELECT translit('a', 'Each-Lower');

-- What text cannot store, unless a later step takes it away again.
SELECT translit('\u0000', 'Hex-Any');
SELECT translit('\uD800', 'Hex-Any');
SELECT translit('a\u0000\uD800', 'Hex-Any; [^a] Remove');

-- Limits, on both sides.
SELECT translit('a', repeat('Upper;', 32)), translit('a', 'Upper' || repeat(' ', 4091));
SELECT translit('a', repeat('Upper;', 33));
SELECT translit('a', 'Upper' || repeat(' ', 4092));
SELECT translit('a', repeat('[', 65) || 'a' || repeat(']', 65) || 'Upper');
SELECT length(translit('a', repeat('Hex;', 4))), length(translit(repeat('a', 100), repeat('Hex;', 3)));
SELECT translit('a', repeat('Hex;', 32));
SELECT translit(repeat('a', 100), repeat('Hex;', 4));

-- Digits of alternating scripts make ICU go over all the earlier ones again.
SELECT translit(repeat('๑१', 20000));

\set VERBOSITY default
SELECT translit('Юлия', 'Russian-Latin/BNG');
SELECT translit('a', 'Any-Latin, Latin-ASCII');
SELECT translit('a', repeat('Upper;', 33));
SELECT translit('a', repeat('Hex;', 32));
\set VERBOSITY sqlstate

SELECT count(*) = count(DISTINCT id) AS are_distinct, bool_and(translit('', id) = '') AS all_open,
       count(*) FILTER (WHERE id IN ('Any-Latin', 'Any-Base', 'Hex-Any', 'Latin-ASCII')) AS known
FROM translit_ids() AS id;

-- The setting changes nothing.
CREATE TABLE texts AS
SELECT string FROM unnest(ARRAY[
	'Жуков, ул. Мира 5', 'Ελένη Παπαδοπούλου', 'ขอนแก่น abcกรุงเทพ', '東京タワー 3丁目', '신라 Café',
	'القاهرة ١٢', 'राम शर्मा', 'ΟΔΟΣ 😀 ǅ', 'plain', 'e' || repeat(U&'\0301\0323', 2000)]) AS string;
CREATE VIEW results AS
SELECT string, id, translit(string, id)
FROM texts, unnest(ARRAY[
	'Any-Latin', 'Any-Latin; Latin-ASCII', 'Hindi-Latin', 'Any-Latin; Any-Base; Upper', 'Title',
	'[:^Lu:]; Any-Latin; Upper', '[:^Lu:] Any-Latin; Hex', 'Any-Name; Name-Any', '(Lower); NFKC',
	'Null [a]; Upper']) AS id;
CREATE TABLE compiled AS TABLE results;
SET translit.engine = icu;
SELECT count(*) AS compared, count(*) FILTER (WHERE results.translit IS DISTINCT FROM compiled.translit) AS differ
FROM results JOIN compiled USING (string, id);
SELECT translit('Юлия', 'Russian-Latin/BNG');
SELECT translit('\u0000', 'Hex-Any');
SELECT translit('a', repeat('Hex;', 32));
SELECT translit(repeat('ﷺ', 10), 'NFKD; Hex; Hex; Hex');
RESET translit.engine;
DROP VIEW results;
DROP TABLE texts, compiled;

-- An id from a column or a variable, and more ids than the cache holds.
SELECT count(*) AS right_answers
FROM generate_series(1, 6000) AS i, format('[^%s] Upper', chr(20000 + i)) AS id
WHERE translit('a', id) || translit('Ж', 'Any-Latin') = 'AŽ';
DO $$
DECLARE
	id text;
	results text := '';
BEGIN
	FOREACH id IN ARRAY ARRAY['Upper', 'Lower', 'Remove', 'Upper'] LOOP
		results := results || translit('aB', id);
	END LOOP;
	ASSERT results = 'ABabAB', results;
END $$;

-- Long values come out whole, also where ICU itself would take quadratic time.
SELECT translit(repeat('Жуков ขอนแก่น ', 20000)) = repeat(translit('Жуков ขอนแก่น '), 20000) AS mixed,
       translit(repeat('1,', 100000) || 'ж', '[1ж] Any-Latin') = repeat('1,', 100000) || 'ž' AS filtered,
       translit('o' || repeat(U&'\0301\0328', 100000), 'NFD')
       = 'o' || repeat(U&'\0328', 100000) || repeat(U&'\0301', 100000) AS marks,
       translit(repeat('U+E9 1', 9000) || repeat('1', 9000), 'Hex-Any')
       = repeat('U+E9 1', 9000) || repeat('1', 9000) AS no_escapes,
       translit(repeat('U+00E9\u00E8&#233;', 9000), 'Hex-Any') = repeat('éèé', 9000) AS escapes;

-- ICU's Hex-Any cuts the second of two characters past U+FFFF in two.
SELECT translit('😀🌸', 'Any-Hex; Hex-Any');

-- A timeout stops both engines, and leaves them usable.
SET statement_timeout = 50;
SELECT count(translit(repeat('ขอนแก่น 王', 100000 + i))) FROM generate_series(1, 1000) AS i;
SET translit.engine = icu;
SELECT count(translit(repeat('Жуков 王', 1000) || i)) FROM generate_series(1, 100000) AS i;
RESET statement_timeout;
SELECT translit('Жуков 王');
RESET translit.engine;
SELECT translit('Жуков 王');

-- ICU loads its Japanese dictionary on demand, which must not show in a new backend's first result.
\connect
SELECT translit('ーあいうえお', 'Any-BreakInternal') AS first \gset
SELECT translit('ーあいうえお', 'Any-BreakInternal') = :'first' AS is_the_same;
