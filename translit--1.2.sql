\echo Use "CREATE EXTENSION translit" to load this file. \quit

-- First, because the functions whose results depend on the version name it.
CREATE FUNCTION translit_version_support(internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_version_support'
LANGUAGE C STRICT COST 1;
COMMENT ON FUNCTION translit_version_support(internal)
IS 'planner support that keeps a query from using objects that need a refresh';

----------------------------------------------------------------------------------------------------
-- Transliteration
----------------------------------------------------------------------------------------------------

CREATE FUNCTION translit(string text, id text DEFAULT 'Any-Latin')
RETURNS text AS 'MODULE_PATHNAME', 'tl_translit'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 50 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION translit(text, text)
IS 'transform a string by an ICU transform id';

CREATE FUNCTION translit_rules(string text, rules text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_translit_rules'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION translit_rules(text, text)
IS 'transform a string by rules in ICU''s syntax';

CREATE FUNCTION translit_row(source anyelement, id text DEFAULT 'Any-Latin')
RETURNS anyelement AS 'MODULE_PATHNAME', 'tl_translit_row'
LANGUAGE C STABLE STRICT PARALLEL SAFE COST 60 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION translit_row(anyelement, text)
IS 'transform every text column of a row by an ICU transform id';

CREATE FUNCTION translit_ids()
RETURNS SETOF text AS 'MODULE_PATHNAME', 'tl_translit_ids'
LANGUAGE C STABLE STRICT PARALLEL SAFE COST 40 ROWS 750;
COMMENT ON FUNCTION translit_ids()
IS 'the transforms that an id can name';

CREATE FUNCTION base_chars(string text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_base_chars'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION base_chars(text)
IS 'remove accents, compatibility forms and invisible characters, keeping case and script';

----------------------------------------------------------------------------------------------------
-- Missing values and lookups
----------------------------------------------------------------------------------------------------

CREATE FUNCTION null_default(string text, fallback text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_null_default'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 1;
COMMENT ON FUNCTION null_default(text, text)
IS 'the fallback if the string is NULL or empty';

CREATE FUNCTION null_default(string text, fallback text, markers text[])
RETURNS text AS 'MODULE_PATHNAME', 'tl_null_default_markers'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 3 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION null_default(text, text, text[])
IS 'the fallback if the string is NULL, blank or one of the markers';

CREATE FUNCTION replace_map(string text, map jsonb, match text DEFAULT 'value',
                            ignore_case boolean DEFAULT false, unmatched text DEFAULT 'keep')
RETURNS text AS 'MODULE_PATHNAME', 'tl_replace_map'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 5 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION replace_map(text, jsonb, text, boolean, text)
IS 'replace values, words or substrings by the pairs of a JSON object';

CREATE FUNCTION replace_list_support(internal)
RETURNS internal AS 'MODULE_PATHNAME', 'tl_replace_list_support'
LANGUAGE C STRICT COST 1;
COMMENT ON FUNCTION replace_list_support(internal)
IS 'planner support for replace_list';

CREATE FUNCTION replace_list(string text, lookup regclass, search_column name DEFAULT NULL,
                             replace_column name DEFAULT NULL, match text DEFAULT 'value',
                             ignore_case boolean DEFAULT false, unmatched text DEFAULT 'keep')
RETURNS text AS 'MODULE_PATHNAME', 'tl_replace_list'
LANGUAGE C STABLE PARALLEL RESTRICTED COST 5 SUPPORT @extschema@.replace_list_support;
COMMENT ON FUNCTION replace_list(text, regclass, name, name, text, boolean, text)
IS 'replace values, words or substrings by the rows of a table';

CREATE FUNCTION replace_list_parallel(text, regclass, name, name, text, boolean, text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_replace_list'
LANGUAGE C STABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION replace_list_parallel(text, regclass, name, name, text, boolean, text)
IS 'what the planner makes of replace_list where workers can read the lookup; not for direct use';

----------------------------------------------------------------------------------------------------
-- Code pages
----------------------------------------------------------------------------------------------------

CREATE FUNCTION decode_text(data bytea, encoding text DEFAULT NULL, on_error text DEFAULT 'error')
RETURNS text AS 'MODULE_PATHNAME', 'tl_decode_text'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 13 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION decode_text(bytea, text, text)
IS 'text from bytes in the named encoding, or as their byte order mark says, or in UTF-8';

CREATE FUNCTION is_decodable(data bytea, encoding text DEFAULT NULL)
RETURNS boolean AS 'MODULE_PATHNAME', 'tl_is_decodable'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 12 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION is_decodable(bytea, text)
IS 'whether decode_text would succeed';

CREATE FUNCTION encode_text(string text, encoding text, bom boolean DEFAULT NULL,
                            on_error text DEFAULT 'error')
RETURNS bytea AS 'MODULE_PATHNAME', 'tl_encode_text'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 16 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION encode_text(text, text, boolean, text)
IS 'the bytes of a string in an encoding';

CREATE FUNCTION is_encodable(string text, encoding text)
RETURNS boolean AS 'MODULE_PATHNAME', 'tl_is_encodable'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 3 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION is_encodable(text, text)
IS 'whether a string comes back unchanged from an encoding';

CREATE FUNCTION unencodable_chars(string text, encoding text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_unencodable_chars'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 19 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION unencodable_chars(text, text)
IS 'the characters of a string that do not fit an encoding, each once';

CREATE FUNCTION encoding_is_subset(source text, target text)
RETURNS boolean AS 'MODULE_PATHNAME', 'tl_encoding_is_subset_sql'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 3000000
SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION encoding_is_subset(text, text)
IS 'whether every character of one encoding exists in another';

CREATE FUNCTION encoding_scan(source regclass, encoding text)
RETURNS TABLE (column_name name, rows_checked bigint, rows_lossy bigint, lost_chars text,
               example text, max_bytes integer)
AS 'MODULE_PATHNAME', 'tl_encoding_scan'
LANGUAGE C STABLE STRICT PARALLEL RESTRICTED COST 50000 ROWS 10
SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION encoding_scan(regclass, text)
IS 'for each text column of a table, the values that do not fit an encoding';

----------------------------------------------------------------------------------------------------
-- Files
----------------------------------------------------------------------------------------------------

CREATE TYPE translit_reject AS (line bigint, column_name text, error_code text, message text,
                                record text, raw bytea);
COMMENT ON TYPE translit_reject
IS 'a row that the loader set aside: CREATE TABLE name (LIKE translit_reject)';

CREATE FUNCTION translit_load(target regclass, data bytea, encoding text DEFAULT NULL,
                              delimiter text DEFAULT NULL, header boolean DEFAULT NULL,
                              rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                              options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 65000 ROWS 1;
COMMENT ON FUNCTION translit_load(regclass, bytea, text, text, boolean, regclass, bigint, jsonb)
IS 'load CSV data in any encoding into a table, and set bad rows aside';

CREATE FUNCTION translit_load_file(target regclass, path text, encoding text DEFAULT NULL,
                                   delimiter text DEFAULT NULL, header boolean DEFAULT NULL,
                                   rejects regclass DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                                   options jsonb DEFAULT NULL)
RETURNS TABLE (rows_read bigint, rows_loaded bigint, rows_rejected bigint)
AS 'MODULE_PATHNAME', 'tl_translit_load_file'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 65000 ROWS 1;
COMMENT ON FUNCTION translit_load_file(regclass, text, text, text, boolean, regclass, bigint, jsonb)
IS 'load a CSV file of the server, in any encoding, into a table, and set bad rows aside';

CREATE FUNCTION translit_create_table(name text, data bytea, encoding text DEFAULT NULL,
                                      delimiter text DEFAULT NULL, options jsonb DEFAULT NULL)
RETURNS regclass AS 'MODULE_PATHNAME', 'tl_translit_create_table'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 100000;
COMMENT ON FUNCTION translit_create_table(text, bytea, text, text, jsonb)
IS 'create a table of text columns from the header of CSV data';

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

CREATE FUNCTION translit_read(data bytea, encoding text DEFAULT NULL, delimiter text DEFAULT NULL,
                              options jsonb DEFAULT NULL)
RETURNS TABLE (line bigint, fields text[], error text)
AS 'MODULE_PATHNAME', 'tl_translit_read'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 40000 ROWS 1000
SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION translit_read(bytea, text, text, jsonb)
IS 'the records of CSV data in any encoding, with no table';

CREATE FUNCTION translit_write(query text, options jsonb DEFAULT NULL)
RETURNS bytea AS 'MODULE_PATHNAME', 'tl_translit_write'
LANGUAGE C VOLATILE PARALLEL UNSAFE COST 34000;
COMMENT ON FUNCTION translit_write(text, jsonb)
IS 'the result of a query as a CSV or fixed-width file, in any encoding';

----------------------------------------------------------------------------------------------------
-- Spelling
----------------------------------------------------------------------------------------------------

CREATE FUNCTION romanize(string text, language text DEFAULT NULL, on_unknown text DEFAULT 'escape')
RETURNS text AS 'MODULE_PATHNAME', 'tl_romanize'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 60 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION romanize(text, text, text)
IS 'spell text in ASCII, by the standards that maps and newspapers follow';

CREATE FUNCTION fit_encoding(string text, encoding text, language text DEFAULT NULL,
                             on_unknown text DEFAULT 'escape')
RETURNS text AS 'MODULE_PATHNAME', 'tl_fit_encoding'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 100 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION fit_encoding(text, text, text, text)
IS 'keep the characters that an encoding has, and romanize the rest';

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

CREATE FUNCTION name_keys(string text, language text DEFAULT NULL)
RETURNS text[] AS 'MODULE_PATHNAME', 'tl_name_keys'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 250 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION name_keys(text, text)
IS 'keys of which two names that may be one person''s share at least one';

CREATE FUNCTION name_similarity(a text, b text, language text DEFAULT NULL)
RETURNS real AS 'MODULE_PATHNAME', 'tl_name_similarity'
LANGUAGE C IMMUTABLE PARALLEL SAFE COST 300 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION name_similarity(text, text, text)
IS 'how alike two people''s names are, from 0 to 1, in any script and any order of their parts';

----------------------------------------------------------------------------------------------------
-- Text search
----------------------------------------------------------------------------------------------------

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

CREATE FUNCTION fix_mojibake(string text, read_as text)
RETURNS text AS 'MODULE_PATHNAME', 'tl_fix_mojibake_read_as'
LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 5 SUPPORT @extschema@.translit_version_support;
COMMENT ON FUNCTION fix_mojibake(text, text)
IS 'undo all the damage to UTF-8 that was read in the named code page';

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

----------------------------------------------------------------------------------------------------
-- Upgrades
----------------------------------------------------------------------------------------------------

CREATE FUNCTION translit_version()
RETURNS text AS 'MODULE_PATHNAME', 'tl_translit_version'
LANGUAGE C STABLE PARALLEL SAFE COST 2;
COMMENT ON FUNCTION translit_version()
IS 'all that results depend on: ICU and its data, the rules, and the Japanese dictionary';

CREATE FUNCTION translit_dependents()
RETURNS TABLE (kind text, object text, table_name regclass)
AS 'MODULE_PATHNAME', 'tl_translit_dependents'
LANGUAGE C STABLE PARALLEL SAFE COST 30000 ROWS 10;
COMMENT ON FUNCTION translit_dependents()
IS 'the objects that need translit_refresh() when translit_version() changes';

CREATE PROCEDURE translit_refresh() AS 'MODULE_PATHNAME', 'tl_translit_refresh' LANGUAGE C;
COMMENT ON PROCEDURE translit_refresh()
IS 'rebuild or recheck the caller''s objects that another version has computed';

-- The body is the record, which the library writes. No later script may replace it.
CREATE FUNCTION translit_record()
RETURNS TABLE (family text, holder oid, version text) AS $$VALUES ('', 0, '')$$
LANGUAGE sql STABLE PARALLEL SAFE COST 1 ROWS 10;
COMMENT ON FUNCTION translit_record()
IS 'the versions of stored results, by family of functions and by table or domain (0: all others)';

CREATE FUNCTION translit_renew_record()
RETURNS void AS 'MODULE_PATHNAME', 'tl_renew_record_sql' LANGUAGE C;
SELECT @extschema@.translit_renew_record();
DROP FUNCTION @extschema@.translit_renew_record();
