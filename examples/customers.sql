-- Customers in many scripts arrive in a spreadsheet's "Unicode text" file: UTF-16, with tabs.
-- Every column becomes Latin base characters. A row with a missing value or a "*" is set aside.
-- Run it from the top of the checkout.

CREATE EXTENSION translit;

CREATE DOMAIN filled_text AS text
    CONSTRAINT is_present CHECK (null_default(VALUE, NULL, '{}') IS NOT NULL)
    CONSTRAINT has_no_star CHECK (strpos(VALUE, '*') = 0);

CREATE UNLOGGED TABLE arrivals (id integer PRIMARY KEY,
                                name filled_text, city filled_text, country filled_text);
CREATE TABLE customers (id integer PRIMARY KEY, name text, city text, country text);
CREATE TABLE rejects (LIKE translit_reject);

\lo_import examples/data/customers.txt
\set file :LASTOID
SELECT * FROM translit_load('arrivals', lo_get(:file), rejects => 'rejects');
\lo_unlink :file

INSERT INTO customers
SELECT id, translit(name, 'Any-Latin; Any-Base'), translit(city, 'Any-Latin; Any-Base'),
       translit(country, 'Any-Latin; Any-Base')
FROM arrivals;

\echo As they arrived:
SELECT * FROM arrivals ORDER BY id;

\echo In Latin base characters:
SELECT * FROM customers ORDER BY id;

\echo Set aside, unchanged:
SELECT line, translate(record, E'\t', '|') AS record, column_name, message FROM rejects ORDER BY line;
