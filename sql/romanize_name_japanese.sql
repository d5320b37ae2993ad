-- In a build without MeCab, the expected output is romanize_name_japanese_1.out.
\pset format unaligned
\pset tuples_only on
\set VERBOSITY sqlstate

SELECT translit_version() LIKE '%no MeCab' AS is_built_without_mecab;

SELECT romanize_name('平野', 'ja');
\if :ERROR
	\quit
\endif

-- Listed names, the dictionary's, variant kanji, given names in kana, and names in either order
SELECT romanize_name(name, 'ja')
FROM unnest(ARRAY['山中太郎', '夏目漱石', '林誠', '森田', '美智子', '髙橋美咲', '山田たろう',
                  '大野　智', '花子 佐藤']) AS name;

-- What the dictionary lacks is composed kanji by kanji, and a whole name is always cut in two.
SELECT romanize_name(name, 'ja')
FROM unnest(ARRAY['川満聡', '松嶺康晴', '高橋慶之助', '佐藤美沙奈', '鈴木蘭舟', '鷲沼ひかり']) AS name;

-- An ending can choose the reading before it, and change its own sound.
SELECT romanize_name('佐藤' || name, 'ja')
FROM unnest(ARRAY['侑真', '駿哉', '洸大', '昌大', '繁人', '潤平', '鉄平']) AS name;

-- Kana anywhere in the name make it Japanese.
SELECT romanize_name('宇多田ヒカル'), romanize_name('山田 さくら'), romanize_name('山田');

SELECT romanize_name('本間', 'ja'), romanize_name('本間', 'ja', 'passport'),
       romanize_name('難波 俊平', 'ja', 'passport');
