-- clean_text() and fit_length()
\pset null NULL

SELECT clean_text(U&'\FEFF Zoe\0308\00A0\0009 Li\200B\0001 ') = 'Zoë Li' AS all_at_once;
SELECT to_json(clean_text(value)) AS cleaned
FROM unnest(ARRAY['', ' ', E'a\r\nb', U&'a \0001 b', U&'a\0007b\007F\009F', U&'山田\3000太郎',
                  U&'co\00ADop', U&'a\2028b\0085c', '“½ ﬁ” — Ａ²', U&'bad\FFFD', NULL]) AS value;

-- A mark meets its letter once what lay between is gone. Joiners and selectors stay.
SELECT clean_text(U&'e\200B\0301') = U&'\00E9' AS composed,
       clean_text(U&'a\200C\200D\FE0F') = U&'a\200C\200D\FE0F' AS kept;

-- Apart from controls, it removes just the characters that base_chars does.
SELECT count(*) FILTER (WHERE clean_text(value) = '11') AS removed,
       count(*) FILTER (WHERE (clean_text(value) = '11') <> (base_chars(value) = '11')) AS differing
FROM (SELECT generate_series(160, x'D7FF'::int) UNION ALL
      SELECT generate_series(x'E000'::int, x'1FFFF'::int) UNION ALL
      SELECT generate_series(x'E0000'::int, x'E0FFF'::int)) AS codes (code),
     concat('1', chr(code), '1') AS value
WHERE code NOT BETWEEN x'590'::int AND x'61A'::int AND code NOT BETWEEN x'64B'::int AND x'8FF'::int
      AND code <> x'FB1E'::int; -- base_chars removes the vowel signs of Hebrew and Arabic too

-- Random strings of so many pieces. The seed fixes them.
SELECT setseed(0.5);
CREATE FUNCTION pg_temp.pieces(choices text[], most integer) RETURNS text[] LANGUAGE sql AS $$
	SELECT ARRAY(SELECT choices[1 + floor(random() * cardinality(choices))]
	             FROM generate_series(1, (random() * most)::integer))
$$;

SELECT count(*) FILTER (WHERE cleaned <> value) > 4000 AS most_change,
       bool_and(clean_text(cleaned) = cleaned) AS idempotent,
       bool_and(cleaned = normalize(btrim(regexp_replace(translate(value, U&'\0001\200B\FEFF', ''),
                                                         U&'[ \0009\00A0\2000]+', ' ', 'g')))) AS as_defined
FROM (SELECT array_to_string(pg_temp.pieces(
                 string_to_array(U&'ae  \0009\00A0\2000\0001\200B\FEFF\0301\0323\0316\094D\0334\00E9\09C7\09BE\1112\1161\11AB\212B', NULL),
                 12), '') AS value
      FROM generate_series(1, 5000)) AS strings, clean_text(value) AS cleaned;

-- Long runs of ASCII are read in blocks. A flaw is found wherever it falls among them.
SELECT bool_and(clean_text(before || flaw || after) = before || mended || after) AS at_any_offset
FROM (VALUES ('  ', ' '), (E'\t', ' '), (U&'\007F', ''), (U&'e\0301', 'é')) AS flaws (flaw, mended),
     generate_series(1, 300) AS n, repeat('a', n) AS before, repeat('b', 40) AS after;

SELECT fit_length('山田太郎', 5, 'SJIS') AS sjis, fit_length('山田太郎', 5) AS utf8,
       fit_length('山田太郎', 5, 'UTF-16') AS utf16, fit_length('Müller', 3, 'LATIN1') AS latin1,
       fit_length('abc', 2147483647, 'LATIN1') AS whole, fit_length('abc', 0) AS nothing,
       fit_length(NULL, 1) AS no_string, fit_length('a', NULL) AS no_length;

-- Each piece is one grapheme, so the answer is the most pieces that fit.
CREATE TEMPORARY TABLE repertoires (encodings, graphemes) AS VALUES
	('{UTF8, UTF-16LE, UTF-32BE, GB18030, UTF-7}'::text[],
	 ARRAY['a', 'é', '山', E'\r\n', U&'e\0323\0301', U&'\+01F1E9\+01F1EA', U&'\+01F44D\+01F3FD',
	       U&'\+01F468\200D\+01F469\200D\+01F467', U&'\1112\1161\11AB', '한', 'กำ', 'कि']),
	('{SJIS, EUC_JP, ibm-930}', '{A, 山, 田, ｱ, ｶﾞ}'),
	('{ISO-2022-JP}', '{a, 山, 田}'),
	('{SHIFT_JIS_2004}', ARRAY['a', 'か', U&'か\309A']),
	('{WIN1258}', ARRAY['a', 'ê', U&'ê\0323']);

CREATE TEMPORARY TABLE cuts AS
SELECT encoding, pg_temp.pieces(graphemes, 10) AS pieces, (random() * 30)::integer AS max_bytes
FROM repertoires, unnest(encodings) AS encoding, generate_series(1, 400);

SELECT encoding, count(*) FILTER (WHERE fitted IS DISTINCT FROM longest) AS wrong,
       bool_and(fit_length(fitted, max_bytes, encoding) = fitted) AS idempotent
FROM cuts, fit_length(array_to_string(pieces, ''), max_bytes, encoding) AS fitted,
     LATERAL (SELECT prefix AS longest
              FROM generate_series(0, cardinality(pieces)) AS n, array_to_string(pieces[:n], '') AS prefix
              WHERE length(encode_text(prefix, encoding)) <= max_bytes ORDER BY n DESC LIMIT 1) AS slowly
GROUP BY encoding ORDER BY encoding;

-- A grapheme, or a run of flags, that is longer than what ICU is shown at a time.
SELECT label, array_agg(length(fit_length(value, max_bytes, encoding)) ORDER BY encoding, max_bytes)
FROM (VALUES ('marks', 'ab' || repeat(U&'\0301', 100000) || 'cd'),
             ('flags', 'a' || repeat(U&'\+01F1E9', 60000))) AS long (label, value),
     unnest('{UTF8, UTF-16LE}'::text[]) AS encoding, unnest('{99999, 100003, 200004}'::integer[]) AS max_bytes
GROUP BY label ORDER BY label;

-- A character that the encoding lacks is an error, unless it is cut off anyway.
SELECT fit_length('ab山', 2, 'LATIN1'), fit_length(U&'ab\0301', 2, 'LATIN1');
SELECT fit_length('ab山', 3, 'LATIN1');
SELECT fit_length('a', -1);
\set VERBOSITY sqlstate
SELECT fit_length('a', 1, 'nothing');
