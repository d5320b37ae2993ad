#!/usr/bin/env bash
# The loader's use of files, and what depends on the server's version or encoding.
source tools/lib/test.sh

sql -c 'CREATE TABLE numbers (n int)' -c 'CREATE TABLE rejects (LIKE translit_reject)'

# Failed loads close their file: a backend may hold only a few hundred.
expect "errors in a loop" 1000 "$(sql -c "
	DO \$\$ BEGIN
		FOR i IN 1..1000 LOOP
			BEGIN
				PERFORM translit_load_file('numbers', 'PG_VERSION');
			EXCEPTION WHEN bad_copy_file_format THEN
				INSERT INTO numbers VALUES (i);
			END;
		END LOOP;
	END \$\$" -c 'SELECT count(*) FROM numbers')"

# A foreign key that is not enforced has no triggers, yet still joins its rows into one long ring.
if (($(sql -c 'SHOW server_version_num') >= 180000)); then
	expect "a ring that is not enforced" "3001|3000|1" "$(sql <<'SQL'
CREATE TABLE ring (id int PRIMARY KEY, next int REFERENCES ring NOT ENFORCED);
SELECT l.* FROM (SELECT string_agg(i || ',' || i % 3000 + 1, E'\n') FROM generate_series(1, 3000) AS i) AS r (file),
                translit_load('ring', (file || E'\n1,1')::bytea, header => false, rejects => 'rejects') AS l;
SQL
	)"
fi

# A value that the database cannot hold is a reject, with its bytes kept.
load_in() {
	new_database "load_${1,,}" -E "$1" --locale C
	sql <<'SQL'
CREATE TABLE places (città text);
CREATE TABLE rejects (LIKE translit_reject);
SELECT * FROM translit_load('places', '\xfffe4300490054005400c0000a00fc000a00715c', rejects => 'rejects');
TABLE places;
SELECT line, column_name, error_code, record, raw FROM rejects;
SQL
}
expect "LATIN1" '2|1|1 ü 3|città|22P05|?|\x715c' "$(load_in LATIN1 | paste -sd ' ')"
expect "EUC_JP" '2|2|0 ü 山' "$(load_in EUC_JP | paste -sd ' ')"
expect "SQL_ASCII" '2|2|0 ü 山' "$(load_in SQL_ASCII | paste -sd ' ')"

# A message is cut between characters, though SQL_ASCII knows none. A client in UTF-8 checks that.
new_database load_long_message -E SQL_ASCII --locale C
expect "a cut message" $'2|0|2\n山...\n山...' "$(PGCLIENTENCODING=UTF8 sql <<'SQL' | sed 's/.*\(山\.\.\.\)$/\1/'
CREATE TABLE counts (n int);
CREATE TABLE rejects (LIKE translit_reject);
SELECT * FROM translit_load('counts', (E'n\n' || repeat('山', 400) || E'\nx' || repeat('山', 400))::bytea, rejects => 'rejects');
SELECT message FROM rejects;
SQL
)"

# Options, hints and written files pass through the database's encoding.
new_database load_options_latin1 -E LATIN1 --locale C
expect "options in LATIN1" '{"größe": {"decimal": "."}, "preis": {"decimal": ","}}|¦ ä|f \xfffee4000a00' "$(PGCLIENTENCODING=UTF8 sql <<'SQL' | paste -sd ' '
CREATE TABLE sizes (größe numeric, preis numeric, art text, ok boolean);
SELECT format -> 'formats', format ->> 'delimiter'
FROM translit_format('sizes', encode_text(E'größe¦preis\n1.5¦2,5', 'UTF8'), '{"delimiter": "¦"}') AS format;
SELECT art, ok FROM translit_rows(NULL::sizes, encode_text(E'ok\nNÃO', 'UTF8'), '{"false": ["não"], "constants": {"art": "ä"}}');
SELECT translit_write($$SELECT 'ä'$$, '{"encoding": "UTF-16", "header": false}');
SQL
)"
