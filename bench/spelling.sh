#!/usr/bin/env bash
# How often a name gets a spelling that people use, beside ICU's "Any-Latin; Latin-ASCII".
#
# With `tools/bench --names`, those real names are scored. A result is right if it equals an accepted
# spelling, ignoring case, accents, spaces and punctuation, and a name counts once for each of its
# bearers, up to 20. Every function but ICU's is told the language.
#
# The other names are those of each country's own subdivisions in Unicode's CLDR, in the country's language
# and in English. Both transforms get the same input and are judged by the same rules:
# - Words for the kind of subdivision (область, 省, Province, -shchyna) are taken from both names.
# - A name that English translates ("North ...", "... and ...") is left out. Exonyms and traditional
#   spellings (Moscow, Bangkok) stay in, as misses.
# - Case, spaces, punctuation and accents are ignored. English č, š and ž may also be ch, sh and zh.
# - Where the kind word inflects the name (Тверская область), the English name without its last
#   vowels need only begin the result.
#
# Every name, with both results, is written to build/spelling.tsv.

source tools/lib/common.sh
need_packages unicode-cldr-core
mkdir -p build

sql <<'SQL'
CREATE TABLE languages (number serial, language text, country text, inflects boolean, kinds text);
INSERT INTO languages (language, country, inflects, kinds) VALUES
	('ru', 'ru', true, 'область|край|автономн\w+|округ|Республика'),
	('uk', 'ua', true, 'область|Автономна Республіка'),
	('be', 'by', true, 'вобласць'),
	('bg', 'bg', false, '[Оо]бласт'),
	('sr', 'rs', true, 'управни|округ'),
	('mk', 'mk', false, 'Општина|Град '),
	('kk', 'kz', false, 'облысы|қаласы'),
	('ky', 'kg', false, 'облусу|областы'),
	('mn', 'mn', false, 'аймаг'),
	('el', 'gr', true, 'Περιφέρεια'),
	('ka', 'ge', true, 'მხარე|ავტონომიური რესპუბლიკა'),
	('hy', 'am', true, 'մարզ'),
	('az', 'az', false, 'rayonu|Muxtar Respublikası'),
	('ko', 'kr', false, '(광역시|특별시|특별자치[시도]|도)$'),
	('zh', 'cn', false, '(省|市|(壮族|回族|维吾尔)?自治区|特别行政区)$'),
	('ja', 'jp', false, '[都府県]$'),
	('th', 'th', false, '^จังหวัด'),
	('lo', 'la', false, '^(ແຂວງ|ນະຄອນຫຼວງ)'),
	('km', 'kh', false, '^(ខេត្ត|ក្រុង|រាជធានី)'),
	('my', 'mm', false, 'တိုင်း(ဒေသကြီး)?|ပြည်နယ်'),
	('hi', 'in', false, NULL),
	('mr', 'in', false, NULL),
	('gu', 'in', false, NULL),
	('pa', 'in', false, NULL),
	('or', 'in', false, NULL),
	('as', 'in', false, NULL),
	('ta', 'in', false, NULL),
	('te', 'in', false, NULL),
	('kn', 'in', false, NULL),
	('ml', 'in', false, NULL),
	('bn', 'bd', false, 'জেলা|বিভাগ'),
	('ne', 'np', false, 'अञ्चल$|विकास क्षेत्र'),
	('si', 'lk', false, 'පළාත|පරිපාලන|දිස්ත්.*'),
	('am', 'et', false, 'ክልል'),
	('ar', 'eg', false, 'محافظة'),
	('fa', 'ir', false, '^استان'),
	('ur', 'pk', false, NULL),
	('he', 'il', false, 'מחוז');

CREATE FUNCTION subdivisions(language text) RETURNS TABLE (code text, name text)
BEGIN ATOMIC
	SELECT found[1], found[2]
	FROM regexp_matches(pg_read_file('/usr/share/unicode/cldr/common/subdivisions/' || language || '.xml'),
	                    '<subdivision type="(\w+)"[^>]*>([^<]+)<', 'g') AS found;
END;

-- Without those words, a footnote's number, or a note in brackets or after a comma.
CREATE FUNCTION bare(name text, kinds text) RETURNS text
RETURN trim(regexp_replace(regexp_replace(name, '[¹²³]| ?[(（,].*', ''), coalesce(kinds, ''), '', 'g'));

