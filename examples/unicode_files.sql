-- Tab-delimited files in UTF-16, UTF-8 and Latin-1 load into one table, and are written out again.
-- Nothing turns into "?" unnoticed. Run it from the top of the checkout.

CREATE EXTENSION translit;

CREATE TABLE offices (office text, manager text);

-- A byte order mark tells the encoding. Without one it is UTF-8, or has to be named.
\set file `base64 < examples/data/offices-utf16.txt`
SELECT * FROM translit_load('offices', decode(:'file', 'base64'));
\set file `base64 < examples/data/offices-utf8.txt`
SELECT * FROM translit_load('offices', decode(:'file', 'base64'));
\set file `base64 < examples/data/offices-latin1.txt`
SELECT * FROM translit_load('offices', decode(:'file', 'base64'), 'LATIN1');

TABLE offices;

-- The table as UTF-16, which iconv makes readable again.
SELECT encode(translit_write('TABLE offices', '{"delimiter": "\t", "encoding": "UTF-16"}'), 'base64')
\g (format=unaligned tuples_only) | base64 -d | iconv -f UTF-16 -t UTF-8

-- Latin-1 cannot hold every row. These are the ones, and a file of the others.
SELECT office, manager, unencodable_chars(offices::text, 'LATIN1') AS not_in_latin1
FROM offices WHERE NOT is_encodable(offices::text, 'LATIN1');

SELECT encode(translit_write($$SELECT * FROM offices WHERE is_encodable(offices::text, 'LATIN1')$$,
                             '{"delimiter": "\t", "encoding": "LATIN1"}'), 'base64')
\g (format=unaligned tuples_only) | base64 -d | iconv -f LATIN1 -t UTF-8
