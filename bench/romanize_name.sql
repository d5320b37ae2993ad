-- romanize_name per row, beside romanize: it should take at most twice as long.

SELECT bench.heading('romanize_name, per row', 'romanize');
SELECT bench.compare(name, bench.per_row('romanize_name(value)', name),
                     bench.per_row('romanize(value)', name), at_least => 0.5)
FROM bench.scripts WHERE name <> 'prose' ORDER BY name;
SELECT bench.mean(at_least => 0.5);

-- With tools/bench --names: 20,000 people for each language, different as far as its names go. Each
-- has two of them, except in Korean and Chinese, where one is a whole name. Rare names occur as
-- often as common ones, so fewer are listed than in a real table.
CREATE TABLE people AS
SELECT language, array_agg(native ORDER BY md5(native)) AS name, count(*) AS total
FROM bench.real_names WHERE kind = 'people' GROUP BY language;

SELECT count(bench.add_script('people_' || language, ARRAY(
	SELECT name[1 + i % total] || CASE WHEN language IN ('ko', 'zh') THEN ''
	                                   ELSE ' ' || name[1 + (i + 1 + i / total) % total] END
	FROM generate_series(0, 19999) AS i))) > 0 AS has_people
FROM people \gset

\if :has_people
	SELECT bench.heading('On real people''s names, per row', 'romanize');
	SELECT bench.compare(language,
	                     bench.per_row(format('romanize_name(value, %L)', language), 'people_' || language),
	                     bench.per_row(format('romanize(value, %L)', language), 'people_' || language),
	                     at_least => 0.5)
	FROM people ORDER BY language;
	SELECT bench.mean(at_least => 0.5);
\endif

SELECT bench.heading('romanize_name, first call in a new backend', 'romanize');
SELECT bench.compare(name, bench.seconds(format('SELECT romanize_name(%L)', sample)),
                     bench.seconds(format('SELECT romanize(%L)', sample)))
FROM (VALUES ('Russian', 'Юлия Жукова'), ('Arabic', 'مريم الزرقاني'), ('Korean', '김민준'))
     AS samples (name, sample);
