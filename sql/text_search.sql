-- The text search template and its dictionaries.
\pset format unaligned
\pset null NULL
CREATE SCHEMA search;
SET search_path = search, public;

-- As with unaccent, a word that does not change is not recognized.
SELECT word, ts_lexize('base_chars', word) AS base_chars, ts_lexize('romanize', word) AS romanize
FROM unnest(ARRAY['plain', 'Hôtel', 'Straße', 'ﬁn', 'Ёлка', 'Ελένη', 'Jean-François', '']) AS word;
SELECT ts_lexize('name_key', 'Юлия') = ARRAY[name_key('Julia')] AS is_key;

-- The dictionary base_chars also folds letters that people type for each other. The function does not.
SELECT word, ts_lexize('base_chars', word), base_chars(word)
FROM unnest(ARRAY['νίκος', 'أحمد', 'إيمان', 'آمنة', 'ٱلله', 'علی', 'مصطفى', 'کریم']) AS word;
CREATE TEXT SEARCH CONFIGURATION folded (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION folded ALTER MAPPING FOR word WITH base_chars, simple;
SELECT to_tsvector('folded', 'νίκος أحمد کریمی') @@ plainto_tsquery('folded', 'νικοσ احمد كريمي') AS found;

-- Nor does a final sigma come back where the next dictionary lowers as ICU does.
SELECT translit((ts_lexize('base_chars', 'ΣΤΈΛΙΟΣ'))[1], 'Lower') AS lower;

-- No space, no escape and no new punctuation. Numbers stay apart, and nothing becomes empty.
SELECT word, ts_lexize('base_chars', word) AS base_chars, ts_lexize('romanize', word) AS romanize
FROM unnest(ARRAY['北京', '西安', '테헤란로', 'Иван Петров', E'a\tb\u2028c', '1½', 'Ж𓀀ук', '𓀀', 'ь',
                  E'\u0301']) AS word;
SELECT count(*) AS bad_lexemes
FROM generate_series(1, 70000, 7) AS code, unnest('{base_chars,romanize,name_key}'::regdictionary[]) AS dictionary,
     unnest(ts_lexize(dictionary, 'é' || chr(code) || 'é')) AS lexeme
WHERE code NOT BETWEEN 55296 AND 57343 AND lexeme ~ '[ \t\n]|U\+';

CREATE TEXT SEARCH CONFIGURATION plain (COPY = french);
ALTER TEXT SEARCH CONFIGURATION plain ALTER MAPPING FOR word, hword, hword_part WITH base_chars, french_stem;
SELECT to_tsvector('plain', 'Hôtels de la Mer'),
       ts_headline('plain', 'Hôtel de la Mer', to_tsquery('plain', 'Hotels'));

CREATE TEXT SEARCH CONFIGURATION latin (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION latin ALTER MAPPING FOR word WITH romanize, simple;
SELECT to_tsvector('latin', 'Из Москвы в 北京 by train'),
       ts_headline('latin', 'Из Москвы в 北京 by train', phraseto_tsquery('latin', 'v Beijing'));

CREATE TEXT SEARCH CONFIGURATION people (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION people ALTER MAPPING FOR word, asciiword WITH name_key, simple;
CREATE TABLE letters (body text, words tsvector GENERATED ALWAYS AS (to_tsvector('people', body)) STORED);
CREATE INDEX ON letters USING gin (words);
INSERT INTO letters VALUES ('Пишет Юлия Петрова'), ('From Iuliia Petrova'), ('From Julia Peters');
SET enable_seqscan = off;
SELECT ts_headline('people', body, query)
FROM letters, plainto_tsquery('people', 'Petrova, Julia') AS query WHERE words @@ query ORDER BY 1;

-- A word whose spelling would be too long for a lexeme stays as it is.
SELECT length(word) AS letters, length(lexeme) AS in_lexeme
FROM unnest(ARRAY[repeat('щ', 511), repeat('щ', 512)]) AS word, unnest(to_tsvector('latin', word));

-- Options
CREATE TEXT SEARCH DICTIONARY german (TEMPLATE = translit, mode = romanize, language = de);
CREATE TEXT SEARCH DICTIONARY ukrainian (TEMPLATE = translit, LANGUAGE = 'uk-UA', MODE = 'Name_Key');
SELECT ts_lexize('search.german', 'Müller'), ts_lexize('ukrainian', 'Ольга') = ARRAY[name_key('Olha')] AS is_key;
ALTER TEXT SEARCH DICTIONARY search.german (language);
SELECT ts_lexize('search.german', 'Müller');

CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit);
CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit, mode = translit);
CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit, mode = romanize, mode = name_key);
CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit, mode = romanize, rules = unaccent);
CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit, mode = romanize, language = 'not a language');
CREATE TEXT SEARCH DICTIONARY bad (TEMPLATE = translit, mode = base_chars, language = de);

-- The upgrade guard sees what uses a dictionary, through its configuration.
CREATE INDEX by_spelling ON letters USING gin (to_tsvector('latin', body));
SELECT * FROM translit_dependents() ORDER BY 1, 2;

SET client_min_messages = warning;
DROP SCHEMA search CASCADE;
