\pset format unaligned
\pset tuples_only on
\pset null NULL

-- Cyrillic
SELECT romanize('Жуков Чехов Щукин'), romanize('Дарья', 'ru'), romanize('Юлия', 'ru');
SELECT romanize('Ельцин Достоевский Ильич Пётр Горбачёв Майя объём Йемен Набережные');
SELECT romanize(U&'Мари\0301я'), romanize('България Мар’яна Ђоковић Ақтөбе');

-- One y stands for й and the vowel after it, and an apostrophe does the work of a hard sign.
SELECT romanize('Майер МАЙЕР фойе конвейер Горький Навоий');
SELECT romanize('з’езд З’ЕЗД надвор''е сям’я аб’ём Мар‘іна', 'be'), romanize('д’Артаньян');
SELECT romanize('Навоий Елена цирк лицей концерт бульон маъно', 'uz');

-- Capitals carry over
SELECT romanize('ТВЕРЬ'), romanize('ЖУКОВ БОРЩ ЕЛЬЦИН Ж. Алфёров СПб ΘΕΣΣΑΛΟΝΙΚΗ ԵՐԵՎԱՆ ᲨᲝᲗᲐ');

-- National systems
SELECT language, romanize(value, language)
FROM (VALUES ('uk', 'Запоріжжя Згурівка Київ'), ('uk', 'Знам''янка Мар’їнка Юрій Їжакевич ЄВГЕН'),
             ('be', 'Гродна Магілёў Віцебск Дзмітрый Заслаўе'), ('bg', 'Щерев'), ('bg', 'София Търново България'),
             ('sr', 'Ђорђевић'), ('hr', 'Đakovo'), ('mk', 'Ѓорѓи Штип Охрид'),
             ('kk', 'Қазақстан'), ('kk', 'Ерлан Қарағанды Айгүл Маңғыстау'), ('ky', 'Жалал-Абад'),
             ('uz', 'Жиззах Oʻzbekiston'), ('tg', 'Хуҷанд'), ('mn', 'Сүхбаатар Говь'),
             (NULL, 'Müller'), ('de-CH', 'Müller'), ('de', 'MÜLLER Übel Straße'), ('da', 'Søren'),
             ('nb', 'Ålesund'), ('az', 'Gəncə Xaçmaz Əliyev Coca'), ('az', 'Ҝәнҹә'), ('zh', '¥5'),
             ('de', 'Жуков'), ('sw', 'Müller')) AS cases (language, value);

-- Greek, Armenian, Georgian
SELECT romanize('Γιώργος Παπαδόπουλος'), romanize('Ευάγγελος Ναύπλιο Μπάμπης Ταΰγετος Ἀθῆναι');
SELECT romanize('Երևան Որոտան Գյումրի Ինչպե՞ս ես։'), romanize('თბილისი ქუთაისი');
SELECT romanize('Արևելք Արեւելք ԱՐԵՒԵԼՔ որևէ նաև Գիւմրի թիւ');

-- Korean
SELECT romanize('신라', 'ko'), romanize('종로 왕십리 백마 백암 별내 같이 좋고 묵호 닭 읽어 ㅋㅋ 테헤란로');

-- Chinese
SELECT romanize('北京'), romanize('重庆 厦门 西藏 成都 长沙 银行'), romanize('长安路1号，A座');
SELECT romanize('单田芳'), romanize('单位'), romanize('人々'), romanize('ㄅㄟˇㄐㄧㄥ');
SELECT romanize('乐亭县'), romanize('乐山');
SELECT romanize('東京'), romanize('東京の', 'zh'), romanize('约翰・史密斯');

-- Kana needs no dictionary
SELECT romanize('さとう おおの いのうえ ゆうこ にいがた しんいち いすゞ', 'ja');
SELECT romanize('マッチャ ファミリー ウィキ ジェット ポッポッヤ ｶﾞｯｺｳ ジョン・スミス 1ー2');

-- Digits, currencies, punctuation
SELECT romanize('5 €'), romanize('١٢٣ १२३ ๑๒๓ １２３ 1½ 10²'), romanize('£1 ₹2 ₽3');
SELECT romanize('「a」、b。c « d » — e… ≠ ± ©');
SELECT romanize('سعيد ភ្នំពេញ ວຽງຈັນ කොළඹ ལྷ་ས ሰላም') ~ '^[A-Za-z'' -]+$';

-- Characters with no spelling
SELECT romanize('ok 😀'), romanize('∉ ❤️'), romanize(U&'\E000\+10FFFF');
SELECT romanize('é😀!', on_unknown => 'drop'), romanize('é😀', on_unknown => 'null'),
       romanize('é', on_unknown => 'null'), romanize('é', on_unknown => 'ERROR');
SELECT romanize(NULL), romanize('é', on_unknown => NULL), romanize('') = '';

-- Tags
SELECT tag, romanize('Київ', tag)
FROM unnest(ARRAY['uk', 'UK', 'ukr', 'uk-Cyrl-UA-u-nu-latn', 'und', 'x-mine', 'zz', 'uk']) AS tag;

SELECT romanize('a', 'not a tag');
SELECT romanize('a', 'jp');
SELECT romanize('a', on_unknown => 'keep');
SELECT romanize('ok 😀', on_unknown => 'error');
\echo :SQLSTATE
\set VERBOSITY sqlstate
SELECT romanize('a', 'not a tag');
SELECT romanize('a', '');
SELECT romanize('a', 'german');
SELECT romanize('a', 'de_DE');
SELECT romanize('a', 'ü');
SELECT romanize('a', repeat('a-', 1000));
\set VERBOSITY default

-- Every code point comes out as ASCII, and a script with no rules is escaped, not lost.
SELECT count(*) FILTER (WHERE octet_length(ascii) <> length(ascii)) AS not_ascii,
       count(*) FILTER (WHERE code < 128 AND ascii <> chr(code)) AS changed,
       count(*) FILTER (WHERE ascii = '' AND code BETWEEN 43392 AND 43487) AS lost_from_javanese,
       count(*) FILTER (WHERE code >= 983040 AND ascii <> '[U+' || upper(to_hex(code)) || ']') AS lost_from_private_use
FROM (SELECT code, romanize(chr(code), 'en') AS ascii FROM generate_series(1, 1114111) AS code
      WHERE code NOT BETWEEN 55296 AND 57343 OFFSET 0) AS results;

-- Under every system, seeded strings keep their ASCII characters, and a string of letters that each
-- have a spelling has one too: no marker that the rules use among themselves is left behind.
SELECT setseed(0.25);
CREATE TEMPORARY TABLE strings AS
WITH blocks AS (
	SELECT code / 128 AS block, string_agg(chr(code), '') || repeat('7 v', 4) AS letters
	FROM generate_series(128, 13311) AS code
	WHERE romanize(chr(code), 'en', 'null') !~ '[7v]'
	GROUP BY 1
)
SELECT block, string_agg(substr(letters, 1 + floor(random() * length(letters))::integer, 1), '') AS value
FROM blocks, generate_series(0, 599) AS i
GROUP BY block, i / 6;

SELECT language, value, ascii
FROM strings,
     unnest('{en,uk,be,bg,sr,mk,kk,ky,uz,tg,mn,de,da,az,zh,fa,ur,ug,ckb,mr,ne,sa}'::text[]) AS language,
     romanize(value, language) AS ascii
WHERE ascii ~ '\[U\+' OR length(ascii) - length(translate(ascii, '7v', ''))
                       < length(value) - length(translate(value, '7v', ''))
LIMIT 40;

DROP TABLE strings;
