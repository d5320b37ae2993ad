#!/usr/bin/env bash
# An owner who is no superuser installs in a schema of its own, dumps and restores. A schema of
# traps stands before pg_catalog on the search path.
source tools/lib/test.sh

sql -c 'CREATE ROLE dump_owner LOGIN CREATEDB'
export PGUSER=dump_owner
createdb dump_source
createdb dump_target

export PGDATABASE=dump_source PGOPTIONS='-c search_path=traps,pg_catalog'
sql <<'SQL'
CREATE SCHEMA traps;
CREATE FUNCTION traps.trap() RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END';
SELECT format('CREATE FUNCTION traps.trap(%1$s, %1$s) RETURNS boolean RETURN traps.trap();
               CREATE OPERATOR traps.= (LEFTARG = %1$s, RIGHTARG = %1$s, FUNCTION = traps.trap)', type)
FROM unnest('{text, oid, tid}'::text[]) AS type \gexec
CREATE FUNCTION traps.translit_version() RETURNS text RETURN traps.trap()::text;
CREATE FUNCTION traps.translit_renew_record() RETURNS boolean RETURN traps.trap();

CREATE SCHEMA "Text Tools";
CREATE EXTENSION translit SCHEMA "Text Tools";
CREATE SCHEMA app;
CREATE TABLE app.codes (key text PRIMARY KEY, code text);
CREATE TABLE app.people (
	name text CHECK ("Text Tools".is_encodable("Text Tools".romanize(name), 'ascii')),
	latin text GENERATED ALWAYS AS ("Text Tools".translit(name)) STORED,
	country text);
CREATE UNIQUE INDEX ON app.people ("Text Tools".base_chars(name));
CREATE TEXT SEARCH DICTIONARY app.keys (TEMPLATE = "Text Tools".translit, mode = name_key, language = ru);
CREATE TEXT SEARCH CONFIGURATION app.names (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION app.names ALTER MAPPING FOR word WITH "Text Tools".base_chars, app.keys, simple;
CREATE INDEX ON app.people USING gin (to_tsvector('app.names', name));
CREATE TABLE app.rejects (LIKE "Text Tools".translit_reject);
CREATE VIEW app.report AS
SELECT latin, "Text Tools".replace_list(country, 'app.codes') AS code,
       "Text Tools".replace_map("Text Tools".null_default(country, '?'), '{"?": "none"}') AS country,
       ("Text Tools".translit_row(people, 'Upper')).name
FROM app.people;
CREATE MATERIALIZED VIEW app.summary AS SELECT "Text Tools".romanize(name) FROM app.people;

INSERT INTO app.codes VALUES ('Russia', 'RU');
SELECT FROM "Text Tools".translit_load('app.people',
	convert_to(E'name,country\nЖуков,Russia\nZoë,\nZoe,twice\n', 'UTF8'), rejects => 'app.rejects');
REFRESH MATERIALIZED VIEW app.summary;
SELECT FROM "Text Tools".encoding_scan('app.people', 'latin1');
SQL

contents() {
	sql -c 'TABLE app.report ORDER BY 1' -c 'TABLE app.summary ORDER BY 1' \
		-c 'SELECT line FROM app.rejects' -c 'SELECT kind FROM "Text Tools".translit_dependents()' | xargs
}
wanted='Zoë||none|ZOË Žukov|RU|Russia|ЖУКОВ Zhukov Zoe 4 index index generated column constraint'
expect 'the source' "$wanted" "$(contents)"

# The dump of a database that awaits a refresh restores into one that does not.
pretend_upgrade
expect_error translit_refresh contents
pg_dump -Fc -f "$SCRATCH/dump"
pg_restore -d dump_target --exit-on-error "$SCRATCH/dump"
expect 'the restored copy' "$wanted" "$(PGDATABASE=dump_target contents)"

# The refresh's own statements avoid the traps too.
sql <<'SQL'
CREATE FUNCTION app.spell(text) RETURNS text IMMUTABLE RETURN lower($1);
CREATE TABLE app.changed (name text, spelled text GENERATED ALWAYS AS (app.spell(name)) STORED);
INSERT INTO app.changed VALUES ('Zoë');
CREATE OR REPLACE FUNCTION app.spell(text) RETURNS text IMMUTABLE RETURN "Text Tools".base_chars($1);
ALTER SCHEMA "Text Tools" RENAME TO tools;
CALL tools.translit_refresh();
ALTER SCHEMA tools RENAME TO "Text Tools";
SQL
expect 'a regenerated column' Zoe "$(sql -c 'SELECT spelled FROM app.changed')"
sql -c 'DROP TABLE app.changed'
expect 'the refreshed source' "$wanted" "$(contents)"

sql -c 'SET client_min_messages = warning' -c 'DROP EXTENSION translit CASCADE' -c 'CREATE TABLE app.t ()'
