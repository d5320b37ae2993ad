-- Valid text never fails. ICU cuts a character past U+FFFF in two before an iteration mark.
\pset format unaligned
SELECT string, translit(string), romanize(string, 'zh')
FROM unnest(ARRAY['😀ヽ', '😀😀ヽ', '😀かゝ', '🌸すゞき']) AS string;
SELECT romanize('🌸すゞき', on_unknown => 'drop'), romanize('🌸佐々木'), romanize('𠮷々'),
       translit('ありがとう😀ヽ(^o^)ノ');

-- Where a later step disposes of the half, ICU has a result, and it is ours.
SELECT translit('😀ヽ', 'Katakana-Latin; Null; [^\x00-\x7F] Hex/Java');
SET translit.engine = icu;
SELECT translit('😀ヽ', 'Katakana-Latin; Null; [^\x00-\x7F] Hex/Java'), translit('😀かゝ');
RESET translit.engine;

-- Seeded random values. Each character is from the value's own block, from the marks that
-- repeat or join something, from those past U+FFFF, or from anywhere.
CREATE FUNCTION pg_temp.draw(block int) RETURNS text LANGUAGE sql AS $$
	SELECT chr(CASE WHEN code BETWEEN 55296 AND 57343 THEN 32 ELSE code END)
	FROM (SELECT CASE floor(random() * 8)
		WHEN 0 THEN ascii(substr(U&'々〻ゝゞヽヾーっッๆໆៗ〃\0651\094D\0301\3099\200D\FE0F', 1 + floor(random() * 19)::int))
		WHEN 1 THEN ascii(substr('😀🌸𠮷𐐀𝐀𞤀🇯', 1 + floor(random() * 7)::int))
		WHEN 2 THEN 1 + floor(random() * 196607)::int
		ELSE block + floor(random() * 128)::int END OFFSET 0) AS drawn (code)
$$;
SELECT setseed(0.5);
CREATE TEMPORARY TABLE drawn AS
SELECT array_to_string(ARRAY(SELECT pg_temp.draw(block) FROM generate_series(0, round % 8)), '') AS value
FROM (SELECT generate_series(32, 8191, 128) UNION ALL
      VALUES (12353), (12449), (20000), (44032), (64256), (65345)) AS blocks (block),
     generate_series(1, 100) AS round;

SELECT count(*) AS drawn, count(translit(value)) AS any_latin,
       count(translit(value, 'Any-Latin; Latin-ASCII')) AS latin_ascii, count(base_chars(value)) AS base,
       count(*) FILTER (WHERE romanize(value, 'zh') !~ '[^\x01-\x7F]') AS romanized,
       count(*) FILTER (WHERE is_encodable(fit_encoding(value, 'LATIN1', 'zh'), 'LATIN1')) AS fitted
FROM drawn;

-- Kana makes a value Japanese, which a build without MeCab refuses if it also has kanji.
DO $$
DECLARE
	value text;
BEGIN
	FOR value IN TABLE drawn LOOP
		BEGIN
			PERFORM romanize(value), romanize(value, 'ja'), fit_encoding(value, 'SJIS');
		EXCEPTION WHEN feature_not_supported THEN
			ASSERT SQLERRM ~* 'kanji|japanese', SQLERRM;
		END;
	END LOOP;
END $$;
