-- How much fix_mojibake mends and how much it spoils, and the speed of the cleaners.

-- For each page, a map from what Latin-1 makes of a byte to what that page does. Windows reads a
-- byte that it leaves undefined as Latin-1 does.
CREATE TABLE pages AS
SELECT position, name, jsonb_object_agg(chr(code), CASE WHEN is_decodable(byte, name) THEN decode_text(byte, name)
                                                        ELSE chr(code) END) AS map
FROM unnest('{WIN1252, LATIN1, WIN1251, WIN1250, macintosh, cp437, cp850, LATIN2, LATIN9, WIN1254, LATIN5,
              WIN1257}'::text[]) WITH ORDINALITY AS names (name, position),
     generate_series(128, 255) AS code, set_byte('\x00', 0, code) AS byte
GROUP BY position, name;

CREATE FUNCTION garbled(value text, map jsonb) RETURNS text STABLE
RETURN replace_map(convert_from(convert_to(value, 'UTF8'), 'LATIN1'), map, 'substring');

CREATE TABLE correct AS
SELECT script, form, string AS value
FROM bench.samples, LATERAL (VALUES ('as written', value), ('in capitals', upper(value COLLATE "und-x-icu") COLLATE "default"))
                    AS forms (form, string)
WHERE octet_length(string) > length(string);

-- Of every 100 values with that damage: how many do not come back with the page named, how many do
-- not come back with one argument, and how many of those are changed to something else.
CREATE FUNCTION failures(damage text, page text, condition text,
                         OUT named float8, OUT unmended float8, OUT spoiled float8)
LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('SELECT 100 * avg((fix_mojibake(damaged, %L) <> value)::integer), 100 * avg((mended <> value)::integer),
	                       100 * avg((mended NOT IN (value, damaged))::integer)
	                FROM (SELECT *, fix_mojibake(damaged) AS mended
	                      FROM (SELECT value, %s AS damaged FROM correct WHERE %s OFFSET 0) AS d OFFSET 0) AS m',
	               page, replace(damage, '$map', (SELECT quote_literal(map) FROM pages WHERE name = page)), condition)
	INTO named, unmended, spoiled;
END $$;

CREATE TABLE outcomes AS
SELECT position, name || ', ' || form AS label, failures.*
FROM pages, unnest('{as written, in capitals}'::text[]) AS form,
     failures('garbled(value, $map)', name, format('form = %L', form));

SELECT bench.heading('fix_mojibake with the page named: garbled values that it does not mend');
SELECT bench.figure(label, named, '%', 0.5) FROM outcomes ORDER BY position, label;

SELECT bench.heading('fix_mojibake: garbled values that it does not mend');
SELECT bench.figure(label, unmended, '%', CASE WHEN position <= 6 THEN 1 END) FROM outcomes ORDER BY position, label;
SELECT bench.figure('WIN1252, ' || label, unmended, '%')
FROM (VALUES ('twice', 'garbled(garbled(value, $map), $map)', 'true'),
             ('no-break spaces lost', $$replace(garbled(value, $map), U&'\00A0', ' ')$$,
              $$position('\xa0' IN convert_to(value, 'UTF8')) > 0$$),
             ('the first word only',
              $$garbled(split_part(value, ' ', 1), $map) || substr(value, strpos(value, ' '))$$,
              $$value ~ '^\S*[^ -~]\S* '$$)) AS kinds (label, damage, condition),
     failures(damage, 'WIN1252', $$form = 'as written' AND $$ || condition);

SELECT bench.heading('fix_mojibake: garbled values that it changes to anything but the original');
SELECT bench.figure(label, spoiled, '%', 2) FROM outcomes ORDER BY position, label;

SELECT bench.heading('fix_mojibake: correct values that it changes');
SELECT bench.figure(form, 1e5 * avg((fix_mojibake(value) <> value)::integer), 'in 100,000', 1)
FROM correct GROUP BY form ORDER BY form;

CREATE TABLE accents AS SELECT name, bench.per_row('base_chars(value)', name) AS seconds FROM bench.scripts;

SELECT bench.heading('fix_mojibake on correct text, per row', 'base_chars');
SELECT bench.compare(name, bench.per_row('fix_mojibake(value)', name), seconds) FROM accents ORDER BY name;
SELECT bench.mean(at_least => 1);

SELECT bench.heading('clean_text, per row', 'plain SQL');
SELECT bench.compare(name, bench.per_row('clean_text(value)', name),
                     bench.per_row($$normalize(btrim(regexp_replace(value, '\s+', ' ', 'g')))$$, name))
