-- Which objects depend on the version, and what is refused once it has changed.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE SCHEMA upgrade_check;
SET search_path = upgrade_check, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all

SELECT translit_version() ~ '^ICU [\d.]+, Unicode [\d.]+, CLDR [\d.]+, rules \d+-[\da-f]{8}, .*MeCab'
       AS well_formed;

CREATE FUNCTION outcome(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE query;
	RETURN 'runs';
EXCEPTION WHEN OTHERS THEN
	RETURN SQLSTATE;
END $$;

CREATE TABLE names (name text);
INSERT INTO names VALUES ('Жуков');

-- With no dependent, a new version changes nothing. No query writes the record.
CALL pg_temp.pretend_upgrade();
SELECT xmin AS written FROM pg_proc WHERE proname = 'translit_record' \gset
SELECT translit(name), romanize(name), base_chars(name) FROM names;
SELECT xmin = :'written' AS is_untouched FROM pg_proc WHERE proname = 'translit_record';

-- Without a refresh the first result to be stored is refused, also in a session that has passed.
CREATE INDEX direct ON names (translit(name));
ALTER TABLE names ADD latin text GENERATED ALWAYS AS (romanize(name)) STORED;
CREATE TABLE made (name text CHECK (romanize(name) <> ''));
INSERT INTO made VALUES ('ж');
CALL translit_refresh();
INSERT INTO made VALUES ('ж');
CREATE INDEX direct ON names (translit(name));
DROP TABLE made;

-- Every way to depend on it.
CREATE FUNCTION tracked(text) RETURNS text IMMUTABLE RETURN base_chars($1);
CREATE FUNCTION nested(text) RETURNS text IMMUTABLE RETURN lower(tracked($1));
CREATE FUNCTION quoted(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT public."romanize" ($1)';
CREATE FUNCTION procedural(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN RETURN upgrade_check.NESTED($1); END';
CREATE FUNCTION dynamic(name text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS $$BEGIN EXECUTE format('SELECT public.%I($1)', 'translit') INTO name USING name; RETURN name; END$$;
CREATE FUNCTION mapping(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS $$BEGIN RETURN public.map_text(ARRAY[$1], 'upgrade_check.tracked')::text; END$$;
CREATE FUNCTION "Sort key?"(text) RETURNS text IMMUTABLE RETURN base_chars($1);
CREATE FUNCTION spaced(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT upgrade_check."Sort key?"($1)';
CREATE VIEW letter AS SELECT base_chars('é');
CREATE FUNCTION viewing(text) RETURNS text IMMUTABLE RETURN $1 || (TABLE letter);
CREATE OPERATOR @ (RIGHTARG = text, FUNCTION = base_chars);
CREATE FUNCTION operating(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN RETURN OPERATOR(upgrade_check.@) $1; END';
CREATE FUNCTION compare(text, text) RETURNS integer IMMUTABLE
RETURN bttextcmp(base_chars($1), base_chars($2));
CREATE OPERATOR CLASS base_ops FOR TYPE text USING btree AS OPERATOR 3 =, FUNCTION 1 compare(text, text);

CREATE INDEX partial ON names (name) WHERE is_encodable(name, 'cp037');
CREATE INDEX nested ON names (nested(name));
CREATE INDEX quoted ON names (quoted(name));
CREATE INDEX procedural ON names (procedural(name));
CREATE INDEX dynamic ON names (dynamic(name));
CREATE INDEX mapping ON names (mapping(name));
CREATE INDEX spaced ON names (spaced(name));
CREATE INDEX viewing ON names (viewing(name));
CREATE INDEX operator ON names ((@ name));
CREATE INDEX operating ON names (operating(name));
CREATE INDEX operator_class ON names (name base_ops);
CREATE INDEX rules ON names (translit_rules(name, 'a > b;'));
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
CREATE FUNCTION similar_words(translit text) RETURNS text IMMUTABLE LANGUAGE plpgsql AS $$
DECLARE
	nested text := jsonb_build_object('tracked', translit) ->> 'tracked';
BEGIN
	RETURN CASE WHEN nested IS NULL THEN 'cannot romanize' ELSE nested END;
END $$;
CREATE FUNCTION my_romanize(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION romanize2(text) RETURNS text IMMUTABLE LANGUAGE sql
AS 'SELECT upgrade_check.my_romanize($1)';
CREATE INDEX ON names (similar_words(name), romanize2(name));
CREATE INDEX ON names (null_default(name, '#'));
CREATE INDEX CONCURRENTLY invalid ON names ((length(translit(name)) / 0));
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

-- A query is refused even where an index or pruning would answer without a call.
CALL pg_temp.pretend_upgrade();
SET enable_seqscan = off;
SELECT name FROM names WHERE translit(name) = 'Zukov';
SELECT name FROM names WHERE nested(name) = 'zukov';
SELECT name FROM parted WHERE translit(name) = 'Zukov';
RESET enable_seqscan;
INSERT INTO names VALUES ('Пушкин');
REINDEX INDEX direct;

-- Maintenance goes on, and vouches for nothing.
VACUUM (FREEZE, ANALYZE) summary;
VACUUM FULL summary;
DO 'BEGIN ANALYZE summary; END';
SELECT base_chars('é');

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

-- Tools drop and refresh every materialized view, so the extension has none.
SELECT matviewname FROM pg_matviews WHERE schemaname <> 'upgrade_check';

-- Dropping the objects is the other way out.
CALL pg_temp.pretend_upgrade();
DROP SCHEMA upgrade_check CASCADE;
SELECT translit('ж');
CALL translit_refresh();
