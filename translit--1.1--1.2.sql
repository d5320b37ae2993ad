\echo Use "ALTER EXTENSION translit UPDATE TO '1.2'" to load this file. \quit

----------------------------------------------------------------------------------------------------
-- Changed defaults
----------------------------------------------------------------------------------------------------

-- A NULL header leaves the choice to the options, and otherwise still means that there is one.
CREATE OR REPLACE FUNCTION translit_load(target regclass, data bytea, encoding text DEFAULT NULL,
                                         delimiter text DEFAULT NULL, header boolean DEFAULT NULL,
                                         rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                                         options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 65000 ROWS 1;

CREATE OR REPLACE FUNCTION translit_load_file(target regclass, path text, encoding text DEFAULT NULL,
                                              delimiter text DEFAULT NULL, header boolean DEFAULT NULL,
                                              rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                                              options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load_file'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 65000 ROWS 1;

----------------------------------------------------------------------------------------------------
-- New functions
----------------------------------------------------------------------------------------------------

CREATE FUNCTION translit_format(target regclass, data bytea, options jsonb DEFAULT NULL)
RETURNS jsonb AS 'MODULE_PATHNAME', 'tl_translit_format'
LANGUAGE C STABLE PARALLEL RESTRICTED COST 38000;
COMMENT ON FUNCTION translit_format(regclass, bytea, jsonb)
IS 'the options that a load of the data into a table would work out';

CREATE FUNCTION translit_rows(shape anyelement, data bytea, options jsonb DEFAULT NULL)
RETURNS SETOF anyelement AS 'MODULE_PATHNAME', 'tl_translit_rows'
LANGUAGE C STABLE PARALLEL RESTRICTED COST 47000 ROWS 1000;
COMMENT ON FUNCTION translit_rows(anyelement, bytea, jsonb)
IS 'the rows of a file, in the row type of the first argument';

CREATE FUNCTION translit_write(query text, options jsonb DEFAULT NULL)
RETURNS bytea AS 'MODULE_PATHNAME', 'tl_translit_write'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 34000;
COMMENT ON FUNCTION translit_write(text, jsonb)
IS 'the result of a query as a CSV or fixed-width file, in any encoding';

CREATE FUNCTION name_keys(string text, language text DEFAULT NULL)
RETURNS text[] AS 'MODULE_PATHNAME', 'tl_name_keys'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 250 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION name_keys(text, text)
IS 'keys of which two names that may be one person''s share at least one';

CREATE FUNCTION fix_mojibake(string text, read_as text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_fix_mojibake_read_as'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 5 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION fix_mojibake(text, text)
IS 'undo all the damage to UTF-8 that was read in the named code page';

ALTER FUNCTION @extschema@.name_similarity(text, text, text) COST 300;

-- The bare name 'fix_mojibake' is now ambiguous, so stored objects that hold it get the signature.
CREATE FUNCTION translit_spell_out(regprocedure)
RETURNS void AS 'MODULE_PATHNAME', 'tl_spell_out_signature' LANGUAGE C STRICT;
SELECT @extschema@.translit_spell_out('@extschema@.fix_mojibake(pg_catalog.text)'::pg_catalog.regprocedure);
DROP FUNCTION @extschema@.translit_spell_out(regprocedure);

-- A new function can take over the calls of a user's function, or make them ambiguous, if the two
-- have one name and accept the same number of arguments. Other types are no help, since a literal
-- has none. The new ones are all that this command has added, which from 1.0 includes those of 1.1.
DO $$
DECLARE
    search_path pg_catalog.text := pg_catalog.current_setting('search_path');
    clash pg_catalog.record;
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);

    WITH members AS (
        SELECT pg_proc.*, pg_depend.xmin AS added_by
        FROM pg_proc
        JOIN pg_depend ON (classid, objid, deptype) = (pg_proc.tableoid, pg_proc.oid, 'e')
        JOIN pg_extension ON (refobjid, extname) = (pg_extension.oid, 'translit'))
    SELECT theirs.oid::regprocedure AS theirs, ours.oid::regprocedure AS ours INTO clash
    FROM members AS ours
    JOIN pg_proc AS theirs USING (pronamespace, proname),
    LATERAL (SELECT greatest(ours.pronargs - ours.pronargdefaults,
                             theirs.pronargs - theirs.pronargdefaults) AS length) AS call
    WHERE ours.added_by = (SELECT added_by FROM members WHERE proname = 'name_keys')
      AND theirs.oid NOT IN (SELECT oid FROM members)
      AND call.length <= ours.pronargs
      AND (call.length <= theirs.pronargs OR theirs.provariadic <> 0);
    IF FOUND THEN
        RAISE duplicate_function USING
            MESSAGE = format('function %s clashes with the new function %s of translit',
                             clash.theirs, clash.ours),
            DETAIL = 'Its calls would go to the new function, or be ambiguous.',
            HINT = 'Rename it or move it to another schema, and update again.';
    END IF;

    PERFORM set_config('search_path', search_path, true);
END $$;

----------------------------------------------------------------------------------------------------
-- Upgrades
----------------------------------------------------------------------------------------------------

CREATE OR REPLACE PROCEDURE translit_refresh()
AS 'MODULE_PATHNAME', 'tl_translit_refresh' LANGUAGE C;
CREATE OR REPLACE FUNCTION translit_version_support(internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_version_support' LANGUAGE C STRICT COST 1;

COMMENT ON FUNCTION translit_record()
IS 'the versions of stored results, by family of functions and by table or domain (0: all others)';

-- Brings every family that has nothing stale to the running version.
CREATE FUNCTION translit_renew_record()
RETURNS void AS 'MODULE_PATHNAME', 'tl_renew_record_sql' LANGUAGE C;
SELECT @extschema@.translit_renew_record();
DROP FUNCTION @extschema@.translit_renew_record();

-- The materialized view goes, unless something of the user's depends on it. Then it is the user's.
DO $$
BEGIN
    DROP MATERIALIZED VIEW @extschema@.translit_versions;
EXCEPTION WHEN dependent_objects_still_exist THEN
    ALTER EXTENSION translit DROP MATERIALIZED VIEW @extschema@.translit_versions;
    EXECUTE pg_catalog.concat('ALTER MATERIALIZED VIEW @extschema@.translit_versions OWNER TO ',
                              extowner::pg_catalog.regrole)
    FROM pg_catalog.pg_extension WHERE extname OPERATOR(pg_catalog.=) 'translit';
    RAISE WARNING 'materialized view translit_versions is no longer part of extension "translit"'
    USING DETAIL = 'It stays because other objects depend on it, but nothing keeps it up to date.',
          HINT = 'Make them read translit_record(), and drop it.';
END $$;