FROM bench.scripts WHERE name IN ('ascii', 'latin', 'cyrillic', 'japanese') ORDER BY name;

SELECT bench.heading('fit_length to 20 bytes, per row', 'left');
SELECT bench.compare(name || ', ' || encoding, bench.per_row(format('fit_length(value, 20, %L)', encoding), name),
                     bench.per_row('left(value, 10)', name))
FROM bench.scripts, unnest('{UTF8, GB18030}'::text[]) AS encoding WHERE name IN ('latin', 'han') ORDER BY 1;

CREATE TABLE damaged AS
SELECT pages.name AS page, script, garbled(value, map) AS value FROM pages, correct
WHERE position <= 6 AND script <> 'prose' AND form = 'as written';

-- Seconds per row of an expression on those of the damaged values, in a table of their own.
CREATE FUNCTION mending(expression text, condition text) RETURNS float8
RETURN bench.in_new_backend(
	format($$SELECT min(bench.elapsed(%L)) / (SELECT count(*) FROM timed) FROM generate_series(1, 5)$$,
	       format('SELECT count(%s) FROM timed', expression)),
	'CREATE TABLE timed AS SELECT value FROM damaged WHERE ' || condition || '; SELECT count(*) FROM timed');

SELECT bench.heading('fix_mojibake on garbled text with the page named, per row', 'one argument');
SELECT bench.compare(page || ', ' || label, mending(format('fix_mojibake(value, %L)', page), condition),
                     mending('fix_mojibake(value)', condition))
FROM (SELECT position, name, 'all scripts', format('page = %L', name) FROM pages WHERE position <= 6
      UNION ALL
      SELECT 7, 'WIN1252', name, format($$(page, script) = ('WIN1252', %L)$$, name)
      FROM bench.scripts WHERE name IN ('latin', 'cyrillic', 'han', 'thai')
      ORDER BY 1, 3) AS kinds (position, page, label, condition);
SELECT bench.mean(at_least => 1);

SELECT bench.heading('fix_mojibake on correct text with a page named, per row', 'one argument');
SELECT bench.compare(page || ', ' || name, bench.per_row(format('fix_mojibake(value, %L)', page), name),
                     bench.per_row('fix_mojibake(value)', name))
FROM bench.scripts, unnest('{WIN1252, WIN1251}'::text[]) AS page
WHERE name IN ('ascii', 'latin', 'cyrillic', 'han') ORDER BY page, name;

CREATE TABLE documents AS
SELECT jsonb_build_object('id', 1, 'name', value, 'tags', jsonb_build_array(script, 'x')) AS document
FROM bench.samples LIMIT 50000;
VACUUM (FREEZE) documents;

SELECT bench.heading('map_text on jsonb', 'by hand');
SELECT bench.compare('base_chars', bench.seconds($$SELECT count(map_text(document, 'base_chars')) FROM documents$$),
	bench.seconds($$SELECT count(document || jsonb_build_object('name', base_chars(document->>'name'), 'tags',
	                    ARRAY(SELECT base_chars(tag) FROM jsonb_array_elements_text(document->'tags') AS tag)))
	                FROM documents$$));

-- octet_length() reads a value's header alone, so this scan costs the same however long the values are.
SELECT bench.heading('text_profile, over a scan that fetches the same columns');
SELECT bench.figure(name, bench.seconds(format($$SELECT count(*) FROM text_profile('bench.%s')$$, name), warm_up) /
                          bench.seconds(format('SELECT sum(octet_length(value)%s) FROM bench.%s', more, name), warm_up), '×', 5)
FROM (VALUES ('ascii', ''), ('latin', ''), ('cyrillic', ''), ('indic', ''), ('japanese', ''),
             ('samples', ' + octet_length(script)')) AS sources (name, more),
     format($$SELECT count(*) FROM bench.%s; SELECT count(*) FROM text_profile('bench.latin_warm_up')$$, name) AS warm_up
WHERE to_regclass('bench.' || name) IS NOT NULL;

-- hashtext() is about the cheapest function that reads every byte.
SELECT bench.heading('text_profile, over a scan that reads every byte of them');
SELECT bench.figure(name, bench.seconds(format($$SELECT count(*) FROM text_profile('bench.%s')$$, name), warm_up) /
                          bench.seconds(format('SELECT sum(hashtext(value)) FROM bench.%s', name), warm_up), '×', 5)
FROM bench.scripts,
     format($$SELECT count(*) FROM bench.%1$s; SELECT count(*) FROM text_profile('bench.%1$s_warm_up')$$, name) AS warm_up
WHERE name IN ('latin', 'indic', 'prose') ORDER BY name;
