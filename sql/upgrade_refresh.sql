-- What translit_refresh() does, and for whom. Redefining spell() stands in for a new ICU.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE ROLE regress_alice;
CREATE ROLE regress_bob;
CREATE ROLE regress_carol;
CREATE SCHEMA upgrade_refresh;
GRANT ALL ON SCHEMA upgrade_refresh TO PUBLIC;
SET search_path = upgrade_refresh, public;

CREATE PROCEDURE upgrade(letter text) LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
	EXECUTE format('CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
	                AS %L', format('BEGIN RETURN public.translit_rules($1, ''ө > %s;''); END', letter));
	EXECUTE replace(pg_get_functiondef('translit_record'::regproc), ', rules ', ', earlier rules ');
END $$;
CALL upgrade('o');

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

-- Constraints.
CREATE TABLE checked (name text CONSTRAINT not_u CHECK (spell(name) <> 'u'));
CREATE DOMAIN not_e AS text CHECK (spell(VALUE) <> 'e');
CREATE TABLE typed (name not_e);
INSERT INTO checked VALUES (NULL), ('ө');
INSERT INTO typed VALUES (NULL), ('ө');
CALL upgrade('u');
CALL translit_refresh();
CALL upgrade('e');
CALL translit_refresh();
CALL upgrade('o');
CALL translit_refresh();

DROP TABLE checked, typed;
DROP DOMAIN not_e;

-- Rows move to their new partition, across levels.
CREATE TABLE parted (id integer GENERATED ALWAYS AS IDENTITY, name text,
                     latin text GENERATED ALWAYS AS (spell(name)) STORED)
PARTITION BY RANGE (spell(name));
CREATE TABLE early PARTITION OF parted FOR VALUES FROM ('a') TO ('p') PARTITION BY LIST (spell(name));
CREATE TABLE just_o PARTITION OF early FOR VALUES IN ('o');
CREATE TABLE other PARTITION OF early DEFAULT;
CREATE TABLE late PARTITION OF parted FOR VALUES FROM ('p') TO ('w');
INSERT INTO parted (name) VALUES ('ө'), ('o'), ('aө'), ('u');
CALL upgrade('u');
CALL translit_refresh();
SELECT tableoid::regclass, * FROM parted ORDER BY id;
CALL upgrade('z');
CALL translit_refresh();
CREATE TABLE last PARTITION OF parted FOR VALUES FROM ('w') TO (MAXVALUE);
CALL translit_refresh();
SELECT tableoid::regclass, * FROM parted WHERE spell(name) = 'z';
DROP TABLE parted;

-- Both sides of a key change before it is checked, deferred or not, whoever refreshes.
CALL upgrade('o');
CREATE TABLE parent (name text, code text GENERATED ALWAYS AS (spell(name)) STORED UNIQUE);
CREATE TABLE child (name text, code text GENERATED ALWAYS AS (spell(name)) STORED
                    REFERENCES parent (code) DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE follower (code text REFERENCES parent (code) ON UPDATE CASCADE);
CREATE TABLE country (id integer PRIMARY KEY);
CREATE TABLE person (name text, country integer REFERENCES country DEFERRABLE INITIALLY DEFERRED)
PARTITION BY RANGE (spell(name));
CREATE TABLE person_early PARTITION OF person FOR VALUES FROM ('') TO ('p');
CREATE TABLE person_late PARTITION OF person DEFAULT;
CREATE CONSTRAINT TRIGGER log AFTER UPDATE ON child INITIALLY DEFERRED
FOR EACH ROW EXECUTE FUNCTION log();
INSERT INTO parent VALUES ('ө');
INSERT INTO child VALUES ('ө');
INSERT INTO follower VALUES ('o');
INSERT INTO country VALUES (1);
INSERT INTO person VALUES ('ө', 1);
TRUNCATE log;
CALL upgrade('e');
CALL translit_refresh();
RESET ROLE;
CALL upgrade('u');
CALL translit_refresh();
SELECT parent.code, child.code, follower.code, person.tableoid::regclass
FROM parent, child, follower, person;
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

-- An owner needs no right to the schema of its index.
REVOKE ALL ON SCHEMA upgrade_traps FROM PUBLIC;
CREATE INDEX ON upgrade_traps.log (spell(name));
ALTER TABLE upgrade_traps.log OWNER TO regress_alice;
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
SELECT holder::regclass, split_part(version, ':', 1) FROM translit_versions WHERE holder <> 0;

-- The view is what refreshing it would make it.
RESET ROLE;
CREATE TABLE shown AS TABLE translit_versions;
REFRESH MATERIALIZED VIEW translit_versions;
SELECT ARRAY(SELECT shown::text FROM shown) = ARRAY(SELECT v::text FROM translit_versions AS v) AS is_same;

-- No grant lets a role vouch for the rest, or lock everybody out.
GRANT ALL ON translit_versions TO regress_alice;
GRANT ALL ON FUNCTION translit_record TO regress_alice;
SET ROLE regress_alice;
DELETE FROM translit_versions WHERE holder <> 0;
INSERT INTO translit_versions VALUES (2, 0, '');
TRUNCATE translit_versions;
ALTER FUNCTION translit_record RENAME TO other;
SELECT spell('ө');

SET ROLE regress_bob;
CALL translit_refresh();
SELECT *, spell(name) FROM of_bob;

RESET ROLE;
DROP SCHEMA upgrade_refresh CASCADE;
DROP OWNED BY regress_alice;
DROP ROLE regress_alice, regress_bob, regress_carol;
