\pset format unaligned
\pset tuples_only on

CREATE FUNCTION pg_temp.spell(names text[], language text DEFAULT NULL) RETURNS SETOF text
BEGIN ATOMIC
	SELECT romanize_name(name, language) || ' / ' || romanize_name(name, language, 'passport')
	FROM unnest(names) AS name;
END;

-- Latin letters keep their case. A passport has ICAO's letters, and no punctuation.
SELECT pg_temp.spell(ARRAY['van der Berg', 'Åsa Müller', 'O''Brien-Smith', 'Seán O’Brien, Jr.',
                           'Søren Þór Groß', 'Nguyễn Văn Đức', 'Gal·la', E' Jean–Luc\t(Luc) 3 ']);
SELECT pg_temp.spell(ARRAY[name], language)
FROM (VALUES ('Müller', 'de'), ('Şükrü Özil', 'tr'), ('Hüseyn Əliyev', 'az'), ('Lü Lüe', 'zh'))
     AS names (name, language);

-- A letter whose usual spelling is punctuation is unknown to a passport, and not just left out.
SELECT pg_temp.spell(ARRAY['ǁGaroëb Sahaiʔa'], language) FROM unnest(ARRAY[NULL, 'tr', 'az']) AS language;

-- Russian: listed names, some with endings; then rules; then foreign names
SELECT pg_temp.spell(ARRAY['Дмитрий Сергеев', 'Юлия Петрова', 'Фёдорова Алёна Семёновна',
                           'Ефим Васильев', 'Объедков', 'Людвиг ван Бетховен', 'Джон Смит',
                           'Ник, Ника', 'Джанибек Ахметбаев', 'Айнутдинов', 'Потоцкий']);

-- Capitals
SELECT pg_temp.spell(ARRAY['ЩЕРБАКОВ Ю. Я.', 'АЛЕКСАНДР', 'анна-мария', 'Ван']);

-- With no language, letters that Russian lacks tell it, wherever in the name they are.
SELECT pg_temp.spell(ARRAY['Григорович Олексій', 'Яўген Сяргей', 'Ђорђе Чолић', 'Ѓорѓи Цветков']);
SELECT pg_temp.spell(ARRAY[name], language)
FROM (VALUES ('Ольга Мар''яна', 'uk'), ('Арцём Ігар', 'be'), ('Христо Щерев', 'bg'),
             ('Ольга Олексій', 'ru'), ('Ольга', 'de')) AS names (name, language);
SELECT pg_temp.spell(ARRAY['Ευάγγελος Παπαδόπουλος', 'Α. Μπακογιάννης', 'Արամ Խաչատրյան', 'გიორგი']);

-- Look-alikes: Latin C, a and o; Cyrillic а and е; Latin I, K and O. The last word is left in two.
SELECT pg_temp.spell(ARRAY['Cергей', 'Ивaнoв', 'Mаrk Pеtеr', 'ΝIKOΣ', 'ИванSmith']);

-- Arabic: lists, words that join, affixes, and patterns for what is not listed
SELECT pg_temp.spell(ARRAY['آدم', 'مريم', 'عبد الله بن عبد العزيز', 'عبد البديع', 'نور الدين الشهري',
                           'ناصر الدين', 'الحليمي', 'فاهم', 'الدحماني']);

-- A name is the same with vowels, stretched, in presentation forms, or with no hamza.
SELECT DISTINCT romanize_name(name)
FROM unnest(ARRAY['أحمد', 'احمد', 'أَحْمَد', 'أحمـــد', 'ﺃﺣﻤﺪ', normalize('أحمد', NFD)]) AS name;

-- Persian and Urdu, by their letters or by the tag
SELECT pg_temp.spell(ARRAY['محمدرضا علی‌زاده', 'فاطمه کریمی پور', 'محمد عثمان چوہدری']);
SELECT romanize_name('محمد حسن زاده', 'fa'), romanize_name('ضیاء الحق', 'ur');

-- Hebrew
SELECT pg_temp.spell(ARRAY['שרה כהן', 'שָׂרָה', 'ג''ורג'' בן-גוריון', 'גולדמן', 'ליבסון', 'גולדרינג',
                           'ד"ר משה כ"ץ']);

-- Korean: no sound changes, family names of two syllables, parts apart, and foreign names
SELECT pg_temp.spell(ARRAY['김민준', '박지성', '한복남', '이준', '남궁민수', '김 민준', '민준 김',
                           '마이클 잭슨', '브루노']);

