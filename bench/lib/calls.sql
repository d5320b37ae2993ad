-- A call of each function that works on values, and rows to call it on.

CREATE TABLE lookup (search text PRIMARY KEY, replacement text);
INSERT INTO lookup
SELECT value, 'code ' || length(value) FROM bench.samples GROUP BY value ORDER BY md5(value) LIMIT 1000;

CREATE TYPE one_column AS (value text);

-- "new" is the row: a text "value", and the same in UTF-16 as "data".
CREATE TABLE calls (label text, expression text, immutable boolean);
INSERT INTO calls VALUES
	('no function', 'new.value', true),
	('translit', $$translit(new.value, 'Any-Latin; Latin-ASCII')$$, true),
	('translit_rules', $$translit_rules(new.value, ':: NFD; \p{Mn} > ; ж > zh; a } b > x;')$$, true),
	('translit_row', '(translit_row(ROW(new.value)::one_column)).value', false),
	('base_chars', 'base_chars(new.value)', true),
	('romanize', 'romanize(new.value)', true),
	('fit_encoding', $$fit_encoding(new.value, 'LATIN1')$$, true),
	('romanize_name', 'romanize_name(new.value)', true),
	('name_key', 'name_key(new.value)', true),
	('name_keys', '(name_keys(left(new.value, 250)))[1]', true),
	('name_similarity', $$name_similarity(left(new.value, 250), 'Ivan Petrov')$$, true),
	('fix_mojibake', 'fix_mojibake(new.value)', true),
	('fix_mojibake named', $$fix_mojibake(new.value, 'WIN1252')$$, true),
	('clean_text', 'clean_text(new.value)', true),
	('fit_length', $$fit_length(new.value, 8, 'UTF8')$$, true),
	('map_text', $$(map_text(ROW(new.value)::one_column, 'clean_text')).value$$, false),
	('null_default', $$null_default(new.value, '#')$$, true),
	('null_default markers', $$null_default(new.value, '#', '{NAN, n/a}')$$, true),
	('replace_list', $$replace_list(new.value, 'lookup')$$, false),
	('replace_list word', $$replace_list(new.value, 'lookup', match => 'word')$$, false),
	('replace_map', $$replace_map(new.value, '{"US": "USA", "America": "USA"}')$$, true),
	('replace_map word', $$replace_map(new.value, '{"St": "Street"}', 'word', true)$$, true),
	('decode_text', 'decode_text(new.data)', true),
	('is_decodable', 'is_decodable(new.data)', true),
	('encode_text', $$encode_text(new.value, 'UTF-16')$$, true),
	('is_encodable', $$is_encodable(new.value, 'SJIS')$$, true),
	('unencodable_chars', $$unencodable_chars(new.value, 'SJIS')$$, true);

-- Values of all groups: as they are, others to warm up on, cut to 10 bytes, and joined to 1 MB.
CREATE TABLE typical AS
SELECT value FROM bench.samples WHERE script <> 'prose' AND md5(value) < '4'
ORDER BY md5(value) LIMIT 40000;
CREATE TABLE warm_up AS
SELECT value FROM bench.samples WHERE script <> 'prose' AND md5(value) > '4'
ORDER BY md5(value) LIMIT 60000;
CREATE TABLE short AS
SELECT (SELECT left(value, max(n)) FROM generate_series(1, 10) AS n
        WHERE octet_length(left(value, n)) <= 10) AS value
FROM typical;
CREATE TABLE long AS
SELECT string_agg(value, ' ') AS value
FROM (SELECT value, sum(octet_length(value) + 1) OVER (ORDER BY md5(value)) FROM typical) AS running
WHERE sum <= 1000000;

SELECT format('ALTER TABLE %I ADD data bytea, ADD result text,
                              ALTER value SET STORAGE EXTERNAL, ALTER data SET STORAGE EXTERNAL', name),
       format($$UPDATE %I SET value = value || '', data = encode_text(value, 'UTF-16')$$, name)
FROM unnest('{typical, warm_up, short, long}'::text[]) AS name \gexec
VACUUM (FULL, ANALYZE) typical, warm_up, short, long;
VACUUM FREEZE;
