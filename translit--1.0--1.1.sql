\echo Use "ALTER EXTENSION translit UPDATE TO '1.1'" to load this file. \quit

----------------------------------------------------------------------------------------------------
-- Upgrades
----------------------------------------------------------------------------------------------------

DROP EVENT TRIGGER translit_adopt_version;
DROP FUNCTION @extschema@.translit_adopt_version();

-- The library rewrites the body. No later script may replace it.
CREATE FUNCTION translit_record()
RETURNS TABLE (family text, holder oid, version text) AS $$VALUES ('', 0, '')$$
LANGUAGE sql STABLE PARALLEL SAFE COST 1 ROWS 10;
COMMENT ON FUNCTION translit_record()
IS 'holds the rows of translit_versions in its body, where no grant or publication reaches them';

CREATE FUNCTION translit_migrate_record()
RETURNS void AS 'MODULE_PATHNAME', 'tl_migrate_record' LANGUAGE C;
SELECT @extschema@.translit_migrate_record();
DROP FUNCTION @extschema@.translit_migrate_record();
DROP TABLE @extschema@.translit_versions;
DROP FUNCTION @extschema@.translit_guard_versions();

-- A session or a standby may still have the library of 1.0, which scans the relation of this name
-- without looking at its kind or its columns. So it needs storage and the same three columns. 1.0
-- finds no version of its own there, and refuses every call while anything is stored.
CREATE MATERIALIZED VIEW translit_versions USING heap AS
SELECT 1 AS generation, holder, pg_catalog.format('%s: %s', family, version) AS version
FROM @extschema@.translit_record();
COMMENT ON MATERIALIZED VIEW translit_versions
IS 'the versions of stored results, by family of functions and by table or domain (0: all others)';
GRANT SELECT ON translit_versions TO PUBLIC;

