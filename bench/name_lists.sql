-- Matching 10,000 names against 1,000,000: by the recipe of docs/names.md, which needs no index; through
-- a GIN index on name_keys; and by a trigram search for the best 30 of each. A time includes the index.
-- It needs `tools/bench --names`, with whole.tsv.
--
-- A person of the long list has the first word of one real name and the other words of another of
-- that language, as their bearers spell them. So common names are common, and many people differ in
-- one part only. The short list has some of those people in their own script: a third as they are, a
-- third with the last word first, and a third without their middle words.
--
-- A name is found if its person is among the results: those of at least 0.8, or the best 30. The
-- trigram search would take up to an hour, so it runs on every 100th name and its time is multiplied.
-- GiST finds the nearest 30. GIN finds the best 30 of those above pg_trgm's default threshold.

\set people 1000000
\set asked 10000
\set sample 100

CREATE EXTENSION pg_trgm;

CREATE TABLE real_names AS
SELECT language, own.native, latin
FROM bench.whole_names AS names, regexp_split_to_array(names.native, ' +') AS own (native),
     regexp_split_to_array(split_part(spellings, '|', 1), ' +') AS spelled (latin)
WHERE cardinality(own.native) > 1 AND cardinality(own.native) = cardinality(latin);
SELECT count(*) > 0 AS has_names FROM real_names \gset

\if :has_names
	CREATE TABLE people AS
	SELECT row_number() OVER () AS id, *
	FROM (SELECT one.language, one.native[:1] || other.native[2:] AS native,
	             array_to_string(one.latin[:1] || other.latin[2:], ' ') AS name
	      FROM real_names AS one JOIN real_names AS other USING (language)
	      ORDER BY hashtext(one.latin::text || other.latin::text) LIMIT :people) AS mixed;

	CREATE TABLE long_list AS SELECT id, name FROM people;
	CREATE TABLE short_list AS
	SELECT id, language, people.name AS wanted,
	       array_to_string(CASE id % 3 WHEN 0 THEN native WHEN 1 THEN native[last:] || native[:last - 1]
	                                   ELSE native[:1] || native[last:] END, ' ') AS name
	FROM people, cardinality(native) AS last WHERE id <= :asked;
	DROP TABLE people;
	VACUUM (FREEZE, ANALYZE) long_list, short_list;
	SET maintenance_work_mem = '256MB';

	SELECT bench.elapsed($$
		CREATE TABLE ours AS
		SELECT DISTINCT s.id, l.id AS found, l.name = s.wanted AS is_wanted
		FROM (SELECT *, unnest(name_keys(name, language)) AS key FROM short_list) AS s
		     JOIN (SELECT *, unnest(name_keys(name)) AS key FROM long_list) AS l USING (key)
		WHERE name_similarity(s.name, l.name, s.language) >= 0.8$$) AS by_recipe \gset

	SELECT bench.elapsed($$
		CREATE INDEX keys ON long_list USING gin (name_keys(name));
		ANALYZE long_list;
		CREATE TABLE ours_by_index AS
		SELECT s.id, l.id AS found
		FROM short_list AS s JOIN long_list AS l ON name_keys(l.name) && name_keys(s.name, s.language)
		WHERE name_similarity(s.name, l.name, s.language) >= 0.8$$) AS by_index \gset
	DROP INDEX keys;

	CREATE TABLE theirs (method text, id bigint, is_wanted boolean);
	CREATE TABLE rivals AS
	SELECT method, bench.elapsed(format('CREATE INDEX trigrams ON long_list USING %s (name %s)', method, class)) AS index,
	       :sample * bench.elapsed(format($$
		INSERT INTO theirs
		SELECT %L, s.id, l.name = s.wanted
		FROM short_list AS s, romanize(s.name, s.language) AS spelled,
		     LATERAL (SELECT name FROM long_list %s LIMIT 30) AS l
		WHERE s.id %% %s = 0$$, method, search, :sample)) AS search,
	       bench.elapsed('DROP INDEX trigrams') AS dropping
	FROM (VALUES ('GiST', 'gist_trgm_ops(siglen = 64)', 'ORDER BY name <-> spelled'),
	             ('GIN', 'gin_trgm_ops', 'WHERE name % spelled ORDER BY similarity(name, spelled) DESC'))
	     AS methods (method, class, search);

	SELECT concat_ws(E'\n',
		bench.heading(format('%s names against %s', :asked, (SELECT count(*) FROM long_list)), method || ' trigrams'),
		bench.compare('by the recipe', :by_recipe, index + search, at_least => 50),
		bench.compare('through an index', :by_index, index + search),
		bench.line('  found, in % of the sample', round(by_us, 1)::text, round(by_them, 1)::text, NULL,
		           bench.verdict(by_us, by_them, NULL)))
	FROM rivals,
	     LATERAL (SELECT 100 * avg((id IN (SELECT id FROM ours WHERE is_wanted))::integer),
	                     100 * avg((id IN (SELECT id FROM theirs WHERE is_wanted AND method = rivals.method))::integer)
	              FROM short_list WHERE id % :sample = 0) AS found (by_us, by_them);
	SELECT bench.figure('found, of all', 100.0 * count(DISTINCT id) FILTER (WHERE is_wanted) / :asked, '%') FROM ours;
	SELECT bench.figure('results for each name', 1.0 * count(*) / :asked, '') FROM ours;
\endif
