-- name_key and name_similarity, beside double metaphone and trigrams of romanize's result.
--
-- Accuracy needs `tools/bench --names`. Each function is told the language, and a name counts once
-- for each of its bearers, up to 20.
-- - Recall is the share of pairs of a name and an accepted spelling that have the same key.
-- - A false match is a name with the key of a spelling that is accepted only for other names.
-- - For ranking, names are dealt by hash into groups of 300. A name is found if one of its own
--   spellings scores higher than all the group's others. A tie is a miss.

CREATE EXTENSION fuzzystrmatch;
CREATE EXTENSION pg_trgm;

CREATE TABLE people AS
SELECT *, (row_number() OVER (PARTITION BY language ORDER BY md5(native)) - 1) / 300 AS deal
FROM bench.real_names WHERE kind = 'people' AND language IN ('ru', 'ar', 'he', 'fa', 'ko');

CREATE TABLE pairs AS
SELECT language, deal, native, spellings, spelling, weight FROM people, unnest(spellings) AS spelling;

CREATE TABLE keys AS
SELECT pairs.*, key.*
FROM pairs, LATERAL (VALUES (true, name_key(native, language), name_key(spelling, language)),
                            (false, dmetaphone(romanize(native, language)), dmetaphone(romanize(spelling))))
            AS key (is_ours, of_name, of_spelling);

CREATE TABLE false_matches AS
SELECT language, is_ours, count(*) AS total
FROM (SELECT DISTINCT language, is_ours, native, spellings, of_name FROM keys) AS name
     JOIN keys AS other USING (language, is_ours)
WHERE name.of_name = other.of_spelling AND other.spelling <> ALL (name.spellings)
GROUP BY language, is_ours;

-- The first two full groups of each language.
CREATE TABLE rankings AS
SELECT language, name.weight,
       max(ours) FILTER (WHERE is_own) > max(ours) FILTER (WHERE NOT is_own) AS by_ours,
       max(rival) FILTER (WHERE is_own) > max(rival) FILTER (WHERE NOT is_own) AS by_rival
FROM people AS name JOIN pairs AS other USING (language, deal),
     LATERAL (SELECT other.spelling = ANY (name.spellings),
                     name_similarity(name.native, spelling, language),
                     similarity(romanize(name.native, language), romanize(spelling)) OFFSET 0)
     AS score (is_own, ours, rival)
WHERE (language, deal) IN (SELECT language, deal FROM people WHERE deal < 2 GROUP BY 1, 2 HAVING count(*) = 300)
GROUP BY language, name.native, name.weight;

CREATE TABLE figures AS
SELECT 'recall' AS measure, language, is_ours,
       100.0 * sum(weight) FILTER (WHERE of_name = of_spelling) / sum(weight) AS figure
FROM keys GROUP BY language, is_ours
UNION ALL
SELECT 'false', language, is_ours, 10000.0 * coalesce(total, 0) / count(*) / nullif(count(DISTINCT native) - 1, 0)
FROM keys LEFT JOIN false_matches USING (language, is_ours) GROUP BY language, is_ours, total
UNION ALL
SELECT 'first', language, is_ours, 100.0 * sum(weight * is_first::integer) / sum(weight)
FROM rankings, LATERAL (VALUES (true, by_ours), (false, by_rival)) AS result (is_ours, is_first)
GROUP BY language, is_ours;

CREATE FUNCTION report(wanted text, title text, rival_name text, at_least float8, at_most float8)
RETURNS SETOF text
BEGIN ATOMIC
	SELECT CASE WHEN place = 1 THEN E'\n' || bench.line(title, 'translit', rival_name, NULL, 'target') || E'\n'
	            ELSE '' END
	       || bench.line('  ' || coalesce(language, 'mean'), round(ours, 1)::text, round(rival, 1)::text, NULL,
	                     CASE WHEN language IS NULL THEN bench.verdict(ours, at_least, at_most) END)
	FROM (SELECT row_number() OVER (ORDER BY language) AS place, language,
	             avg(figure) FILTER (WHERE is_ours) AS ours, avg(figure) FILTER (WHERE NOT is_ours) AS rival
	      FROM figures WHERE measure = wanted GROUP BY ROLLUP (language) HAVING count(*) > 0) AS lines
	ORDER BY place;
END;

SELECT report('recall', 'Spellings that name_key joins, in %', 'dmetaphone', 90, NULL);
SELECT report('false', 'False matches in 10,000 pairs', 'dmetaphone', NULL, 8);
SELECT report('first', 'Right spelling first of 300 names, in %', 'trigrams', 90, NULL);

-- With --names, time is measured on 20,000 values of two real names each, and otherwise on the
-- groups that every suite has.
CREATE TABLE timed AS
SELECT name AS script FROM bench.scripts
WHERE name IN ('latin', 'cyrillic', 'arabic', 'hebrew', 'hangul') AND NOT EXISTS (SELECT FROM people);

WITH lists AS (
	SELECT 'people_' || language AS script, array_agg(native ORDER BY md5(native)) AS name, count(*) AS total
	FROM people GROUP BY language
)
INSERT INTO timed
SELECT script
FROM lists, bench.add_script(script, ARRAY(
	SELECT name[1 + i % total] || ' ' || name[1 + (i + 1 + i / total) % total]
	FROM generate_series(0, 19999) AS i ORDER BY md5(i::text))) AS added;

SELECT bench.heading('name_key, per row', 'romanize');
SELECT bench.compare(script, bench.per_row('name_key(value)', script), bench.per_row('romanize(value)', script),
                     at_least => 0.5)
FROM timed ORDER BY script;
SELECT bench.mean(at_least => 0.5);

SELECT bench.heading('name_similarity, per row', 'trigrams');
SELECT bench.compare(script, bench.per_row(format('name_similarity(value, %s)', other), script),
                     bench.per_row(format('similarity(romanize(value), romanize(%s))', other), script),
                     at_least => 1)
FROM timed, format('substr(value, 3)') AS other ORDER BY script;
SELECT bench.mean(at_least => 1);
