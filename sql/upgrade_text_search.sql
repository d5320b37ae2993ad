-- The guard sees what reaches our dictionaries through a text search configuration.
\set VERBOSITY terse
SET client_min_messages = warning;
CREATE SCHEMA upgrade_text_search;
SET search_path = upgrade_text_search, public;
\getenv top PG_ABS_SRCDIR
\set ECHO none
\i :top/test/pretend_upgrade.sql
\set ECHO all

CREATE TEXT SEARCH DICTIONARY by_language (TEMPLATE = translit, LANGUAGE = ru, MODE = 'Romanize');
CREATE TEXT SEARCH CONFIGURATION plain (COPY = simple);
CREATE TEXT SEARCH CONFIGURATION latin (COPY = simple);
CREATE TEXT SEARCH CONFIGURATION sounds (COPY = simple);
CREATE TEXT SEARCH CONFIGURATION unrelated (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION plain ALTER MAPPING FOR word WITH base_chars, simple;
ALTER TEXT SEARCH CONFIGURATION latin ALTER MAPPING FOR word WITH by_language, simple;
ALTER TEXT SEARCH CONFIGURATION sounds ALTER MAPPING FOR word WITH name_key, simple;
CREATE TEXT SEARCH CONFIGURATION copied (COPY = plain);

CREATE FUNCTION words_of(text) RETURNS tsvector IMMUTABLE LANGUAGE plpgsql
AS $$BEGIN RETURN to_tsvector('upgrade_text_search.sounds', $1); END$$;
CREATE FUNCTION field_of(text) RETURNS text IMMUTABLE LANGUAGE plpgsql
AS $$BEGIN RETURN jsonb_build_object('latin', $1) ->> 'latin'; END$$;

CREATE TABLE people (name text, words tsvector GENERATED ALWAYS AS (to_tsvector('latin', name)) STORED);
CREATE INDEX by_words ON people USING gin (words);
CREATE INDEX by_copy ON people USING gin (to_tsvector('copied', name));
CREATE INDEX by_lexize ON people (ts_lexize('base_chars', name));
CREATE INDEX by_function ON people USING gist (words_of(name));
CREATE INDEX by_unrelated ON people USING gin (to_tsvector('unrelated', name));
CREATE INDEX by_field ON people (field_of(name));
INSERT INTO people VALUES ('Сергій');
SELECT * FROM translit_dependents();

-- Each dictionary is refused for the family of its mode alone. The mode base_chars has its own.
CREATE FUNCTION refusal(configuration regconfig) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	PERFORM to_tsquery(configuration, 'Сергій');
	RETURN NULL;
EXCEPTION WHEN object_not_in_prerequisite_state THEN
	RETURN SQLERRM;
END $$;
CREATE VIEW refusals AS
SELECT name, refusal FROM unnest('{plain, latin, sounds, unrelated}'::regconfig[]) AS name, refusal(name)
WHERE refusal IS NOT NULL;

CALL pg_temp.pretend_upgrade('base_chars');
TABLE refusals;
CALL pg_temp.pretend_upgrade('text search');
TABLE refusals;
VACUUM ANALYZE people;
CALL translit_refresh();
CALL pg_temp.pretend_upgrade('names');
TABLE refusals;
CALL translit_refresh();

-- Another language stands in for a new spelling.
ALTER TEXT SEARCH DICTIONARY by_language (LANGUAGE = uk);
CALL pg_temp.pretend_upgrade('romanize');
TABLE refusals;
CALL translit_refresh();
SET enable_seqscan = off;
SELECT * FROM people WHERE words @@ to_tsquery('latin', 'Сергій');
RESET enable_seqscan;

DROP SCHEMA upgrade_text_search CASCADE;
CALL translit_refresh();
