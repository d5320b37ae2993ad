-- How much fix_mojibake mends and how much it spoils, and the speed of the cleaners.

-- For each page, a map from what Latin-1 makes of a byte to what that page does. Windows reads a
-- byte that it leaves undefined as Latin-1 does.
CREATE TABLE pages AS
SELECT name, jsonb_object_agg(chr(code), CASE WHEN is_decodable(byte, name) THEN decode_text(byte, name)
                                              ELSE chr(code) END) AS map
FROM unnest('{windows-1252, LATIN1, windows-1250, windows-1251, macintosh, ibm-437}'::text[]) AS name,
     generate_series(128, 255) AS code, set_byte('\x00', 0, code) AS byte
GROUP BY name;

CREATE FUNCTION garbled(value text, map jsonb) RETURNS text STABLE
RETURN replace_map(convert_from(convert_to(value, 'UTF8'), 'LATIN1'), map, 'substring');

CREATE TABLE correct AS SELECT script, value FROM bench.samples WHERE octet_length(value) > length(value);

-- Of every 100 values, how many do not come back from that damage.
CREATE FUNCTION unmended(damage text, page text, condition text DEFAULT 'true') RETURNS float8
LANGUAGE plpgsql AS $$
DECLARE
	share float8;
BEGIN
	EXECUTE format('SELECT 100 * avg((fix_mojibake(%s) <> value)::integer) FROM correct WHERE %s',
	               replace(damage, '$map', (SELECT quote_literal(map) FROM pages WHERE name = page)), condition)
	INTO share;
	RETURN share;
END $$;

SELECT bench.heading('fix_mojibake: garbled values that it does not mend');
SELECT bench.figure(name, unmended('garbled(value, $map)', name), '%', 1) FROM pages ORDER BY name;
SELECT bench.figure('windows-1252, ' || label, unmended(damage, 'windows-1252', condition), '%')
FROM (VALUES ('twice', 'garbled(garbled(value, $map), $map)', 'true'),
             ('no-break spaces lost', $$replace(garbled(value, $map), U&'\00A0', ' ')$$,
              $$position('\xa0' IN convert_to(value, 'UTF8')) > 0$$),
             ('the first word only',
              $$garbled(split_part(value, ' ', 1), $map) || substr(value, strpos(value, ' '))$$,
              $$value ~ '^\S*[^ -~]\S* '$$)) AS kinds (label, damage, condition);

SELECT bench.heading('fix_mojibake: correct values that it changes');
SELECT bench.figure(label, 1e5 * avg((fix_mojibake(string) <> string)::integer), 'in 100,000', 1)
FROM correct, LATERAL (VALUES ('as written', value), ('in capitals', upper(value COLLATE "und-x-icu")))
              AS forms (label, string)
GROUP BY label ORDER BY label;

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
SELECT pages.name AS page, script, garbled(value, map) AS value FROM pages, correct WHERE script <> 'prose';

-- Microseconds per row of fix_mojibake on those of the damaged values, in a table of their own.
CREATE FUNCTION mending(condition text) RETURNS float8
RETURN bench.in_new_backend(
	$$SELECT 1e6 * min(bench.elapsed('SELECT count(fix_mojibake(value)) FROM timed')) / (SELECT count(*) FROM timed)
	  FROM generate_series(1, 5)$$,
	'CREATE TABLE timed AS SELECT value FROM damaged WHERE ' || condition || '; SELECT count(*) FROM timed');

SELECT bench.heading('fix_mojibake on garbled text, per row');
SELECT bench.figure(name || ', all scripts', mending(format('page = %L', name)), 'µs', 1) FROM pages ORDER BY name;
SELECT bench.figure('windows-1252, ' || name, mending(format($$(page, script) = ('windows-1252', %L)$$, name)), 'µs')
FROM bench.scripts WHERE name IN ('latin', 'cyrillic', 'han', 'thai') ORDER BY name;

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
