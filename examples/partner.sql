-- A partner sends a file for which there is no table. It has a title, semicolons, garbled names,
-- invisible characters and a broken row. tools/demo runs this. Run it from the top of the checkout.

CREATE EXTENSION translit;
CREATE TABLE rejects (LIKE translit_reject);
SET client_min_messages = warning;
\pset footer off

\lo_import examples/data/partner.csv
\set file :LASTOID
SELECT translit_create_table('partner', lo_get(:file)) \gset
SELECT * FROM translit_load('partner', lo_get(:file), rejects => 'rejects') \gset
\lo_unlink :file

\echo translit_create_table and translit_load: :rows_loaded rows loaded, and :rows_rejected kept aside
SELECT line, record, message FROM rejects;

\echo text_profile: what is wrong with them
SELECT column_name, finding, row_count, example
FROM text_profile('partner') WHERE finding NOT LIKE 'script:%';

CREATE FUNCTION mend(string text) RETURNS text IMMUTABLE RETURN clean_text(fix_mojibake(string));
CREATE VIEW mended AS SELECT clean.* FROM partner, map_text(partner, 'mend') AS clean;

\echo fix_mojibake and clean_text on every column, then romanize_name
SELECT partner.full_name AS arrived, mended.full_name AS mended,
       romanize_name(mended.full_name, mended.lang) AS usual,
       romanize_name(mended.full_name, mended.lang, 'passport') AS passport
FROM partner JOIN mended USING (no) ORDER BY no;