CREATE FUNCTION letters(name text) RETURNS text
RETURN regexp_replace(lower(unaccent(name) COLLATE "C"), '[ -/:-@[-`ʹʺʻʼʾʿ]', '', 'g');

CREATE FUNCTION is_hit(result text, english text, inflected boolean) RETURNS boolean
BEGIN ATOMIC
	SELECT bool_or(CASE WHEN inflected THEN starts_with(letters(result), rtrim(letters(spelling), 'aeiouy'))
	                    ELSE letters(result) = letters(spelling) END)
	FROM (VALUES (english), (regexp_replace(english, '[čšžČŠŽ]', '\&h', 'g'))) AS accepted (spelling);
END;

CREATE TABLE results AS
SELECT number, language, native, english, ours, icu,
       is_hit(ours, english, inflected) AS our_hit, is_hit(icu, english, inflected) AS icu_hit
FROM languages, subdivisions(language) AS own JOIN subdivisions('en') AS en USING (code),
     bare(own.name, kinds) AS native,
     bare(en.name, '\m(Province|Prefecture|District|Region|Division|Municipality|Oblast|Krai|Okrug'
                   '|Autonomous|Republic|AR|Capital|City)\M|(sh?|ch)chyna$') AS english,
     romanize(native, language) AS ours,
     icu_transform(native, 'Any-Latin; Latin-ASCII') AS icu,
     LATERAL (SELECT inflects AND own.name ~ kinds) AS form (inflected)
WHERE starts_with(code, country)
  AND en.name !~ '\m((North|South|East|West)\w*|Central|Upper|Lower|Inner|New|Islands?|Sea|and|of)\M';

\copy (SELECT * FROM results ORDER BY number, english) TO 'build/spelling.tsv' (HEADER)

SELECT E'\n' || bench.line('Places spelled as in English', 'romanize', 'ICU', NULL, 'target');
SELECT bench.line(format('  %s, %s names', language, count(*)),
                  round(100 * avg(our_hit::int)) || '%', round(100 * avg(icu_hit::int)) || '%', NULL,
                  CASE WHEN language IN ('ar', 'fa', 'ur', 'he') THEN 'none: vowels are not written'
                       ELSE bench.verdict(100 * avg(our_hit::int), 90, NULL) END)
FROM results GROUP BY number, language ORDER BY number;

CREATE FUNCTION is_right(result text, spellings text[]) RETURNS integer
RETURN EXISTS (SELECT FROM unnest(spellings) AS spelling WHERE letters(spelling) = letters(result))::integer;

CREATE TABLE scores AS
SELECT kind, language, count(*),
       100.0 * sum(weight * is_right(romanize_name(native, language), spellings)) / sum(weight) AS as_name,
       100.0 * sum(weight * is_right(romanize(native, language), spellings)) / sum(weight) AS as_text,
       100.0 * sum(weight * is_right(icu_transform(native, 'Any-Latin; Latin-ASCII'), spellings))
             / sum(weight) AS icu
FROM bench.real_names GROUP BY kind, language;

CREATE FUNCTION percent(number numeric) RETURNS text RETURN round(number, 1) || '%';

SELECT E'\n' || bench.line('Real places', 'romanize', 'ICU', NULL, NULL)
WHERE EXISTS (SELECT FROM scores WHERE kind = 'places');
SELECT bench.line(format('  %s, %s names', language, count), percent(as_text), percent(icu), NULL, NULL)
FROM scores WHERE kind = 'places' ORDER BY language;

SELECT E'\n' || bench.line('Real people', 'as a name', 'romanize', 'ICU', 'target')
WHERE EXISTS (SELECT FROM scores WHERE kind = 'people');
SELECT bench.line(format('  %s, %s names', language, count), percent(as_name), percent(as_text),
                  percent(icu), bench.verdict(as_name, target, NULL))
FROM scores LEFT JOIN (VALUES ('ru', 88), ('ar', 75), ('he', 80), ('fa', 48), ('ko', 50))
                      AS targets (language, target) USING (language)
WHERE kind = 'people' ORDER BY language;
SQL
