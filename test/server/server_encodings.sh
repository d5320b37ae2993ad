#!/usr/bin/env bash
# Each function gives in a LATIN1, EUC_JP or SQL_ASCII database what it gives in a UTF8 one.
source tools/lib/test.sh

utf8=$PGDATABASE

# results WORD
results() {
	sql -v word="$1" <<-'SQL'
		BEGIN;
		CREATE TABLE :"word" (:"word" text, code text);
		SELECT quote_ident(:'word') AS relation \gset
		SELECT * FROM translit_load(:'relation', encode_text(format(E'%s;code\n%1$s;x%1$s\n', :'word'), 'UTF-16'));
		CREATE TABLE rejects (LIKE translit_reject);
		SELECT * FROM translit_load(:'relation', encode_text(format(E'%s,%1$s,%1$s\n', :'word'), 'UTF8'),
		                            header => false, rejects => 'rejects');
		SELECT line, error_code, record FROM rejects;
		SELECT translit(:'word', 'Any-Latin; Latin-ASCII'), translit(:'word', 'Upper'), base_chars(:'word'),
		       translit_rules('a-b', 'b > ' || :'word' || ';'), translit_row(source, 'Upper')
		FROM :"word" AS source;
		SELECT romanize(:'word'), fit_encoding(:'word', 'ascii'), fit_encoding(:'word', 'UTF8');
		SELECT name_key(:'word'), name_similarity(:'word', 'Zhukov Grusse'), ts_lexize('romanize', :'word'),
		       ts_lexize('base_chars', :'word'), ts_lexize('name_key', :'word');
		SELECT null_default(' ' || translit(:'word', 'Upper'), 'missing', ARRAY[:'word']), null_default('', :'word');
		SELECT replace_list(:'word', :'relation'),
		       replace_list('a ' || translit(:'word', 'Upper'), :'relation', :'word', 'code', 'word', true),
		       replace_map('<' || :'word', jsonb_build_object(:'word', '>' || :'word'), 'substring');
		SELECT encode_text(:'word', 'UTF-16BE'), decode_text(encode_text(:'word', 'UTF-32', true)),
		       is_encodable(:'word', 'latin1'), is_encodable(:'word', 'SJIS'), is_encodable(:'word', 'cp037'),
		       unencodable_chars(:'word', 'ascii'), encoding_is_subset('latin1', 'cp037');
		SELECT * FROM encoding_scan(:'relation', 'ascii');
		SELECT fix_mojibake(:'word'), clean_text(' ' || :'word'), fit_length(:'word', 4, 'UTF-16LE'),
		       map_text(jsonb_build_array(:'word'), 'romanize'), map_text(to_json(:'word'::text), 'romanize');
		SELECT * FROM text_profile(:'relation');
		SELECT count(*), translit_version() FROM translit_ids();
		CREATE INDEX ON :"word" (romanize(:"word"));
		\i test/pretend_upgrade.sql
		CALL pg_temp.pretend_upgrade();
		CALL translit_refresh();
		SELECT * FROM translit_dependents();
		ROLLBACK;
	SQL
}

# agrees ENCODING WORD
agrees() {
	local wanted actual

	wanted=$(PGDATABASE=$utf8 results "$2")
	actual=$(results "$2")
	expect "$2 in $1" "$wanted" "$actual"
}

new_database in_latin1 -E LATIN1 --locale C
agrees LATIN1 Grüße
expect "a lexeme that the database cannot hold" t "$(sql -c "SELECT ts_lexize('base_chars', 'µg') IS NULL")"
expect_error 22P05 sql -v VERBOSITY=sqlstate -c "SELECT translit('a', 'Latin-Cyrillic')"
expect_error 22P05 sql -v VERBOSITY=sqlstate -c "SELECT decode_text('\\xd0b6')"
expect "decodable only if the database holds it" 't|f' "$(sql -c "SELECT is_decodable('\\xc3a9'), is_decodable('\\xd0b6')")"

new_database in_euc_jp -E EUC_JP --locale C
agrees EUC_JP とうきょう
agrees EUC_JP Жуков
expect_error 22P05 sql -v VERBOSITY=sqlstate -c "SELECT translit('ga', 'Latin-Hangul')"
for call in 'translit(bad)' "replace_map(bad, '{}')"; do
	expect_error 22021 sql -v VERBOSITY=sqlstate -c "BEGIN;
		CREATE FUNCTION as_text(bytea) RETURNS text LANGUAGE internal STRICT AS 'byteasend';
		SELECT $call FROM as_text('a\\244') AS bad"
done

# Long values are converted in pieces. No cut may part a character, or the two that are one here.
new_database in_euc_jis -E EUC_JIS_2004 --locale C
expect 'long values' t "$(sql -c "SELECT bool_and(translit(value, 'Upper') = upper(value))
	FROM generate_series(0, 6) AS shift, concat(repeat('a', shift), repeat('か゚', 50000)) AS value")"

# SQL_ASCII declares no encoding, so its bytes are read as UTF-8.
new_database in_sql_ascii -E SQL_ASCII --locale C
agrees SQL_ASCII Grüße
agrees SQL_ASCII Жуков
for call in 'translit(bad)' 'base_chars(bad)' 'romanize(bad)' "translit_rules('a', bad)" \
	"fit_encoding(bad, 'ascii')" "is_encodable(bad, 'latin1')" "encode_text(bad, 'UTF-16')"; do
	expect_error 22021 sql -v VERBOSITY=sqlstate -c "SELECT $call FROM (VALUES (E'a\\xe9')) AS t (bad)"
done
