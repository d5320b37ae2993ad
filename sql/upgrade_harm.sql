-- A refresh loses no row, and leaves alone what is not ours. Redefining spell() stands in for a new ICU.
\set SHOW_CONTEXT never
SET client_min_messages = error;
CREATE SCHEMA upgrade_harm;
SET search_path = upgrade_harm, public;

CREATE PROCEDURE upgrade(letter text) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('CREATE OR REPLACE FUNCTION spell(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
	                AS %L', format('BEGIN RETURN public.translit_rules($1, ''ө > %s;''); END', letter));
	EXECUTE replace(pg_get_functiondef('translit_record'::regproc), ', rules ', ', earlier rules ');
END $$;
CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE FUNCTION keep_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';

-- Objects that never reach our functions lock nobody out, and are neither checked nor rewritten.
CREATE FUNCTION vat(numeric) RETURNS numeric IMMUTABLE LANGUAGE sql AS 'SELECT $1 * 0.19';
CREATE TABLE invoices (net numeric CHECK (vat(net) < 20),
                       tax numeric GENERATED ALWAYS AS (vat(net)) STORED);
CREATE DOMAIN cheap AS numeric CHECK (vat(VALUE) < 20);
CREATE INDEX by_tax ON invoices (vat(net));
INSERT INTO invoices VALUES (100);
CALL upgrade('o');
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

-- A trigger on the update may not delete rows.
CREATE FUNCTION purge() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM invoices; RETURN NULL; END';
CREATE TRIGGER purge AFTER UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION purge();
CALL upgrade('u');
CALL translit_refresh();
DROP TRIGGER purge ON orders;

-- However it goes about that. One that finds nothing to delete is no obstacle.
CREATE FUNCTION run() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN EXECUTE TG_ARGV[0]; RETURN NULL; END';
CREATE FUNCTION refresh_after(setup text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE setup;
	CALL translit_refresh();
	SET CONSTRAINTS ALL IMMEDIATE;
	RAISE 'refreshed, with % invoices', (SELECT count(*) FROM invoices);
EXCEPTION WHEN OTHERS THEN
	RETURN SQLSTATE || ' ' || SQLERRM;
END $$;
SELECT refresh_after(format('CREATE TRIGGER run AFTER UPDATE ON orders EXECUTE FUNCTION run(%L)', statement))
FROM unnest(ARRAY['WITH gone AS (DELETE FROM invoices RETURNING *) SELECT FROM gone',
                  'MERGE INTO invoices USING (SELECT) AS one ON true WHEN MATCHED THEN DELETE',
                  'TRUNCATE invoices',
                  'DELETE FROM invoices WHERE net < 0']) AS statement;
SELECT refresh_after('CREATE RULE purge AS ON UPDATE TO orders DO ALSO DELETE FROM invoices');
SELECT refresh_after('CREATE CONSTRAINT TRIGGER purge AFTER UPDATE ON orders INITIALLY DEFERRED
                      FOR EACH ROW EXECUTE FUNCTION purge()');
DELETE FROM invoices RETURNING *;
DROP TABLE orders, invoices;

-- Nor may a key forget what it refers to.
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

-- A cascade may move rows, unless a trigger could drop them.
CREATE TABLE streets (city text REFERENCES districts (city) ON UPDATE CASCADE) PARTITION BY LIST (city);
CREATE TABLE streets_u PARTITION OF streets FOR VALUES IN ('u');
CREATE TABLE streets_o PARTITION OF streets FOR VALUES IN ('o');
INSERT INTO districts VALUES ('u');
INSERT INTO streets VALUES ('u');
BEGIN;
CALL translit_refresh();
TABLE streets_o;
ROLLBACK;
CREATE TRIGGER filter BEFORE INSERT ON streets_o FOR EACH ROW EXECUTE FUNCTION drop_row();
CALL translit_refresh();
DROP TABLE streets, districts;

-- A published table needs a replica identity.
CREATE PUBLICATION regress_upgrade FOR TABLE cities;
CALL translit_refresh();
DROP PUBLICATION regress_upgrade;
CALL translit_refresh();

-- An error in the data gets a hint too.
INSERT INTO cities VALUES ('u');
CALL upgrade('u');
CALL translit_refresh();
DROP TABLE cities;
CALL upgrade('o');
CALL translit_refresh();

-- Moving a row deletes and inserts it.
CREATE TABLE customers (id integer, name text) PARTITION BY LIST (spell(name));
CREATE TABLE with_o PARTITION OF customers (PRIMARY KEY (id)) FOR VALUES IN ('o', 'oo');
CREATE TABLE with_e PARTITION OF customers FOR VALUES IN ('e');
CREATE TABLE with_u (name text, id integer);
ALTER TABLE customers ATTACH PARTITION with_u DEFAULT;
CREATE TABLE purchases (customer integer CONSTRAINT bought_by REFERENCES with_o ON DELETE CASCADE);
CREATE TRIGGER not_in_the_way BEFORE INSERT OR DELETE ON with_e FOR EACH ROW EXECUTE FUNCTION drop_row();
CREATE TRIGGER on_delete AFTER DELETE ON with_o FOR EACH ROW EXECUTE FUNCTION drop_row();
CREATE TRIGGER on_insert BEFORE INSERT ON with_u FOR EACH ROW EXECUTE FUNCTION drop_row();
INSERT INTO customers VALUES (1, 'ө');
INSERT INTO purchases VALUES (1);

-- None of that matters while no row moves.
CALL upgrade('oo');
CALL translit_refresh();

CALL upgrade('u');
CALL translit_refresh();
\echo :SQLSTATE
ALTER TABLE purchases DROP CONSTRAINT bought_by;
CALL translit_refresh();
\echo :SQLSTATE
ALTER TABLE with_o DISABLE TRIGGER on_delete;
CALL translit_refresh();
\echo :SQLSTATE
ALTER TABLE with_u DISABLE TRIGGER on_insert;

-- A trigger on the update can send the row to any partition.
CREATE FUNCTION rename() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.name := 'e'; RETURN NEW; END$$;
CREATE TRIGGER rename BEFORE UPDATE ON with_o FOR EACH ROW EXECUTE FUNCTION rename();
BEGIN;
CALL translit_refresh();
ROLLBACK;
DROP TRIGGER rename ON with_o;

-- A statement's trigger sees the rows that moved.
CREATE FUNCTION show_rows() RETURNS trigger LANGUAGE plpgsql AS
$$BEGIN RAISE WARNING '% became %', (SELECT array_agg(before) FROM before), (SELECT array_agg(after) FROM after);
        RETURN NULL; END$$;
CREATE TRIGGER show_rows AFTER UPDATE ON customers REFERENCING OLD TABLE before NEW TABLE after
EXECUTE FUNCTION show_rows();
SET client_min_messages = warning;
CALL translit_refresh();
SELECT customers.tableoid::regclass, * FROM customers, purchases;

DROP SCHEMA upgrade_harm CASCADE;
