\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE SCHEMA rights;
SET search_path = rights, public;
CREATE ROLE regress_alice;
CREATE ROLE regress_bob;
CREATE ROLE regress_readers;
GRANT USAGE ON SCHEMA rights TO regress_alice, regress_bob;

CREATE TABLE codes (key text, code text, secret text, owner name);
INSERT INTO codes VALUES ('a', 'for alice', 'hidden', 'regress_alice'), ('b', 'for bob', 'hidden', 'regress_bob');
CREATE FUNCTION code(key text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
	RETURN replace_list(key, 'codes', 'key', 'code');
END $$;
\set VERBOSITY terse

-- What one role has read does not serve another.
BEGIN;
SELECT code('a');
SET ROLE regress_alice;
SELECT code('a');
ROLLBACK;

-- Column privileges.
GRANT SELECT (key, code) ON codes TO regress_readers;
GRANT regress_readers TO regress_alice, regress_bob;
SET ROLE regress_alice;
SELECT code('a');
SELECT replace_list('a', 'codes', 'key', 'secret');
SELECT replace_list('hidden', 'codes', 'secret', 'key');
RESET ROLE;

-- The same on a view, in a query that the planner considers for workers.
CREATE VIEW viewed AS TABLE codes;
GRANT SELECT (key, code) ON viewed TO regress_readers;
SET ROLE regress_alice;
SELECT replace_list(key, 'viewed', 'key', 'code') FROM codes ORDER BY key;
SELECT replace_list(key, 'viewed', 'key', 'secret') FROM codes;
RESET ROLE;

-- Each way of losing a right takes effect at once.
CREATE PROCEDURE after_losing(statement text) LANGUAGE plpgsql AS $$
DECLARE
	lookup regclass := 'codes';
BEGIN
	SET LOCAL ROLE regress_alice;
	PERFORM replace_list('a', lookup, 'key', 'code');
	RESET ROLE;
	EXECUTE statement;
	SET LOCAL ROLE regress_alice;
	BEGIN
		PERFORM replace_list('a', lookup, 'key', 'code');
	EXCEPTION WHEN insufficient_privilege THEN
		RAISE 'no longer allowed';
	END;
END $$;
CALL after_losing('REVOKE SELECT (code) ON codes FROM regress_readers');
CALL after_losing('REVOKE regress_readers FROM regress_alice');
CALL after_losing('REVOKE USAGE ON SCHEMA rights FROM regress_alice');

-- Row security, with roles that change within a transaction, a cursor and a statement.
ALTER TABLE codes ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON codes USING (owner = current_user);
CREATE FUNCTION code_as_bob(key text) RETURNS text STABLE SECURITY DEFINER RETURN code(key);
ALTER FUNCTION code_as_bob OWNER TO regress_bob;
BEGIN;
SET ROLE regress_alice;
DECLARE both_codes CURSOR FOR SELECT replace_list('a b', 'codes', 'key', 'code', 'word') FROM generate_series(1, 2);
FETCH both_codes;
SET ROLE regress_bob;
FETCH both_codes;
SET ROLE regress_alice;
SELECT code(key), code_as_bob(key) FROM unnest('{a, b}'::text[]) AS key;
SET row_security = off;
SELECT code('a');
ROLLBACK;

-- A policy on a setting, and the same through a unique index.
ALTER POLICY own ON codes USING (owner = current_setting('test.tenant'));
CREATE PROCEDURE as_each_tenant() LANGUAGE plpgsql AS $$
DECLARE
	tenant text;
BEGIN
	SET LOCAL ROLE regress_alice;
	FOREACH tenant IN ARRAY '{regress_alice, regress_bob}'::text[] LOOP
		PERFORM set_config('test.tenant', tenant, true);
		RAISE NOTICE '%, %', code('a'), code('b');
	END LOOP;
END $$;
CALL as_each_tenant();
CREATE UNIQUE INDEX ON codes (key);
CALL as_each_tenant();

-- A foreign key's cascade suspends forced row security. What its trigger reads serves no other call.
CREATE TABLE secrets (key, code) AS VALUES ('a', 'of another tenant');
ALTER TABLE secrets ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY, OWNER TO regress_alice;
CREATE POLICY nothing ON secrets USING (key <> 'a');
CREATE TABLE parent (id integer PRIMARY KEY);
CREATE TABLE child (id integer REFERENCES parent ON UPDATE CASCADE);
INSERT INTO parent VALUES (1);
INSERT INTO child VALUES (1);
CREATE FUNCTION peek() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	RAISE NOTICE '%, and a subquery: %', replace_list('a', 'secrets', unmatched => 'null'), (SELECT code FROM secrets);
	RETURN NEW;
END $$;
CREATE TRIGGER peek BEFORE UPDATE ON child FOR EACH ROW EXECUTE FUNCTION peek();
ALTER TABLE parent OWNER TO regress_alice;
ALTER TABLE child OWNER TO regress_alice;
BEGIN;
SET LOCAL ROLE regress_alice;
UPDATE parent SET id = 2;
SELECT replace_list('a', 'secrets', unmatched => 'null');
COMMIT;

-- Nothing is found through the search path.
CREATE DOMAIN rights.text AS integer;
CREATE FUNCTION wrong(pg_catalog.text, pg_catalog.text) RETURNS boolean RETURN false;
CREATE OPERATOR = (FUNCTION = wrong, LEFTARG = pg_catalog.text, RIGHTARG = pg_catalog.text);
SET search_path = rights, pg_catalog, public;
SELECT replace_list('a', 'codes', 'key', 'secret');

RESET search_path;
SET client_min_messages = warning;
DROP SCHEMA rights CASCADE;
DROP ROLE regress_alice, regress_bob, regress_readers;
