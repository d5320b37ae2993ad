-- map_text()
\pset null NULL

SELECT map_text(ARRAY['Тверь，Омск', NULL], 'romanize')
       IS NOT DISTINCT FROM ARRAY[romanize('Тверь，Омск'), NULL] AS as_called_directly;
SELECT map_text('{"é": ["x”, “y", 1]}'::jsonb, 'base_chars');
SELECT map_text('"é"'::jsonb, 'base_chars') AS scalar, map_text('é'::text, 'base_chars') AS string,
       map_text('[0:1][5:5]={{é},{NULL}}'::text[], 'base_chars') AS bounds,
       map_text('{}'::text[], 'base_chars') AS empty, map_text('{1}'::integer[], 'base_chars') AS numbers,
       map_text(NULL::jsonb, 'base_chars') AS no_value, map_text('é'::text, NULL) AS no_cleaner;

-- json keeps its layout, repeated keys, and the spelling of what does not change.
SELECT map_text('{"é" : "é\\",  "é": ["\u0041", "\"\u00e9\":", 1.50]}'::json, 'base_chars');

CREATE DOMAIN filled AS varchar(4) NOT NULL CHECK (VALUE !~ 'z');
CREATE TYPE place AS (town text, code char(4), label name);
CREATE TABLE visits (id integer, gone text, nick filled, home place, stops place[], tags varchar(3)[],
                     notes jsonb);
ALTER TABLE visits DROP COLUMN gone;
INSERT INTO visits VALUES (1, 'Оля', '(Тверь,да,я)', '{"(Омск,,)",NULL}', '{я}', '{"я": [{"я": "я"}, null]}');
SELECT (map_text(visits, 'romanize')).* FROM visits \gx

-- Records, whose type may differ from one to the next.
SELECT map_text(value, 'base_chars')
FROM (VALUES (ARRAY[ROW('é'::text, ROW(1, 'ñ'::text))]), (ARRAY[ROW(2, 3, ARRAY['ü'])])) AS rows (value);

-- A literal in a row has no type yet.
SELECT map_text(ROW('é', 1), 'base_chars');

-- Lengths and domains hold at any depth.
SELECT map_text(ROW(1, '', NULL, NULL, '{Щ}', NULL)::visits, 'romanize');
SELECT map_text(ROW(1, '', NULL, '{"(,ЩЩ,)"}', NULL, NULL)::visits, 'romanize');
SELECT map_text(ROW('', '', repeat('Щ', 20))::place, 'romanize');
SELECT map_text('{за}'::filled[], 'romanize');

-- The user's own function, with a default and NULL for a result.
CREATE FUNCTION unless(string varchar, marker text DEFAULT '-') RETURNS text IMMUTABLE
RETURN nullif(string, marker);
SELECT map_text('{-,a}'::text[], 'unless'), map_text('["-", "a"]'::jsonb, 'unless'),
       map_text('["-", "a"]'::json, 'unless'), map_text('"-"'::jsonb, 'unless'), map_text('-'::text, 'unless');
SELECT map_text('{-}'::filled[], 'unless');

-- The cleaner may vary, and sees each column's collation.
CREATE FUNCTION collation_of(text) RETURNS text STABLE LANGUAGE plpgsql
AS $$ BEGIN RETURN pg_collation_for($1); END $$;
SELECT map_text(ROW('é'::text, 'ab'::text COLLATE "POSIX"), cleaner)
FROM unnest(ARRAY['base_chars', 'collation_of', 'reverse(text)'::regprocedure]::regproc[]) AS cleaner;

-- A function that changes nothing returns the input, and so do two that undo each other.
CREATE FUNCTION same(string text) RETURNS text IMMUTABLE RETURN string || '';
CREATE FUNCTION random_json(depth integer) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
	string text := substr(E'é"\\\n{}[],: ж', (random() * 12)::integer, (random() * 5)::integer);
BEGIN
	RETURN CASE (random() * least(3 + depth * 3, 7))::integer
		WHEN 0 THEN 'null' WHEN 1 THEN '1.50' WHEN 2 THEN to_jsonb(string) WHEN 3 THEN '[{}, []]'
		WHEN 4 THEN jsonb_build_array(random_json(depth - 1), string, random_json(depth - 1))
		ELSE jsonb_build_object(string, random_json(depth - 1), 'k', random_json(depth - 1)) END;
