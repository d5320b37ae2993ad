-- Every function is refused for its own family and no other, when planned and when run.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE SCHEMA upgrade_families;
SET search_path = upgrade_families, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all
CREATE TABLE names (name text, bytes bytea, page text, relation regclass);
CREATE TABLE pairs (key text, value text);
INSERT INTO names VALUES ('a', 'a', 'cp037', 'pairs');

-- A call of each function, and its family or NULL. A function that is new must be added here.
CREATE TABLE calls (call, family) AS VALUES
	($$translit(name)$$, 'translit'),
	($$translit_row(names)$$, 'translit'),
	($$translit_rules(name, 'a > b;')$$, 'translit_rules'),
	($$base_chars(name)$$, 'base_chars'),
	($$romanize(name)$$, 'romanize'),
	($$fit_encoding(name, 'latin1')$$, 'romanize'),
	($$null_default(name, '', '{}')$$, 'matching'),
	($$null_default(name, '')$$, NULL),
	($$replace_map(name, '{}', 'word')$$, 'matching'),
	($$replace_map(name, '{}', ignore_case => true)$$, 'matching'),
	($$replace_map(name, '{}')$$, NULL),
	($$replace_list(name, 'pairs', match => 'word')$$, 'matching'),
	($$replace_list(name, 'pairs')$$, NULL),
	($$decode_text(bytes, 'cp850')$$, 'code pages'),
	($$decode_text(bytes)$$, NULL),
	($$is_decodable(bytes, 'cp850')$$, 'code pages'),
	($$encode_text(name, 'cp037')$$, 'code pages'),
	($$encode_text(name, 'UTF-16')$$, NULL),
	($$is_encodable(name, page)$$, 'code pages'),
	($$is_encodable(name, 'latin1')$$, NULL),
	($$unencodable_chars(name, 'cp037')$$, 'code pages'),
	($$encoding_is_subset(page, 'latin1')$$, 'code pages'),
	($$encoding_scan(relation, 'cp037')$$, 'code pages'),
	($$translit_read(bytes)$$, 'translit_read'),
	($$romanize_name(name)$$, 'names'),
	($$name_key(name)$$, 'names'),
	($$name_keys(name)$$, 'names'),
	($$name_similarity(name, name)$$, 'names'),
	($$fix_mojibake(name)$$, 'cleaning'),
	($$fix_mojibake(name, 'latin1')$$, 'cleaning'),
	($$clean_text(name)$$, 'cleaning'),
	($$fit_length(name, 1)$$, 'cleaning'),
	($$text_profile(relation)$$, 'cleaning');

-- The others cannot be part of a stored expression, or compute no text of their own.
SELECT proname AS untried
FROM pg_proc JOIN pg_depend ON (classid, objid, deptype) = ('pg_proc'::regclass, pg_proc.oid, 'e')
WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'translit') AND
      provolatile <> 'v' AND NOT 'internal'::regtype = ANY (proargtypes) AND
      proname NOT IN (SELECT split_part(call, '(', 1) FROM calls) AND
      proname NOT IN ('map_text', 'replace_list_parallel', 'translit_dependents', 'translit_ids',
                      'translit_format', 'translit_record', 'translit_rows', 'translit_version');

CREATE FUNCTION is_refused(query text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE query;
	RETURN false;
EXCEPTION WHEN object_not_in_prerequisite_state THEN
	RETURN true;
END $$;

-- Each call gets a dependent.
CREATE TABLE checked (LIKE names);
INSERT INTO checked TABLE names;
DO $$
DECLARE
	sample record;
BEGIN
	FOR sample IN SELECT call, row_number() OVER () AS number FROM calls WHERE family IS NOT NULL LOOP
		EXECUTE format('CREATE FUNCTION f%s() RETURNS boolean
		                RETURN (SELECT count(*) >= 0 FROM (SELECT %s FROM names) AS results);
		                ALTER TABLE checked ADD CHECK (f%1$s())', sample.number, sample.call);
	END LOOP;
END $$;
SELECT count(*) = (SELECT count(family) FROM calls) AS all_are_dependents FROM translit_dependents();

-- A table's own expression is not checked by the planner, so there the call itself must refuse.
CREATE FUNCTION is_refused_when_run(call text) RETURNS boolean
RETURN is_refused(format('CREATE TEMPORARY TABLE names (LIKE upgrade_families.names, CHECK (num_nulls(%s) < 2));
                          INSERT INTO names TABLE upgrade_families.names; DROP TABLE names', call));

CREATE TABLE mistakes (call text, stale_family text, when_planned boolean, when_run boolean);
DO $$
DECLARE
	stale text;
BEGIN
	FOREACH stale IN ARRAY ARRAY(SELECT family FROM translit_record()) LOOP
		CALL pg_temp.pretend_upgrade(stale);
		INSERT INTO mistakes
		SELECT call, stale, when_planned, when_run
		FROM calls, is_refused('EXPLAIN SELECT ' || call || ' FROM names') AS when_planned,
		     coalesce(CASE WHEN call !~ '[(](relation|names)|^translit_read' THEN is_refused_when_run(call) END,
		              when_planned) AS when_run
		WHERE (family IS NOT DISTINCT FROM stale) <> ANY (ARRAY[when_planned, when_run]);
		CALL translit_refresh();
	END LOOP;
END $$;
TABLE mistakes;

DROP SCHEMA upgrade_families CASCADE;
