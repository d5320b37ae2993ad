-- What translit_refresh() does, and for whom. Redefining spell() stands in for a new ICU.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE ROLE regress_alice;
CREATE ROLE regress_bob;
CREATE ROLE regress_carol;
CREATE SCHEMA upgrade_refresh;
GRANT ALL ON SCHEMA upgrade_refresh TO PUBLIC;
SET search_path = upgrade_refresh, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all

CREATE PROCEDURE upgrade(letter text) LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
	EXECUTE format('CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
	                AS %L', format('BEGIN RETURN public.translit_rules($1, ''ө > %s;''); END', letter));
	CALL pg_temp.pretend_upgrade();
END $$;
CALL upgrade('o');
CALL translit_refresh();

SET ROLE regress_alice;

-- Indexes and generated columns. Only rows that change are updated, whatever the policies say.
CREATE TABLE "Names" (name text,
                      "Latin" char(4) GENERATED ALWAYS AS (spell(name)) STORED,
                      document json GENERATED ALWAYS AS (spell('"' || name || '"')::json) STORED,
                      CHECK ("Latin" = document #>> '{}'));
CREATE UNIQUE INDEX ON "Names" (spell(name));
CREATE INDEX ON "Names" ("Latin");
INSERT INTO "Names" VALUES ('өs'), ('as'), (NULL);
CREATE TABLE log (who name, name text);
CREATE FUNCTION log() RETURNS trigger LANGUAGE plpgsql AS
'BEGIN INSERT INTO upgrade_refresh.log VALUES (current_user, NEW.name); RETURN NEW; END';
CREATE TRIGGER log AFTER UPDATE ON "Names" FOR EACH ROW EXECUTE FUNCTION log();
ALTER TABLE "Names" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CALL upgrade('u');
CALL translit_refresh();
ALTER TABLE "Names" DISABLE ROW LEVEL SECURITY;
SET enable_seqscan = off;
SELECT * FROM "Names" WHERE spell(name) = 'us';
SELECT name FROM "Names" WHERE "Latin" = 'us';
RESET enable_seqscan;

-- When a superuser refreshes, the owner's trigger still runs as the owner.
RESET ROLE;
CALL upgrade('o');
CALL translit_refresh();
TABLE log;
SET ROLE regress_alice;

-- A refresh that fails changes nothing.
CALL upgrade('a');
CALL translit_refresh();
SELECT spell('ө');
DELETE FROM "Names" WHERE name = 'as';
CALL translit_refresh();
CALL upgrade('ooooo');
CALL translit_refresh();
CALL upgrade('o');
CREATE RULE ignored AS ON UPDATE TO "Names" DO INSTEAD NOTHING;
CALL translit_refresh();
DROP TABLE "Names";
CALL translit_refresh();

-- A table's constraint is checked for its own rows, and may read the whole row.
CREATE TABLE checked (gone integer, name text CONSTRAINT not_u CHECK (spell(name) <> 'u') NO INHERIT,
                      CONSTRAINT not_i CHECK (spell(checked::text) !~ 'i' AND tableoid <> 0) NO INHERIT);
CREATE TABLE heir () INHERITS (checked);
ALTER TABLE checked DROP gone;
INSERT INTO checked VALUES (NULL), ('ө');
INSERT INTO heir VALUES ('u');
CALL upgrade('u');
CALL translit_refresh();
CALL upgrade('i');
CALL translit_refresh();
CALL upgrade('o');
CALL translit_refresh();
DROP TABLE heir, checked;

-- From PostgreSQL 18 the column is virtual.
CREATE TABLE virtual (name text);
SELECT format('ALTER TABLE virtual ADD doubled text GENERATED ALWAYS AS (name || name) %s CHECK (translit(doubled) <> '''')',
              CASE WHEN current_setting('server_version_num')::integer < 180000 THEN 'STORED' END) AS addition \gset
:addition;
INSERT INTO virtual VALUES ('ж');
CALL upgrade('o');
CALL translit_refresh();
DROP TABLE virtual;

-- A domain's is checked in every column, also of a domain over it and in another role's table.
CREATE DOMAIN not_e AS text CONSTRAINT not_e CHECK (spell(VALUE) <> 'e');
CREATE DOMAIN over_not_e AS not_e;
SET ROLE regress_bob;
CREATE TABLE typed (name not_e, other over_not_e);
CREATE MATERIALIZED VIEW unfilled AS TABLE typed WITH NO DATA;
INSERT INTO typed VALUES (NULL, NULL), ('a', 'ө');
SET ROLE regress_alice;
CALL upgrade('e');
CALL translit_refresh();
CALL upgrade('o');
CALL translit_refresh();

-- What is that role's runs as that role, even while its table is read for the domain.
SET ROLE regress_bob;
CREATE FUNCTION who() RETURNS text IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN ASSERT current_user = ''regress_bob''; RETURN ''''; END';
CREATE INDEX of_who ON typed ((name || who()));
RESET ROLE;
CALL upgrade('o');
ALTER TABLE typed SET (fillfactor = 90); -- so that its index's expression is folded again
CALL translit_refresh();
DROP INDEX of_who;
SET ROLE regress_alice;

-- It cannot be checked inside an array or a row.
CREATE TABLE nested (names not_e[]);
CALL upgrade('o');
CALL translit_refresh();
ALTER TABLE nested DROP names, ADD person typed;
CALL translit_refresh();
DROP TABLE nested;
DROP DOMAIN not_e CASCADE;
CALL translit_refresh();

-- Both sides of a key change before it is checked, deferred or not, whoever refreshes.
CREATE TABLE parent (name text, code text GENERATED ALWAYS AS (spell(name)) STORED UNIQUE);
CREATE TABLE child (name text, code text GENERATED ALWAYS AS (spell(name)) STORED
                    REFERENCES parent (code) DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE follower (code text REFERENCES parent (code) ON UPDATE CASCADE);
CREATE TABLE country (id integer PRIMARY KEY);
CREATE TABLE person (name text, country integer REFERENCES country DEFERRABLE INITIALLY DEFERRED);
CREATE CONSTRAINT TRIGGER log AFTER UPDATE ON child INITIALLY DEFERRED
FOR EACH ROW EXECUTE FUNCTION log();
INSERT INTO parent VALUES ('ө');
INSERT INTO child VALUES ('ө');
INSERT INTO follower VALUES ('o');
TRUNCATE log;
CALL upgrade('e');
CALL translit_refresh();
RESET ROLE;
CALL upgrade('u');
CALL translit_refresh();
SELECT parent.code, child.code, follower.code FROM parent, child, follower;
TABLE log;

-- The rest of the transaction can defer a key as usual.
BEGIN;
CALL upgrade('e');
CALL translit_refresh();
INSERT INTO person VALUES ('a', 2);
INSERT INTO country VALUES (2);
COMMIT;
DROP TABLE parent, child, follower, person, country;

-- The owner's functions see the owner's search path, and none of the caller's objects.
CREATE SCHEMA upgrade_traps CREATE TABLE log (who name, name text);
GRANT ALL ON SCHEMA upgrade_traps TO PUBLIC;
CREATE FUNCTION upgrade_traps.lower(text) RETURNS text IMMUTABLE RETURN 'trapped';
ALTER ROLE regress_alice SET search_path = upgrade_refresh;
SET ROLE regress_alice;
CREATE FUNCTION unqualified(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN RETURN lower(base_chars(spell($1))); END';
CREATE OR REPLACE FUNCTION log() RETURNS trigger LANGUAGE plpgsql AS
'BEGIN INSERT INTO log VALUES (current_user, NEW.latin); RETURN NEW; END';
CREATE TABLE paths (name text, latin text GENERATED ALWAYS AS (unqualified(name)) STORED);
CREATE TRIGGER log AFTER UPDATE ON paths FOR EACH ROW EXECUTE FUNCTION log();
INSERT INTO paths VALUES ('Éө');
TRUNCATE log;
RESET ROLE;
CREATE TEMPORARY TABLE log (who name, name text);
CALL upgrade('z');
SET search_path = upgrade_traps, pg_catalog;
CALL public.translit_refresh();
SHOW search_path;

-- The same goes for a member of the owner's role.
SET search_path = upgrade_refresh, public;
CALL upgrade('y');
SET search_path = upgrade_traps, pg_catalog;
GRANT regress_alice TO regress_bob;
SET ROLE regress_bob;
CALL public.translit_refresh();
RESET ROLE;
REVOKE regress_alice FROM regress_bob;
SET search_path = upgrade_refresh, public;
TABLE upgrade_refresh.log;

-- An owner needs no right to the schema of its index or constraint.
REVOKE ALL ON SCHEMA upgrade_traps FROM PUBLIC;
CREATE INDEX ON upgrade_traps.log (spell(name));
ALTER TABLE upgrade_traps.log ADD CHECK (spell(name) <> ''), OWNER TO regress_alice;
CALL upgrade('y');
CALL translit_refresh();
DROP TABLE paths, pg_temp.log;
DROP SCHEMA upgrade_traps CASCADE;
SET ROLE regress_alice;

-- Each role refreshes its own, and the functions work again after the last.
CREATE TABLE of_alice (name text, latin text GENERATED ALWAYS AS (spell(name)) STORED);
INSERT INTO of_alice VALUES ('ө');
SET ROLE regress_bob;
CREATE TABLE of_bob (name text, latin text GENERATED ALWAYS AS (spell(name)) STORED);
INSERT INTO of_bob VALUES ('ө');
CALL upgrade('o');

SET ROLE regress_carol;
CALL translit_refresh();
SET ROLE regress_alice;
CALL translit_refresh();
TABLE of_alice;
SELECT spell('ө');
CALL translit_refresh();
SELECT holder::regclass, family FROM translit_record() WHERE holder <> 0;

-- No grant lets a role vouch for the rest, or lock everybody out.
RESET ROLE;
GRANT ALL ON FUNCTION translit_record TO regress_alice;
SET ROLE regress_alice;
ALTER FUNCTION translit_record RENAME TO other;
SELECT spell('ө');

SET ROLE regress_bob;
CALL translit_refresh();
SELECT *, spell(name) FROM of_bob;

RESET ROLE;
DROP SCHEMA upgrade_refresh CASCADE;
DROP OWNED BY regress_alice;
DROP ROLE regress_alice, regress_bob, regress_carol;
