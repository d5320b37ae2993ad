-- A random schema for upgrade_library.sh, from the psql variable "seed", and ways to look at it.
-- A column whose name starts with "latin" holds our results. No other may change in a refresh.
CREATE EXTENSION amcheck;
CREATE SCHEMA app;
GRANT ALL ON SCHEMA app TO PUBLIC;
SELECT FROM setseed(:seed / 1e6);

CREATE FUNCTION one_of(VARIADIC choices text[]) RETURNS text
RETURN choices[1 + floor(random() * cardinality(choices))];
CREATE FUNCTION sometimes(chance float8, words text) RETURNS text
RETURN CASE WHEN random() < chance THEN words ELSE '' END;

-- With an even seed the schema has nothing that entitles a refresh to fail.
CREATE FUNCTION is_tame() RETURNS boolean RETURN :seed % 2 = 0;
CREATE FUNCTION or_worse(tame text, VARIADIC worse text[]) RETURNS text
RETURN CASE WHEN is_tame() OR random() < 0.5 THEN tame ELSE one_of(VARIADIC worse) END;

CREATE FUNCTION tracked(text) RETURNS text IMMUTABLE RETURN romanize($1);
CREATE FUNCTION quoted(text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT public.romanize($1)';
CREATE FUNCTION procedural(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN RETURN public.quoted($1); END';
CREATE FUNCTION vat(numeric) RETURNS numeric IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1 * 0.19; END';

CREATE TABLE app.countries (id integer PRIMARY KEY);
INSERT INTO app.countries VALUES (1);
GRANT ALL ON app.countries TO PUBLIC;
CREATE FUNCTION keep_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN coalesce(NEW, OLD); END';
CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';

CREATE FUNCTION spelling() RETURNS text
RETURN one_of('romanize(name)', 'tracked(name)', 'quoted(name)', 'procedural(name)',
              'fit_encoding(name, ''latin1'')');

-- Creates the partitions of a table, and returns the leaves.
CREATE FUNCTION partition_table(parent text, method text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	below text;
BEGIN
	FOR i IN 0..1 LOOP
		below := sometimes(0.2, one_of('RANGE', 'HASH'));
		EXECUTE format('CREATE TABLE %s_%s PARTITION OF %1$s %3$s %s', parent, i,
		               CASE WHEN method = 'HASH' THEN format('FOR VALUES WITH (MODULUS 2, REMAINDER %s)', i)
		                    WHEN i = 0 THEN 'FOR VALUES FROM (MINVALUE) TO (''n'')' ELSE 'DEFAULT' END,
		               'PARTITION BY ' || nullif(below, '') || ' (' || spelling() || ')');
		IF below = '' THEN
			RETURN NEXT parent || '_' || i;
		ELSE
			RETURN QUERY SELECT partition_table(parent || '_' || i, below);
		END IF;
	END LOOP;
END $$;

CREATE PROCEDURE add_key(leaf text, key text, action text) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format('ALTER TABLE %1$s ADD UNIQUE (%2$s);
	                CREATE TABLE %1$s_%2$s AS SELECT %2$s FROM %1$s;
	                ALTER TABLE %1$s_%2$s ADD FOREIGN KEY (%2$s) REFERENCES %1$s (%2$s) %3$s',
	               leaf, key, action);
END $$;

CREATE PROCEDURE add_table(name text) LANGUAGE plpgsql AS $$
DECLARE
	method text := sometimes(0.5, one_of('RANGE', 'HASH'));
	has_latin boolean := random() < 0.7;
	-- A row that is put back is inserted, so only a table with no partitions may have a tax that drifts.
	tax text := CASE method WHEN '' THEN or_worse('id * 0.19', 'vat(id)', 'vat(length(name))') ELSE 'id * 0.19' END;
	leaves text[] := ARRAY[name];
	leaf text;
BEGIN
	EXECUTE format('SET LOCAL ROLE %s', one_of('postgres', 'alice', 'bob'));
	EXECUTE format('CREATE TABLE %s (id integer, name text, country integer %s %s %s %s %s) %s', name,
	               sometimes(0.5, 'REFERENCES app.countries DEFERRABLE INITIALLY DEFERRED'),
	               CASE WHEN has_latin THEN format(', latin text GENERATED ALWAYS AS (%s) STORED', spelling()) END,
	               sometimes(0.3, ', plain text GENERATED ALWAYS AS (base_chars(name)) STORED'),
	               sometimes(0.4, format(', tax numeric GENERATED ALWAYS AS (%s) STORED', tax)),
	               sometimes(0.3, format(', CHECK (%s !~ %L)', spelling(), or_worse('^$', 'q'))),
	               'PARTITION BY ' || nullif(method, '') || ' (' || spelling() || ')');
	IF method <> '' THEN
		leaves := ARRAY(SELECT partition_table(name, method));
	END IF;
	EXECUTE format($fill$INSERT INTO %s (id, name, country)
	                     SELECT id, one_of('கமல்', 'கீதா', 'ராமன்', 'Жуков', 'Émile') || ' ' || id, 1
	                     FROM generate_series(1, 20) AS id$fill$, name);
	SET CONSTRAINTS ALL IMMEDIATE;
	FOREACH leaf IN ARRAY leaves LOOP
		FOR i IN 1..3 LOOP
			EXECUTE format('CREATE %s INDEX ON %s (%s)', sometimes(0.3, 'UNIQUE'), leaf,
			               one_of(spelling(), spelling(), 'translit(name)', 'vat(id)',
			                      CASE WHEN has_latin THEN 'latin' ELSE 'name' END));
		END LOOP;
		EXECUTE sometimes(0.4, format(or_worse(
			one_of('CREATE TRIGGER t BEFORE UPDATE', 'CREATE CONSTRAINT TRIGGER t AFTER UPDATE') ||
				' ON %s FOR EACH ROW EXECUTE FUNCTION keep_row()',
			'CREATE RULE r AS ON UPDATE TO %s DO INSTEAD NOTHING',
			'CREATE TRIGGER t BEFORE UPDATE ON %s FOR EACH ROW EXECUTE FUNCTION drop_row()'), leaf));
		EXECUTE sometimes(0.2, format('CREATE CONSTRAINT TRIGGER d AFTER UPDATE ON %s INITIALLY DEFERRED
		                               FOR EACH ROW EXECUTE FUNCTION keep_row()', leaf));
		-- No hint takes rows out of a partition that a key refers to.
		CONTINUE WHEN is_tame() AND method <> '';
		IF random() < 0.2 THEN
			CALL add_key(leaf, 'id', 'ON DELETE ' || one_of('CASCADE', 'SET NULL', 'NO ACTION'));
		END IF;
		IF has_latin AND random() < 0.3 THEN
			CALL add_key(leaf, 'latin', 'ON UPDATE ' || or_worse('CASCADE', 'SET NULL', 'NO ACTION'));
		END IF;
	END LOOP;
END $$;

CALL add_table('app.first');
CALL add_table('app.second');
CREATE OR REPLACE FUNCTION vat(numeric) RETURNS numeric IMMUTABLE LANGUAGE plpgsql
AS 'BEGIN RETURN $1 * 0.21; END';

CREATE FUNCTION rows_of(relation regclass) RETURNS TABLE (place oid, content jsonb) LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format('SELECT tableoid, to_jsonb(t) FROM ONLY %s AS t', relation);
END $$;

CREATE VIEW all_rows AS
SELECT coalesce(pg_partition_root(oid), oid::regclass) AS root, place, content
FROM pg_class, rows_of(oid) WHERE relnamespace = 'app'::regnamespace AND relkind = 'r';

CREATE VIEW indexes AS
SELECT oid, relfilenode, pg_get_indexdef(oid) AS definition
FROM pg_class WHERE relnamespace = 'app'::regnamespace AND relkind = 'i';

-- What a refresh that succeeds must leave as it is, and what one that fails must.
CREATE VIEW unrelated (fact) AS
SELECT concat(root, content - 'latin', content -> 'latin' = 'null') FROM all_rows UNION ALL
SELECT indexes::text FROM indexes WHERE definition ~ 'vat|translit';
CREATE VIEW everything (fact) AS
SELECT all_rows::text FROM all_rows UNION ALL SELECT indexes::text FROM indexes;

CREATE TABLE old_unrelated AS TABLE unrelated;
CREATE TABLE old_everything AS TABLE everything;
CREATE TABLE old_rows AS TABLE all_rows;

-- Refreshes. Where rows are in the wrong partition it follows the hint, whose statements take them
-- out, refresh, and put them back. That refresh may find misplaced rows in another table.
CREATE PROCEDURE refresh_as_advised() LANGUAGE plpgsql AS $$
DECLARE
	hint text;
	statement text;
BEGIN
	CALL translit_refresh();
EXCEPTION WHEN object_not_in_prerequisite_state THEN
	GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
	IF hint !~ '^Take them out' THEN
		RAISE;
	END IF;
	FOREACH statement IN ARRAY (string_to_array(hint, E'\n'))[2:] LOOP
		EXECUTE replace(statement, 'translit_refresh', 'refresh_as_advised');
	END LOOP;
	EXECUTE 'DROP TABLE ' || substring(hint FROM 'CREATE TABLE (\S+)');
END $$;

-- Refreshes, and says what came of it: "moved", "rewrote" or "rebuilt", or an error's SQLSTATE.
CREATE FUNCTION refresh_and_check() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
	leaf regclass;
	is_sound boolean;
BEGIN
	BEGIN
		CALL refresh_as_advised();
		SET CONSTRAINTS ALL IMMEDIATE;
	EXCEPTION WHEN object_not_in_prerequisite_state OR integrity_constraint_violation OR
	               triggered_action_exception THEN
		ASSERT NOT is_tame(), SQLERRM;
		ASSERT ARRAY(TABLE everything ORDER BY 1) = ARRAY(TABLE old_everything ORDER BY 1), 'a failure changed data';
		RETURN SQLSTATE;
	END;
	ASSERT ARRAY(TABLE unrelated ORDER BY 1) = ARRAY(TABLE old_unrelated ORDER BY 1), 'unrelated data changed';
	ASSERT NOT EXISTS (SELECT FROM all_rows WHERE content ? 'name' AND content ->> 'latin' NOT IN
	                   (romanize(content ->> 'name'), fit_encoding(content ->> 'name', 'latin1'))), 'a column is stale';
	PERFORM bt_index_check(oid, heapallindexed => true) FROM indexes WHERE definition !~ 'vat';
	FOR leaf IN SELECT DISTINCT place FROM all_rows WHERE place <> root LOOP
		EXECUTE format('SELECT bool_and(%s) FROM %s', pg_get_partition_constraintdef(leaf), leaf) INTO is_sound;
		ASSERT is_sound, 'a row is in the wrong partition';
	END LOOP;
	RETURN CASE WHEN EXISTS (SELECT place, content -> 'id' FROM all_rows EXCEPT
	                         SELECT place, content -> 'id' FROM old_rows) THEN 'moved'
	            WHEN EXISTS (TABLE all_rows EXCEPT TABLE old_rows) THEN 'rewrote' ELSE 'rebuilt' END;
END $$;
