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

CREATE VIEW translit_versions AS SELECT family, holder, version FROM @extschema@.translit_record();
COMMENT ON VIEW translit_versions
IS 'the versions of stored results, by family of functions and by table or domain (0: all others)';
GRANT SELECT ON translit_versions TO PUBLIC;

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
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 12;
COMMENT ON FUNCTION is_decodable(bytea, text)
IS 'whether decode_text would succeed';

----------------------------------------------------------------------------------------------------
-- Lookups
----------------------------------------------------------------------------------------------------

----------------------------------------------------------------------------------------------------
-- Loading
----------------------------------------------------------------------------------------------------

----------------------------------------------------------------------------------------------------
-- Spelling
----------------------------------------------------------------------------------------------------

----------------------------------------------------------------------------------------------------
-- People's names
----------------------------------------------------------------------------------------------------

----------------------------------------------------------------------------------------------------
-- Cleaning
----------------------------------------------------------------------------------------------------
