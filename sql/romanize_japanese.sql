-- In a build without MeCab, the expected output is romanize_japanese_1.out.
\pset format unaligned
\pset tuples_only on
\set VERBOSITY sqlstate

SELECT translit_version() LIKE '%no MeCab' AS is_built_without_mecab;

SELECT romanize('札幌', 'ja');
\if :ERROR
	SELECT romanize('東京タワー');
	SELECT fit_encoding('東京タワー', 'LATIN1');
	SELECT romanize('タワー', 'ja'), fit_encoding('東京タワー', 'SJIS');
	\quit
\endif

SELECT romanize('山田 太郎', 'ja'), romanize('代々木', 'ja-JP'), romanize('東京タワー');

-- Long vowels go, but two syllables stay two
SELECT romanize('大阪 佐藤 井上 松浦 広尾 新潟 飯田 先生', 'ja'), romanize('思う');

-- Words, endings and particles
SELECT romanize('私は学校へ行って本を読みました。ABC株式会社です。');
SELECT romanize('東京都渋谷区神南1丁目2番3号 ハラグチ㈱', 'ja');

-- Kana names are not cut into words, and variant forms are read
SELECT romanize('髙橋 はるひこ'), romanize('山﨑 莉奈', 'ja'), romanize('奈々', 'ja');
SELECT romanize('1々', 'ja'), fit_encoding('é々', 'LATIN1', 'ja');

-- A variation selector does not cut a word
SELECT romanize(U&'葛\+0E0100飾区', 'ja');

-- A kanji that is not Japanese never gets a Mandarin reading
SELECT romanize('这', 'ja'), romanize('这山', 'ja', 'drop'), romanize('这の', NULL, 'null') IS NULL;

-- One kana anywhere makes the whole value Japanese
SELECT fit_encoding('東京 é ト', 'LATIN1'), fit_encoding('東京 é', 'LATIN1');

-- A long value is read a piece at a time, and the cuts do not show
SELECT romanize(repeat('私は学校へ行きます', 500)) = trim(repeat('watashi wa gakko e ikimasu ', 500)),
       romanize(repeat('札幌 ', 500), 'ja') = repeat('sapporo ', 500),
       romanize(repeat('a1', 2000) || '山', 'ja') = repeat('a1', 2000) || ' yama';

-- Every character that the dictionary may be asked about
SELECT count(*) FILTER (WHERE ascii = '' OR octet_length(ascii) <> length(ascii))
FROM generate_series(11904, 40959) AS code, romanize('山' || chr(code), 'ja') AS ascii;
