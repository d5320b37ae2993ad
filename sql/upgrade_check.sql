-- Which objects depend on the version, and what is refused once it has changed.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE SCHEMA upgrade_check;
SET search_path = upgrade_check, public;

SELECT translit_version() ~ '^ICU [\d.]+, Unicode [\d.]+, CLDR [\d.]+, rules \d+-[\da-f]{8}, .*MeCab'
       AS well_formed;

CREATE PROCEDURE upgrade() LANGUAGE sql AS $$ UPDATE translit_versions SET version = 'earlier' $$;
CREATE FUNCTION outcome(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE query;
	RETURN 'runs';
EXCEPTION WHEN OTHERS THEN
	RETURN SQLSTATE;
END $$;

-- With no dependent, a new version changes nothing.
CALL upgrade();
SELECT translit('Жуков');

-- An object made after that is not stale, even if nothing calls a function meanwhile.
CREATE TABLE names (name text);
CALL upgrade();
CREATE INDEX direct ON names (translit(name));
INSERT INTO names VALUES ('Жуков');

-- Every way to depend on it.
CREATE FUNCTION tracked(text) RETURNS text IMMUTABLE RETURN base_chars($1);
CREATE FUNCTION nested(text) RETURNS text IMMUTABLE RETURN lower(tracked($1));
CREATE FUNCTION quoted(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION procedural(text) RETURNS text IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1; END';
CREATE VIEW letter AS SELECT base_chars('é');
CREATE FUNCTION viewing(text) RETURNS text IMMUTABLE RETURN $1 || (TABLE letter);
CREATE OPERATOR @ (RIGHTARG = text, FUNCTION = base_chars);
CREATE FUNCTION compare(text, text) RETURNS integer IMMUTABLE
RETURN bttextcmp(base_chars($1), base_chars($2));
CREATE OPERATOR CLASS base_ops FOR TYPE text USING btree AS OPERATOR 3 =, FUNCTION 1 compare(text, text);

CREATE INDEX partial ON names (name) WHERE is_encodable(name, 'cp037');
CREATE INDEX nested ON names (nested(name));
CREATE INDEX quoted ON names (quoted(name));
CREATE INDEX procedural ON names (procedural(name));
CREATE INDEX viewing ON names (viewing(name));
CREATE INDEX operator ON names ((@ name));
CREATE INDEX operator_class ON names (name base_ops);
CREATE INDEX markers ON names (null_default(name, '', '{nan}'));
ALTER TABLE names ADD CONSTRAINT exclusion EXCLUDE (romanize(name) WITH =),
                  ADD CONSTRAINT short CHECK (length(romanize(name)) < 20),
                  ADD latin text GENERATED ALWAYS AS (romanize(name)) STORED;
CREATE DOMAIN plain AS text CONSTRAINT plain CHECK (VALUE = base_chars(VALUE));
CREATE TABLE parted (name text CHECK (translit(name) <> '')) PARTITION BY HASH (translit(name));
CREATE TABLE part PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0);
CREATE INDEX ON parted (base_chars(name));
CREATE MATERIALIZED VIEW summary AS SELECT name, translit(name) FROM names;
CREATE INDEX on_summary ON summary (base_chars(name));

-- None of these does.
CREATE FUNCTION unrelated(text) RETURNS text IMMUTABLE RETURN lower($1);
CREATE INDEX ON names (unrelated(name));
CREATE INDEX ON names (null_default(name, '#'));
CREATE INDEX ON summary (name);
ALTER TABLE names ADD other text DEFAULT translit('ж'), ADD CHECK (translit(name) <> '') NOT VALID;
CREATE TEMPORARY TABLE passing (name text CHECK (translit(name) <> ''));

SELECT * FROM translit_dependents();

-- These plans make no call, so below only the planner's check can refuse them.
SET enable_seqscan = off;
SET enable_bitmapscan = off;
EXPLAIN (COSTS OFF) SELECT name FROM names WHERE translit(name) = 'Zukov';
EXPLAIN (COSTS OFF) SELECT name FROM names WHERE nested(name) = 'zukov';
RESET enable_seqscan;

CALL upgrade();
SELECT call, outcome('SELECT ' || call || ' FROM names')
FROM (VALUES ($$translit(name)$$), ($$translit('')$$), ($$translit_rules(name, 'a > b;')$$),
             ($$translit_row(names)$$), ($$base_chars(name)$$), ($$romanize(name)$$),
             ($$fit_encoding(name, 'latin1')$$), ($$null_default(name, '', '{}')$$),
             ($$replace_map(name, '{}', 'word')$$), ($$replace_map(name, '{}', ignore_case => true)$$),
             ($$is_encodable(name, 'cp037')$$), ($$unencodable_chars(name, 'cp037')$$),
             ($$encode_text('a', 'cp037')$$), ($$decode_text('a', 'cp850')$$),
             ($$encoding_is_subset('latin1', 'cp037')$$),
             ($$null_default(name, '')$$), ($$replace_map(name, '{}')$$),
             ($$is_encodable(name, 'latin1')$$), ($$encode_text(name, 'UTF-16')$$),
             ($$translit_version()$$), ($$name$$)) AS calls (call);

-- Also where an index or pruning would answer without a call.
SET enable_seqscan = off;
SELECT name FROM names WHERE translit(name) = 'Zukov';
SELECT name FROM names WHERE nested(name) = 'zukov';
SELECT name FROM parted WHERE translit(name) = 'Zukov';
RESET enable_seqscan;
INSERT INTO names VALUES ('Пушкин');
REINDEX INDEX direct;

-- A new object does not make the stale ones pass.
CREATE TABLE later (name text CHECK (translit(name) <> ''));
SELECT translit('ж');

-- Nor does a refresh that is rolled back.
BEGIN;
SAVEPOINT before_refresh;
CALL translit_refresh();
SELECT translit('ж');
ROLLBACK TO before_refresh;
SELECT outcome($$SELECT translit('ж')$$);
CALL translit_refresh();
SELECT translit('ж');
ROLLBACK;
SELECT translit('ж');

BEGIN READ ONLY;
SELECT outcome($$SELECT translit('ж')$$), outcome('CALL translit_refresh()');
COMMIT;

CALL translit_refresh();
SELECT translit('ж');

-- A second refresh has nothing to do.
SELECT pg_relation_filenode('direct') AS file \gset
CALL translit_refresh();
SELECT pg_relation_filenode('direct') = :file AS untouched;

-- A lost record counts as another version.
TRUNCATE translit_versions;
SELECT translit('ж');

-- Dropping the objects is the other way out.
DROP SCHEMA upgrade_check CASCADE;
SELECT translit('ж');
CALL translit_refresh();
