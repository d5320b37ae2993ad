-- translit_rules(): the syntax, its errors and its limits.
\set VERBOSITY sqlstate

SELECT rules, string, translit_rules(string, rules)
FROM (VALUES
	('schach', 'sch > sh; ch > tsh;'),
	('abab', 'a } b > x; a { b → y; b > z'),
	('aba', '^a > x; a$ > y;'),
	('ab', 'a > b | c; c > x; b > y;'),
	('doe, jo', '([:L:]+) '', '' ([:L:]+) > &Title($2) '' '' &Upper($1);'),
	('a1b22', '$digit = [0-9]; $digit+ > \#;'),
	('ab cd', '[^[:L:]] { ([a-z]) > &Upper($1);'),
	('ch', '[c{ch}] > x;'),
	('abc', 'a <> b; c < x; # a comment'),
	('Жук', ':: Any-Latin; ž > zh; Ž > Zh; :: Upper;'),
	('ab', ':: [a]; :: Upper;'),
	('a1', '\u0061 \N{DIGIT ONE} > \x{1F600};'),
	('😀😀a', '😀+ > x;'),
	('a', '')) AS examples (string, rules);

-- What ICU misreads
SELECT rules, string, translit_rules(string, rules)
FROM (VALUES
	('ab', ':: [a]; a > X; b > Y;'),
	('aB', ':: [a] Upper; :: [B] Lower;'),
	('abc', ':: [ab]; :: [bc] Upper;'),
	('ababcc', $$'ab'+ c+ > x;$$),
	('abcabc', $$$v = ab; $v+ c+ > x;$$),
	('a', '(a) > $1 b | c; b > x; c > y;'),
	('😀a', '😀 { a > X;'),
	('😀😀a', '😀+ { a > X;'),
	('b😀a', '[{b😀}] { a > X;'),
	('😀a', '(.) { a > $1;'),
	('😀ba', '(.) { a > $1;'),
	('😀ba', 'b { a > |@ c; b > x;')) AS examples (string, rules);

\set VERBOSITY default
SELECT translit_rules('a', E'a > b;\n  c > [d];');
SELECT translit_rules('a', E'a > b;\nc - d > e;');
SELECT translit_rules('a', 'a > b; ab > c;');
SELECT translit_rules('', '$vowel > x;');
SELECT translit_rules('a', ':: Latin-Greak;');
SELECT translit_rules('a', 'a > b | a;');
\set VERBOSITY sqlstate

CREATE FUNCTION outcome(string text, rules text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	RETURN left(translit_rules(string, rules), 10);
EXCEPTION WHEN others THEN
	RETURN SQLSTATE || ' ' || SQLERRM;
END $$;

SELECT rules, outcome('a', rules)
FROM unnest(ARRAY[
	'a', 'a > b > c', '''a > b', '[a > b', '(a > b', 'a) > b', '+ > b', 'a > $1', '$1 > a', 'a | > b',
	'a > { b', 'a } b { > c', 'a^ > b', '$ a > b', 'a > @ b', '\u12 > b', '[z-a] > b', '[a&b] > c',
	'[:Nothing:] > b', 'a > &Upper', 'a > &Nothing(a)', '$x = a; $x = b;', 'a > b; :: [a];',
	':: Rules-base;', ':: Russian-Latin/BNG;', 'a > \u0000', 'a > \uD800']) AS rules;

SELECT what, outcome(string, rules)
FROM (VALUES
	('64 levels', 'a', repeat('(', 64) || 'a' || repeat(')', 64) || ' > b'),
	('65 levels', 'a', repeat('(', 65) || 'a' || repeat(')', 65) || ' > b'),
	('30,000 levels', 'a', repeat('(', 30000)),
	('30,000 levels of sets', 'a', repeat('[', 30000)),
	('30,000 quantifiers', 'a', 'a' || repeat('+', 30000) || ' > b'),
	('64 passes', 'a', repeat(':: Upper;', 64)),
	('65 passes', 'a', repeat('a > b; :: Null;', 65)),
	('1 MB', 'a', 'a > b;' || repeat(' ', 1048570)),
	('over 1 MB', 'a', 'a > b;' || repeat(' ', 1048571)),
	('doubling variables', 'a', '$v0 = aa;' || (SELECT string_agg(format('$v%s = $v%s $v%2$s;', i + 1, i), '')
	                                            FROM generate_series(0, 40) AS i)),
	('many large sets', 'a', repeat('[:L:] } x > b;', 10000)),
	('doubling passes', 'a', repeat('a > aa; :: Null;', 40)),
	('doubling output', 'a', '(a+) > | $1 $1;'),
	('an empty match', 'a', '> b;'),
	('a long repetition', repeat('a', 100000), 'a+ b > c;'),
	('quadratic matching', repeat('ab', 50000), '(ab)+ c > d;'),
	('nested matching', repeat('a', 1000), '(((a* b)? a)* b)? a } c > d;'),
	('many rules for one place', (SELECT string_agg(chr(20000 + i), '') FROM generate_series(1, 1500) AS i),
	 '$l = [:L:];' || (SELECT string_agg(format('$l %s > x;', chr(30000 + i)), '') FROM generate_series(1, 2000) AS i)),
	('many passes that look back', '한국', repeat(':: Hang-Latn; :: Latn-Hang;', 31)),
	('nested calls', repeat('a', 3000), '(a+) > ' || repeat('&Null(' || repeat('$1', 250), 60) || repeat(')', 60)),
	('a large dictionary', repeat('w49999 ', 20000),
	 (SELECT string_agg(format('w%s > x;', i), '') FROM generate_series(10000, 59999) AS i)))
     AS cases (what, string, rules);

-- The outcome does not depend on what the backend has learned, or on whether its cache is full.
SELECT outcome(repeat('a', 5000), repeat('a', 400) || 'b > x;') AS literal,
       outcome(repeat('a', 5000), repeat('[ab]', 100) || 'c > x' || i || ';') AS sets,
       outcome(repeat('a', 5000), repeat('a > aaaa; :: Null;', 5) || 'a > ;') AS grows_and_shrinks,
       count(*)
FROM generate_series(1, 40) AS i GROUP BY 1, 2, 3;
DROP FUNCTION outcome;

-- Rules from a column.
SELECT string_agg(translit_rules('a', format('a > %s;', i % 3)), '' ORDER BY i)
FROM generate_series(1, 9) AS i;
