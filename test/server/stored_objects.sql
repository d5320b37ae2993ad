-- What migration.sh stores with the release that the psql variable "release" names.
CREATE TABLE people (
	name text CHECK (is_encodable(romanize(name), 'ascii')),
	plain text GENERATED ALWAYS AS (base_chars(name)) STORED,
	latin text GENERATED ALWAYS AS (translit(name)) STORED,
	ascii text GENERATED ALWAYS AS (romanize(name)) STORED,
	age integer);
CREATE INDEX by_translit ON people (translit(name));
CREATE INDEX by_base_chars ON people (base_chars(name));
CREATE INDEX by_romanize ON people (romanize(name));
CREATE INDEX by_fit_encoding ON people (fit_encoding(name, 'latin1'));
CREATE INDEX by_rules ON people (translit_rules(name, '::Any-Latin; a > A;'));
CREATE INDEX by_code_page ON people (name) WHERE is_encodable(name, 'cp950');
CREATE INDEX by_map ON people (replace_map(name, '{"zoë": "Z"}', 'word', true));
CREATE INDEX by_markers ON people (null_default(name, '', '{n/a}'));
CREATE INDEX by_column ON people (ascii);
CREATE TABLE rejects (LIKE translit_reject);
CREATE TABLE codes (key text PRIMARY KEY, code text);
INSERT INTO codes VALUES ('Zoe', 'Z');
CREATE VIEW report AS
SELECT latin, replace_list(plain, 'codes') AS code, (translit_row(people, 'Upper')).name FROM people;

-- Stored calls of the loader, whose arguments have changed since.
CREATE TABLE ages (age integer);
CREATE VIEW loading AS SELECT * FROM translit_load('ages', E'age\n1\nx', rejects => 'rejects');
CREATE FUNCTION load_ages() RETURNS bigint
RETURN (SELECT rows_loaded FROM translit_load('ages', '2', NULL, NULL, false, NULL, NULL));

SELECT FROM translit_load('people', convert_to(
	E'name,age\nZoë,1\nЖуков,2\nΓιώργος,3\n王小明,4\n김민준,5\nمريم,6\nதமிழ்,7\nสมชาย,8\n€5,9\nAnn,old\n',
	'UTF8'), rejects => 'rejects');

SELECT :'release' >= '1.1' AS has_names \gset
\if :has_names
CREATE INDEX by_name_key ON people (name_key(name));
CREATE INDEX by_mojibake ON people (fix_mojibake(name));
CREATE INDEX by_dictionary ON people (ts_lexize('base_chars', name));
\endif
