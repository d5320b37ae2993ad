-- Whole names: how well they are matched and spelled. It needs `tools/bench --names`, with whole.tsv
-- and pairs.tsv. Every function is told the language of a name in its own script.
--
-- - AUC is the chance that a labelled match scores higher than a labelled mismatch. A tie is half.
-- - A name's own forms are its first spelling; that with its last word first; that with a title; and,
--   if it has three words or more, its first and last alone.
-- - Its rival is the other name of its language whose spelling shares the most words with its own.
-- - Its candidates are the spellings, of all languages, that share a key with it. Its own is one.
-- - Japanese and Chinese names are matched apart, since their readings are the limit there.
-- - A spelling is right if it has the parts of an accepted one in any order, or its letters, ignoring
--   case, accents and punctuation.

SELECT EXISTS (SELECT FROM bench.name_pairs) AS has_pairs,
       EXISTS (SELECT FROM bench.whole_names) AS has_names \gset

CREATE FUNCTION report(label text, ours numeric, rival numeric, digits integer,
                       at_least float8 DEFAULT NULL, at_most float8 DEFAULT NULL) RETURNS text
RETURN bench.line('  ' || label, round(ours, digits)::text, round(rival, digits)::text, NULL,
                  bench.verdict(ours, at_least, at_most));

\if :has_pairs
	CREATE TABLE scored AS SELECT *, name_similarity(a, b) AS ours FROM bench.name_pairs;

	SELECT E'\n' || bench.line('Labelled pairs', 'translit', 'their rival', NULL, 'target');
	SELECT report('AUC', avg(sign(same.ours - other.ours) + 1)::numeric / 2,
	              avg(sign(same.rival - other.rival) + 1)::numeric / 2, 3, 0.92)
	FROM scored AS same, scored AS other WHERE same.is_match AND NOT other.is_match;
	SELECT report(CASE WHEN is_match THEN 'matches' ELSE 'mismatches' END || ' that reach 0.8, in %',
	              100 * avg((ours >= 0.8)::integer), 100 * avg((rival >= 0.8)::integer), 1)
	FROM scored GROUP BY is_match ORDER BY is_match DESC;
\endif

\if :has_names
	CREATE FUNCTION letters(name text) RETURNS text
	RETURN regexp_replace(lower(unaccent(name)), '[^a-z ]', '', 'g');

	CREATE FUNCTION words(name text) RETURNS text[]
	RETURN ARRAY(SELECT word FROM string_to_table(letters(name), ' ') AS word WHERE word <> '' ORDER BY word);

	CREATE TABLE people AS
	SELECT row_number() OVER (ORDER BY language, native, spellings) AS id, language, native, latin,
	       words(replace(latin, '-', ' ')), language ~ '^(ja|zh|yue)' AS is_han
	FROM bench.whole_names, split_part(spellings, '|', 1) AS latin;

	CREATE TABLE rivals AS
	WITH tokens AS (SELECT DISTINCT id, language, native, latin, words, unnest(words) AS word FROM people)
	SELECT DISTINCT ON (one.id) one.id, other.latin
	FROM tokens AS one JOIN tokens AS other USING (language, word)
	WHERE one.words <> other.words AND one.native <> other.native
	GROUP BY one.id, other.id, other.latin
	ORDER BY one.id, count(*) DESC, md5(one.id || other.latin);

	CREATE TABLE comparisons AS
	SELECT language, is_han, is_own, name_similarity(native, form, language) >= 0.8 AS is_accepted,
	       name_keys(native, language) && name_keys(form) AS is_found
	FROM people LEFT JOIN rivals USING (id), regexp_split_to_array(people.latin, ' +') AS word,
	     cardinality(word) AS last,
	     LATERAL (VALUES (true, people.latin), (true, array_to_string(word[last:] || word[:last - 1], ' ')),
	                     (true, 'Dr. ' || people.latin),
	                     (true, CASE WHEN last > 2 THEN word[1] || ' ' || word[last] END),
	                     (false, rivals.latin)) AS forms (is_own, form)
	WHERE form IS NOT NULL;

	CREATE TABLE figures AS
	SELECT is_han, language, 100 * avg(is_accepted::integer) FILTER (WHERE is_own) AS own,
	       100 * avg(is_accepted::integer) FILTER (WHERE NOT is_own) AS rival,
	       2.0 * count(*) FILTER (WHERE is_own AND is_accepted)
	           / (count(*) FILTER (WHERE is_own) + count(*) FILTER (WHERE is_accepted)) AS f1,
	       100 * avg(is_found::integer) FILTER (WHERE is_own) AS found,
	       100 * avg((is_found AND is_accepted)::integer) FILTER (WHERE is_own) AS matched
	FROM comparisons GROUP BY is_han, ROLLUP (language);

	CREATE TABLE candidates AS
	WITH filed AS (SELECT id, is_han, unnest(name_keys(latin)) AS key FROM people),
	     asked AS (SELECT id, is_han, unnest(name_keys(native, language)) AS key FROM people)
	SELECT is_han, count(DISTINCT asked.id) AS names,
	       count(DISTINCT (asked.id, filed.id)) FILTER (WHERE filed.id IS NOT NULL) AS total
	FROM asked LEFT JOIN filed USING (is_han, key) GROUP BY is_han;

	SELECT concat_ws(E'\n', '',
		bench.line(format('Matching %s whole names%s', names, CASE WHEN is_han THEN ' in Han' END),
		           'translit', NULL, NULL, 'target'),
		report('own forms that reach 0.8, in %', own, NULL, 1),
		report('rivals that reach 0.8, in %', rival, NULL, 1),
		report('F1 at 0.8', f1, NULL, 3, CASE WHEN NOT is_han THEN 0.97 END),
		report('own forms that share a key, in %', found, NULL, 1, CASE WHEN NOT is_han THEN 97 END),
		report('own forms that do both, in %', matched, NULL, 1),
		report('candidates for each name', 1.0 * total / names, NULL, 1, NULL, CASE WHEN NOT is_han THEN 5 END))
	FROM figures JOIN candidates USING (is_han) WHERE language IS NULL ORDER BY is_han;

	SELECT E'\n' || bench.line('By language, in %', 'matched', 'rival accepted', NULL, NULL);
	SELECT report(language, matched, rival, 1) FROM figures WHERE language IS NOT NULL ORDER BY language;

	CREATE FUNCTION is_right(result text, spellings text) RETURNS integer
	RETURN EXISTS (SELECT FROM string_to_table(spellings, '|') AS spelling
	               WHERE words(spelling) = words(result)
	                  OR replace(letters(spelling), ' ', '') = replace(letters(result), ' ', ''))::integer;

	SELECT E'\n' || bench.line('Whole names spelled right, in %', 'translit', 'ICU', NULL, 'target');
	SELECT report(format('%s, %s names', language, count(*)),
	              100 * avg(is_right(romanize_name(native, language), spellings)),
	              100 * avg(is_right(icu_transform(native, 'Any-Latin; Latin-ASCII'), spellings)), 1, target)
	FROM bench.whole_names
	     LEFT JOIN (VALUES ('ja', 70), ('zh-HK', 35), ('zh-TW', 55)) AS targets (language, target) USING (language)
	GROUP BY language, target ORDER BY language;
\endif
