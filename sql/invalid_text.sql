-- Text that is not valid in the database's encoding is 22021, whichever way it comes in.
-- Shared catalogs can hold such text. Here a function that only copies its argument makes it.
\pset format unaligned
CREATE SCHEMA invalid;
SET search_path = invalid, public;
CREATE FUNCTION as_text(bytea) RETURNS text LANGUAGE internal IMMUTABLE STRICT AS 'byteasend';

-- Cut short, stray, overlong, a surrogate, past U+10FFFF, and far into a value.
CREATE TABLE bad AS SELECT as_text(bytes) AS value
FROM unnest(ARRAY['Jos\351', 'lN\355g\261\315', '\x80', '\xc0af', '\xeda080', '\xf4908080',
                  convert_to(repeat('ж', 40000), 'UTF8') || '\xf09f']::bytea[]) AS bytes;
CREATE TABLE pairs (key text PRIMARY KEY, replacement text);
INSERT INTO pairs SELECT 'k' || i, 'v' FROM generate_series(1, 5000) AS i;
ANALYZE pairs;
CREATE TABLE bad_keys AS SELECT value AS key, 'v' AS replacement FROM bad;
CREATE TABLE bad_replacements AS SELECT 'a' AS key, value AS replacement FROM bad LIMIT 1;

-- The SQLSTATEs of an expression, with each of the bad values for $1.
CREATE FUNCTION states(expression text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
	each text;
	states text[];
BEGIN
	FOR each IN TABLE bad LOOP
		BEGIN
			EXECUTE 'SELECT ' || expression USING each;
			states := states || text 'none';
		EXCEPTION WHEN OTHERS THEN
			states := states || SQLSTATE;
		END;
	END LOOP;
	RETURN ARRAY(SELECT DISTINCT unnest(states) ORDER BY 1);
END $$;

-- Each text argument of each function in turn, so that a new function is tested too. The other
-- arguments take their defaults, or a sample for their name or type.
CREATE TABLE samples (name_or_type, sample) AS VALUES
	('encoding', $$'latin1'$$), ('source text', $$'latin1'$$), ('target text', $$'latin1'$$),
	('rules', $$'a > b;'$$), ('text', $$'é'$$), ('bytea', $$'key'$$), ('regclass', $$'pairs'$$),
	('jsonb', $$'{"a": "b"}'$$), ('text[]', $$'{a}'$$), ('integer', '10'),
	('anyelement', $$ROW('é'::text)$$), ('read_as', $$'latin1'$$);

CREATE VIEW arguments AS
SELECT pg_proc.oid, proname, number, name, type::regtype::text,
       number <= pronargs - pronargdefaults AS is_required
FROM pg_proc JOIN pg_depend ON (classid, objid, deptype) = ('pg_proc'::regclass, pg_proc.oid, 'e'),
     unnest(proargtypes::oid[], proargnames[:pronargs]) WITH ORDINALITY AS argument (type, name, number)
WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'translit') AND name <> '';

CREATE VIEW calls AS
SELECT tested.proname, tested.name, format('%s(%s)', tested.proname, string_agg(
           format('%I => %s', other.name, CASE WHEN other.number = tested.number THEN '$1' ELSE sample END),
           ', ')) AS call
FROM arguments AS tested
JOIN arguments AS other ON other.oid = tested.oid AND (other.is_required OR other.number = tested.number)
LEFT JOIN LATERAL (SELECT sample FROM samples
                   WHERE name_or_type IN (other.name, other.name || ' ' || other.type, other.type)
                   ORDER BY name_or_type = other.type LIMIT 1) AS chosen ON true
WHERE tested.type = 'text' AND tested.proname <> 'translit_load_file'
GROUP BY tested.oid, tested.proname, tested.name;

SELECT count(*) > 30 AS many FROM calls;

-- The exceptions only hand a value back, and never look at its characters.
SELECT proname, name, states(call) FROM calls WHERE states(call) <> '{22021}' ORDER BY 1, 2;

-- Text inside other values, and in tables
SELECT states(call), call FROM unnest(ARRAY[
	$$translit_row(ROW(1, $1))$$,
	$$null_default('a', 'b', ARRAY[$1])$$,
	$$replace_map('a', jsonb_build_object($1, 'b'), 'word')$$,
	$$replace_map('a', jsonb_build_object('a', $1))$$,
	$$replace_map('a', jsonb_build_object('a', $1), 'substring', true)$$,
	$$replace_map($1, '{"a": "b"}', 'substring', true)$$,
	$$replace_list($1, 'pairs', match => 'word')$$,
	$$replace_list('a', 'bad_keys', ignore_case => true)$$,
	$$replace_list('a', 'bad_keys', match => 'substring')$$,
	$$replace_list('a', 'bad_replacements')$$,
	$$encoding_scan('bad', 'latin1')$$,
	$$translit_load_file('pairs', 'PG_VERSION', $1)$$]) AS call;

-- The message shows the bytes.
SELECT base_chars(as_text('lN\355g\261\315'));

SET client_min_messages = warning;
DROP SCHEMA invalid CASCADE;
