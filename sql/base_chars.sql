\pset format unaligned
\pset tuples_only on

-- Accents, and letters with no decomposition
SELECT base_chars('Łódź'), base_chars('Đà Nẵng'), base_chars('Straße'), base_chars('Gəncə'),
       base_chars(U&'cafe\0301'), base_chars('ß ø ł đ æ ı þ ə İ ŀ');
SELECT base_chars('Þór ÞÓR Ærø ÆRØ Œuvre Æ ẞ Ǆ ǅ');

-- Invisible characters go; joiners and variation selectors stay; nothing is trimmed
SELECT base_chars(U&'a\00ADb\00A0c'), base_chars(U&'\FEFFa\200Bb\2060c\200Ed\202Ee'),
       base_chars(U&' a\3000');
SELECT base_chars(value) = value
FROM unnest(ARRAY[U&'a\200Cb\200Dc', U&'\2764\FE0F', U&'\845B\+0E0100', '👨‍👩‍👧', '']) AS value;

-- Compatibility forms
SELECT base_chars('Griﬃn'), base_chars('Ａ１ ™ № … ﾊﾞｽ ㈱ ﾡ');
SELECT base_chars(value)
FROM unnest(ARRAY['1½', '½', '10² m²', '3①', '①②', '½3', '10²³', '10⁻³', '2ⁿ', '(2+3)²', '101₂',
                  'H₂O', 'SO₄²⁻', '1¹⁄₂', '㎡3', '2㋀', '１２']) AS value;

-- Marks by script
SELECT base_chars('Ελένη'), base_chars('Ἀθῆναι ᾠδή'), base_chars('край ёж'),
       base_chars(U&'Мари\0301я ѝ');
SELECT base_chars('שָׁלוֹם') = 'שלום', base_chars('أَحْمَد') = 'أحمد';
SELECT value, base_chars(value) = value
FROM unnest(ARRAY['й ї ў ѓ ќ', 'バス', 'कुल', 'ข้าว', 'น้ำ ນ້ຳ', '한국', 'ㅋㅋ', '5×3 ≠ € 😀', '¨ ¯']) AS value;

-- Typographic punctuation
SELECT base_chars('„Hallo“ O’Neil'), base_chars('«a» – b — c −1 5′10″ d´Or Tverʹ ʿAli'),
       base_chars(U&'\2019\0301 \02C2\0338');

-- Letters and marks of Unicode 14, which the oldest ICU does not know
SELECT base_chars(U&'\A7C0\0301\A7C1\0301\A7D0\0301\A7D1\0301\A7D3\0301\A7D5\0301\A7D6\0301\A7D9\0301');
SELECT base_chars(base) = base FROM base_chars(U&'a\0654\1AC8\3099\031B') AS base;

SELECT base_chars(NULL) IS NULL;

-- Idempotent, NFC, and blind to canonical equivalence: on every code point, alone and between a
-- letter and an accent, and on seeded strings of the characters that the rules care about.
CREATE TEMPORARY TABLE characters AS
SELECT chr(code) AS c FROM generate_series(1, 1114111) AS code WHERE code NOT BETWEEN 55296 AND 57343;

CREATE TEMPORARY TABLE strings AS SELECT c AS value FROM characters;
INSERT INTO strings SELECT 'e' || c || U&'\0301' FROM characters WHERE ascii(c) < 13312;

SELECT setseed(0.5);
WITH pools AS (
	SELECT ARRAY[string_agg(c, '') FILTER (WHERE base_chars(c) <> c AND ascii(c) % 8 = 0),
	             string_agg(c, '') FILTER (WHERE ascii(c) BETWEEN 768 AND 879),
	             U&'aеигα1’ǃ˂=½²ا\200B\200D\FE0F\034F\0338\0301\0308\05B0\0654\064E\3099\1100\1161']
	       AS pool
	FROM characters WHERE ascii(c) < 65536
)
INSERT INTO strings
SELECT string_agg(substr(source, 1 + floor(random() * length(source))::integer, 1), '')
FROM (SELECT i, pool[1 + floor(random() * 3)::integer] AS source
      FROM pools, generate_series(0, 149999) AS i) AS picks
GROUP BY i / 5;

-- The server's Unicode may be older or newer than ICU's. They normalize alike what ICU knows.
SELECT count(*) > 1100000 AS many, count(*) FILTER (WHERE is_known) > 300000 AS many_known,
       count(*) FILTER (WHERE base_chars(base) IS DISTINCT FROM base) AS not_idempotent,
       count(*) FILTER (WHERE is_known AND base IS NOT NFC NORMALIZED) AS not_nfc,
       count(*) FILTER (WHERE is_known AND base_chars(normalize(value, NFD)) IS DISTINCT FROM base)
         AS not_equivalent
FROM (SELECT value, base_chars(value) AS base, translit(value, '[:Cn:] Remove') = value AS is_known
      FROM strings OFFSET 0) AS results;

DROP TABLE characters, strings;
