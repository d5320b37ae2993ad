-- A refresh loses no row, and leaves alone what is not ours. Redefining spell() stands in for a new ICU.
\set SHOW_CONTEXT never
SET client_min_messages = error;
CREATE SCHEMA upgrade_harm;
SET search_path = upgrade_harm, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all

CREATE PROCEDURE upgrade(letter text) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
	                AS %L', format('BEGIN RETURN public.translit_rules($1, ''ө > %s;''); END', letter));
	CALL pg_temp.pretend_upgrade();
END $$;
CREATE FUNCTION keep_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';

-- Objects that never reach our functions lock nobody out, and are neither checked nor rewritten.
CREATE FUNCTION vat(numeric) RETURNS numeric IMMUTABLE LANGUAGE sql AS 'SELECT $1 * 0.19';
CREATE TABLE invoices (net numeric CHECK (vat(net) < 20),
                       tax numeric GENERATED ALWAYS AS (vat(net)) STORED);
CREATE DOMAIN cheap AS numeric CHECK (vat(VALUE) < 20);
CREATE INDEX by_tax ON invoices (vat(net));
INSERT INTO invoices VALUES (100);
CALL upgrade('o');
CALL translit_refresh();
CREATE TABLE orders (name text, net numeric, latin text GENERATED ALWAYS AS (spell(name)) STORED,
                     tax numeric GENERATED ALWAYS AS (vat(net)) STORED);
INSERT INTO orders VALUES ('ө', 100);
CREATE OR REPLACE FUNCTION vat(numeric) RETURNS numeric IMMUTABLE LANGUAGE sql AS 'SELECT $1 * 0.21';
SELECT pg_relation_filenode('by_tax') AS file \gset
CALL upgrade('u');
SELECT translit('ж'), * FROM translit_dependents();
CALL translit_refresh();
SELECT *, pg_relation_filenode('by_tax') = :file AS same_index FROM invoices;
TABLE orders;

-- With a BEFORE trigger, PostgreSQL computes every generated column of a row that it updates.
CREATE TRIGGER touch BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION keep_row();
CALL upgrade('o');
CALL translit_refresh();
ALTER TABLE orders ALTER tax DROP EXPRESSION;
CALL translit_refresh();
TABLE orders;

-- The user's own trigger may do as it likes. An update is one statement, and only of changed rows.
INSERT INTO orders VALUES ('a', 1), ('өө', 2);
CREATE FUNCTION bill() RETURNS trigger LANGUAGE plpgsql AS
'BEGIN DELETE FROM invoices; INSERT INTO invoices SELECT count(*) FROM changed; RETURN NULL; END';
CREATE TRIGGER bill AFTER UPDATE ON orders REFERENCING NEW TABLE changed EXECUTE FUNCTION bill();
CALL upgrade('u');
CALL translit_refresh();
SELECT net AS changed_rows FROM invoices;
DROP TABLE orders, invoices;

-- An operator with a name of PostgreSQL's is doubtful evidence, on which no stored value changes.
CREATE FUNCTION alike(text, text) RETURNS boolean IMMUTABLE RETURN spell($1) = $2;
CREATE OPERATOR % (LEFTARG = text, RIGHTARG = text, FUNCTION = alike);
CREATE FUNCTION is_u(text) RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS $$BEGIN RETURN $1 % 'u'; END$$;
CREATE TABLE letters (letter text, is_u boolean GENERATED ALWAYS AS (is_u(letter)) STORED);
INSERT INTO letters VALUES ('ө');
CALL upgrade('e');
CALL translit_refresh();
CREATE OR REPLACE FUNCTION is_u(text) RETURNS boolean IMMUTABLE LANGUAGE plpgsql
AS $$BEGIN RETURN $1 OPERATOR(upgrade_harm.%) 'u'; END$$;
CALL translit_refresh();
TABLE letters;
DROP FUNCTION alike, is_u CASCADE;
CALL upgrade('u');
CALL translit_refresh();

-- No key may forget what it refers to.
CREATE TABLE cities (name text, latin text GENERATED ALWAYS AS (spell(name)) STORED UNIQUE);
CREATE TABLE streets (city text CONSTRAINT in_city REFERENCES cities (latin) ON UPDATE SET NULL);
INSERT INTO cities VALUES ('ө');
INSERT INTO streets VALUES ('u');
CALL upgrade('o');
CALL translit_refresh();
DROP TABLE streets;

-- Nor one that a cascade leads to.
CREATE TABLE districts (city text UNIQUE REFERENCES cities (latin) ON UPDATE CASCADE);
CREATE TABLE streets (city text CONSTRAINT in_district REFERENCES districts (city) ON UPDATE SET NULL);
CALL translit_refresh();
DROP TABLE streets;

DROP TABLE districts;

-- A published table needs a replica identity.
CREATE PUBLICATION regress_upgrade FOR TABLE cities;
CALL translit_refresh();
DROP PUBLICATION regress_upgrade;
CALL translit_refresh();

-- An error in the data gets a hint too, which can be followed.
INSERT INTO cities VALUES ('u');
CALL upgrade('u');
CALL translit_refresh();
ALTER TABLE cities DROP latin;
CALL translit_refresh();
DELETE FROM cities WHERE name = 'u';
ALTER TABLE cities ADD latin text GENERATED ALWAYS AS (spell(name)) STORED UNIQUE;
TABLE cities;

DROP SCHEMA upgrade_harm CASCADE;