-- Chinese
SELECT pg_temp.spell(ARRAY['王小明', '欧阳修', '薄一波', '曾国藩, 单田芳', '吕西安', '小明 王', '王茜',
                           '约翰·史密斯', '王小明（Tom）', '李Tom']);

-- Taiwan, Hong Kong and Macao; two family names, parts apart, and simplified characters
SELECT pg_temp.spell(ARRAY['許志豪', '李登輝', '曾國藩', '歐陽修', '陳賴淑芬', '美玲 張', '郭瑞', '約翰·史密斯'], 'zh-TW');
SELECT pg_temp.spell(ARRAY['陳大文', '周潤發', '歐陽家強', '梁黃美玲', '陈伟霆'], 'zh-HK');
SELECT language, romanize_name('張國榮', language)
FROM unnest(ARRAY['zh', 'zh-Hant', 'zh-SG', 'zh-Hant-TW', 'zh-HK', 'zh-MO', 'yue', 'en-HK']) AS language;

-- Hanja are read as Korean, with the South's first sounds. Hangul stays as it is written.
SELECT pg_temp.spell(ARRAY['金大中', '李龍浩', '林 美羅', '朴지성', '리설주 (李雪主)'], 'ko');

-- In these languages, Han with no known reading is unknown, and not Mandarin.
SELECT language, romanize_name('金鑿', language), romanize_name('〇', language), romanize_name(repeat('鑿', 60), language, on_unknown => 'null') IS NULL
FROM unnest(ARRAY['ko', 'yue', 'zh-HK', 'zh-MO', 'zh-TW']) AS language;

-- Serbian's đ is dj in either alphabet, and Vietnamese's is d.
SELECT pg_temp.spell(ARRAY['Đoković', 'Ђоковић'], 'sr');
SELECT romanize_name('Đorđe ĐURIĆ'), romanize_name('Đặng Đình Đoàn');

-- A missing ё, a stress mark in one character or two, an ayn between vowels, and Thai titles
SELECT pg_temp.spell(ARRAY['Семен Орлов', 'Ѐла', normalize('Ѐла', NFD), 'سبعاوي', 'นายสามารถ', 'นางสาวสมใจ']);

-- Other scripts
SELECT pg_temp.spell(ARRAY['राजेश वर्मा', 'गीता, गीत', 'ਗੁਰਪ੍ਰੀਤ ਸਿੰਘ', 'মমতা ব্যানার্জী', 'రెడ్డి', 'இராமசாமி',
                           'වික්‍රමසිංහ', 'สมชาย ใจดี']);

-- Vowel signs in two halves
SELECT romanize_name('চৌধুরী বোস'), romanize_name(normalize('চৌধুরী বোস', NFD));

-- Kana need no dictionary.
SELECT pg_temp.spell(ARRAY['ジョン・スミス', 'ﾔﾏﾀﾞ ﾀﾛｳ', 'なんば', 'ヨコオ']);

-- A remembered word is spelled afresh beside other words, in another style or in another language.
SELECT pg_temp.spell(ARRAY['نور', 'نور الدين', 'نور', 'عبد, الله', 'عبد الله', '이준', '김 이준', '이준 김',
                           'Ольга', 'Ольга Іщук', 'Ольга', 'ОЛЬГА', 'Ольгa']);

-- Words too long to be names, and long values
SELECT romanize_name(repeat('да', 30)) = 'Da' || repeat('da', 29),
       romanize_name(repeat('Пётр 김민준 ', 20000)) = repeat('Pyotr Kim Min-jun ', 20000);

-- What has no spelling
SELECT romanize_name('Ян ☃ Ли', NULL, style, on_unknown)
FROM unnest(ARRAY['usual', 'PASSPORT']) AS style, unnest(ARRAY['escape', 'drop', 'null']) AS on_unknown
ORDER BY style DESC, on_unknown;
SELECT romanize_name('☃', on_unknown => 'error');

-- Arguments
SELECT romanize_name(NULL) IS NULL, romanize_name('a', style => NULL) IS NULL,
       romanize_name('a', on_unknown => NULL) IS NULL, romanize_name('') = '',
       romanize_name('', style => 'passport') = '';
SELECT romanize_name('a', style => 'visa');
SELECT romanize_name('a', 'ua');