END $$;
SELECT setseed(0.5);
CREATE TEMPORARY TABLE nested AS
SELECT document, document::json AS plain, ARRAY[ROW(document->>'k', 'ab', 'cd')::place, NULL] AS places
FROM (SELECT random_json(4) AS document FROM generate_series(1, 500)) AS documents;
SELECT bool_and(map_text(nested, 'same')::text = nested::text) AS unchanged,
       bool_and(reversed::text <> nested::text) AS changed,
       bool_and(map_text(reversed, reverse)::text = nested::text) AS undone,
       bool_and(reversed.plain::jsonb = reversed.document) AS json_as_jsonb
FROM nested, CAST('reverse(text)' AS regprocedure) AS reverse, map_text(nested, reverse) AS reversed;

-- Nesting deeper than the stack allows is an error.
CREATE TEMPORARY TABLE deep AS SELECT (repeat('[', 5000) || '"é"' || repeat(']', 5000))::jsonb AS document;
SELECT map_text(document, 'base_chars')::text = replace(document::text, 'é', 'e') AS deep FROM deep;
\set VERBOSITY terse
SET max_stack_depth = '100kB';
SELECT map_text(document, 'base_chars') FROM deep;
WITH RECURSIVE wrapped (depth, value) AS (
	SELECT 1, ROW('é'::text) UNION ALL SELECT depth + 1, ROW(value) FROM wrapped WHERE depth < 1500)
SELECT map_text(value, 'base_chars') FROM wrapped WHERE depth = 1500;
RESET max_stack_depth;

-- What is refused, even if there is no string.
CREATE FUNCTION noisy(string text) RETURNS text RETURN string;
CREATE FUNCTION salted(string text, salt text DEFAULT random()) RETURNS text IMMUTABLE RETURN string || salt;
SELECT map_text(ROW(1), 'noisy');
SELECT map_text(ROW(1), 'salted');
SELECT map_text(ROW(1), 'fit_encoding');
SELECT map_text(ROW(1), 'ascii');
SELECT map_text(ROW(1), 'max(text)'::regprocedure);
SELECT map_text(ROW(1), 'version');
SELECT map_text(ROW(1), 0);
SELECT map_text('é'::tsvector, 'base_chars');
CREATE ROLE regress_mapper;
REVOKE EXECUTE ON FUNCTION same FROM PUBLIC;
SET ROLE regress_mapper;
SELECT map_text(ROW(1), 'same');
RESET ROLE;

-- PL/pgSQL keeps a call from one statement to the next. It sees a new role and a new definition.
CREATE FUNCTION mapped(strings text[]) RETURNS text[] LANGUAGE plpgsql
AS $$ BEGIN RETURN map_text(strings, 'same'); END $$;
BEGIN;
SELECT mapped('{a}');
CREATE OR REPLACE FUNCTION same(string text) RETURNS text IMMUTABLE RETURN string || '!';
SELECT mapped('{a}');
SET ROLE regress_mapper;
SELECT mapped('{a}');
ROLLBACK;

-- An OID gives no way into a schema that the role may not use, nor does a call that was kept.
CREATE SCHEMA private;
CREATE FUNCTION private.lookup(text) RETURNS text STABLE SECURITY DEFINER RETURN 'hidden';
SELECT 'private.lookup'::regproc::oid AS cleaner \gset
CREATE FUNCTION mapped_by(cleaner regproc) RETURNS text LANGUAGE plpgsql
AS $$ BEGIN RETURN map_text('x'::text, cleaner); END $$;
SET ROLE regress_mapper;
SELECT map_text('x'::text, :cleaner);
RESET ROLE;
BEGIN;
GRANT USAGE ON SCHEMA private TO regress_mapper;
SET ROLE regress_mapper;
SELECT mapped_by(:cleaner);
RESET ROLE;
REVOKE USAGE ON SCHEMA private FROM regress_mapper;
SET ROLE regress_mapper;
SELECT mapped_by(:cleaner);
ROLLBACK;

-- Escapes in json are read as jsonb reads them. One that is no text is an error, except in a key.
SELECT map_text(document::json, 'reverse(text)'::regprocedure)::jsonb =
       map_text(document::jsonb, 'reverse(text)'::regprocedure) AS as_jsonb
FROM (VALUES ('"\"\\\/\b\f\n\r\t \u00e9\u20AC\ud83d\uDE00é\\u0000"')) AS documents (document);
SELECT map_text('["x\u0000y"]'::json, 'same');
SELECT map_text('["cut \ud83d"]'::json, 'same');
SELECT map_text('{"\u0000": "é"}'::json, 'base_chars');

DROP FUNCTION private.lookup, mapped_by;
DROP SCHEMA private;
DROP ROLE regress_mapper;
DROP TABLE visits, nested;
DROP FUNCTION unless, collation_of, same, random_json, noisy, salted, mapped;
DROP TYPE place, filled;