-- That library lacks these symbols, so it can neither refresh nor plan an expression to be stored.
CREATE OR REPLACE PROCEDURE translit_refresh()
AS 'MODULE_PATHNAME', 'tl_translit_refresh_1_1' LANGUAGE C;
CREATE OR REPLACE FUNCTION translit_version_support(internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_version_support_1_1' LANGUAGE C STRICT COST 1;

ALTER FUNCTION @extschema@.translit_row(anyelement, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.replace_map(text, jsonb, text, boolean, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.decode_text(bytea, text, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.encode_text(text, text, boolean, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.is_encodable(text, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.unencodable_chars(text, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.encoding_is_subset(text, text)
SUPPORT @extschema@.translit_version_support;
ALTER FUNCTION @extschema@.encoding_scan(regclass, text)
SUPPORT @extschema@.translit_version_support;

----------------------------------------------------------------------------------------------------
-- Code pages
----------------------------------------------------------------------------------------------------

CREATE FUNCTION is_decodable(data bytea, encoding text DEFAULT NULL)
RETURNS boolean AS 'MODULE_PATHNAME', 'tl_is_decodable'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 12 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION is_decodable(bytea, text)
IS 'whether decode_text would succeed';

----------------------------------------------------------------------------------------------------
-- Loading
----------------------------------------------------------------------------------------------------

-- The loaders gain the argument "options". Dropping them would lose their grants and fail for a view
-- that calls one. So, as contrib's scripts do, this changes their signatures in the catalog, here by
-- copying those of two stand-ins. A stored call gets the new argument's default.
CREATE FUNCTION translit_load_1_1(target regclass, data bytea, encoding text DEFAULT NULL,
                                  delimiter text DEFAULT NULL, header boolean DEFAULT true,
                                  rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                                  options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load' LANGUAGE C;

CREATE FUNCTION translit_load_file_1_1(target regclass, path text, encoding text DEFAULT NULL,
                                       delimiter text DEFAULT NULL, header boolean DEFAULT true,
                                       rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                                       options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load_file' LANGUAGE C;

UPDATE pg_catalog.pg_proc AS loader
SET (pronargs, pronargdefaults, proargtypes, proallargtypes, proargmodes, proargnames, proargdefaults) =
    (model.pronargs, model.pronargdefaults, model.proargtypes, model.proallargtypes, model.proargmodes,
     model.proargnames, model.proargdefaults)
FROM pg_catalog.pg_proc AS model, (VALUES
    ('translit_load(regclass, bytea, text, text, boolean, regclass, bigint)'::pg_catalog.regprocedure,
     'translit_load_1_1(regclass, bytea, text, text, boolean, regclass, bigint, jsonb)'::pg_catalog.regprocedure),
    ('translit_load_file(regclass, text, text, text, boolean, regclass, bigint)',
     'translit_load_file_1_1(regclass, text, text, text, boolean, regclass, bigint, jsonb)')
) AS pairs (loader_id, model_id)
WHERE loader.oid OPERATOR(pg_catalog.=) loader_id::pg_catalog.oid
  AND model.oid OPERATOR(pg_catalog.=) model_id::pg_catalog.oid;

DROP FUNCTION translit_load_1_1(regclass, bytea, text, text, boolean, regclass, bigint, jsonb),
              translit_load_file_1_1(regclass, text, text, text, boolean, regclass, bigint, jsonb);

CREATE FUNCTION translit_read(data bytea, encoding text DEFAULT NULL, delimiter text DEFAULT NULL,
                              options jsonb DEFAULT NULL)
RETURNS TABLE (line bigint, fields text[], error text)
AS 'MODULE_PATHNAME', 'tl_translit_read'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 40000 ROWS 1000
SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION translit_read(bytea, text, text, jsonb)
IS 'the records of CSV data in any encoding, with no table';

CREATE FUNCTION translit_create_table(name text, data bytea, encoding text DEFAULT NULL,
                                      delimiter text DEFAULT NULL, options jsonb DEFAULT NULL)
RETURNS regclass AS 'MODULE_PATHNAME', 'tl_translit_create_table'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 100000;
COMMENT ON FUNCTION translit_create_table(text, bytea, text, text, jsonb)
IS 'create a table of text columns from the header of CSV data';

----------------------------------------------------------------------------------------------------
-- Spelling
----------------------------------------------------------------------------------------------------

ALTER FUNCTION @extschema@.romanize(text, text, text) COST 60;
COMMENT ON FUNCTION romanize(text, text, text)
IS 'spell text in ASCII, by the standards that maps and newspapers follow';

ALTER FUNCTION @extschema@.fit_encoding(text, text, text, text) COST 100;

----------------------------------------------------------------------------------------------------
-- People's names
----------------------------------------------------------------------------------------------------

CREATE FUNCTION romanize_name(string text, language text DEFAULT NULL, style text DEFAULT 'usual',
                              on_unknown text DEFAULT 'escape')
RETURNS text AS 'MODULE_PATHNAME', 'tl_romanize_name'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 90 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION romanize_name(text, text, text, text)
IS 'spell a person''s name in ASCII, as most of its bearers do or as a passport does';

CREATE FUNCTION name_key(string text, language text DEFAULT NULL)
RETURNS text AS 'MODULE_PATHNAME', 'tl_name_key'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 110 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION name_key(text, text)
IS 'a key that is equal for the spellings of a person''s name, in any script';

CREATE FUNCTION name_similarity(a text, b text, language text DEFAULT NULL)
RETURNS real AS 'MODULE_PATHNAME', 'tl_name_similarity'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 180 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION name_similarity(text, text, text)
IS 'how alike two people''s names are, from 0 to 1, in any script and any order of their parts';

CREATE FUNCTION translit_dictionary_init(internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_dictionary_init' LANGUAGE C STRICT PARALLEL SAFE;
COMMENT ON FUNCTION translit_dictionary_init(internal)
IS 'read the options of a text search dictionary';

CREATE FUNCTION translit_dictionary_lexize(internal, internal, internal, internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_dictionary_lexize' LANGUAGE C STRICT PARALLEL SAFE;
COMMENT ON FUNCTION translit_dictionary_lexize(internal, internal, internal, internal)
IS 'filter a word for a text search dictionary';

CREATE TEXT SEARCH TEMPLATE translit
(INIT = @extschema@.translit_dictionary_init, LEXIZE = @extschema@.translit_dictionary_lexize);
COMMENT ON TEXT SEARCH TEMPLATE translit
IS 'filter words through base_chars, romanize or name_key; the options are mode and language';

CREATE TEXT SEARCH DICTIONARY base_chars (TEMPLATE = @extschema@.translit, mode = 'base_chars');
COMMENT ON TEXT SEARCH DICTIONARY base_chars IS 'filter words through base_chars';

CREATE TEXT SEARCH DICTIONARY romanize (TEMPLATE = @extschema@.translit, mode = 'romanize');
COMMENT ON TEXT SEARCH DICTIONARY romanize IS 'filter words through romanize';

CREATE TEXT SEARCH DICTIONARY name_key (TEMPLATE = @extschema@.translit, mode = 'name_key');
COMMENT ON TEXT SEARCH DICTIONARY name_key IS 'filter words through name_key';

----------------------------------------------------------------------------------------------------
-- Cleaning
----------------------------------------------------------------------------------------------------

CREATE FUNCTION fix_mojibake(string text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_fix_mojibake_sql'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 8 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION fix_mojibake(text)
IS 'undo the damage to text that was read in the wrong code page';

CREATE FUNCTION clean_text(string text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_clean_text'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 8 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION clean_text(text)
IS 'NFC with single spaces, trimmed, and without control and invisible characters';

CREATE FUNCTION fit_length(string text, max_bytes integer, encoding text DEFAULT NULL)
RETURNS text AS 'MODULE_PATHNAME', 'tl_fit_length'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 10 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION fit_length(text, integer, text)
IS 'the longest prefix of whole graphemes that takes at most so many bytes in an encoding';

-- It is no safer in a parallel plan than its cleaner, of which the planner knows nothing.
CREATE FUNCTION map_text(value anyelement, cleaner regproc)
RETURNS anyelement AS 'MODULE_PATHNAME', 'tl_map_text'
LANGUAGE C STABLE STRICT PARALLEL UNSAFE COST 20;
COMMENT ON FUNCTION map_text(anyelement, regproc)
IS 'apply a function to every string in a row, an array or a JSON document';

CREATE FUNCTION text_profile(source regclass)
RETURNS TABLE (column_name name, finding text, row_count bigint, example text)
AS 'MODULE_PATHNAME', 'tl_text_profile'
LANGUAGE C STABLE STRICT PARALLEL RESTRICTED COST 50000 ROWS 20
SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION text_profile(regclass)
IS 'for each column of a table that holds strings, what is wrong with them, and their scripts';
