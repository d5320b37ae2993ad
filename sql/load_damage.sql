-- Seeded files, several buffers long: whole ones load as with COPY, and damage stays in its record.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;

CREATE TEMP TABLE source (id int, a text, b text, raw bytea, line_end bytea, damaged bytea);
CREATE TEMP TABLE target (id int PRIMARY KEY, a text, b text);
CREATE TEMP TABLE copied (LIKE target);
CREATE TEMP TABLE rejects (LIKE translit_reject);

-- The same on every server, which random() is not.
CREATE FUNCTION pg_temp.below(bound int, VARIADIC seed int[]) RETURNS int
RETURN abs(hash_array(seed)::bigint * 2654435761 >> 8) % bound;

CREATE FUNCTION pg_temp.value(pieces text[], seed int) RETURNS text
RETURN (SELECT CASE WHEN pg_temp.below(10, seed) > 0
                    THEN coalesce(string_agg(pieces[1 + pg_temp.below(cardinality(pieces), seed, i)], ''), '') END
        FROM generate_series(1, pg_temp.below(30, seed, 0)) AS i);

CREATE FUNCTION pg_temp.field(value text) RETURNS text
RETURN CASE WHEN value ~ '^$|[|"\r\n]' THEN '"' || replace(value, '"', '""') || '"' ELSE value END;

CREATE FUNCTION pg_temp.make_source(encoding text, pieces text[], line_ends text[], seed int)
RETURNS void LANGUAGE sql AS $$
    TRUNCATE source, target, copied, rejects;
    INSERT INTO source
    SELECT id, a, b, encode_text(record, encoding),
           encode_text(line_ends[1 + pg_temp.below(cardinality(line_ends), seed, id)], encoding)
    FROM generate_series(1, 2500) AS id, pg_temp.value(pieces, seed * 10000 + id) AS a,
         pg_temp.value(pieces, -seed * 10000 - id) AS b,
         concat(id, '|', pg_temp.field(a), '|', pg_temp.field(b)) AS record;
$$;

CREATE FUNCTION pg_temp.file(encoding text) RETURNS bytea
RETURN (SELECT encode_text(E'id|a|b\n', encoding) || string_agg(coalesce(damaged, raw) || line_end, '' ORDER BY id)
        FROM source);

-- In SJIS, BIG5 and GB18030 some of these end in the byte of "|" or "\". In UTF-16 one holds a 0x0A.
CREATE TEMP TABLE encodings (seed serial, encoding text, letters text[], unit int, bad bytea);
INSERT INTO encodings (encoding, letters, unit, bad)
VALUES ('UTF8', '{é,山,😀}', 1, '\xff'), ('UTF-16LE', '{é,上,😀}', 2, '\x00dc00dc'),
       ('UTF-16BE', '{é,上,😀}', 2, '\x0000'), ('UTF-32LE', '{é,上,😀}', 4, '\x00001100'),
       ('SJIS', '{ポ,表,ｱ}', 1, '\x00'), ('GB18030', '{é,亅,😀}', 1, '\x00'),
       ('BIG5', '{四,功}', 1, '\x00'), ('WIN1252', '{é,€}', 1, '\x81'), ('cp037', '{é,ß}', 1, '\x00');

CREATE FUNCTION pg_temp.differs_from_copy(e encodings, path text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    object oid;
BEGIN
    PERFORM pg_temp.make_source(e.encoding, e.letters || ARRAY['a', ' ', '|', ',', '"', '\', E'\n', E'\r'],
                                ARRAY[E'\n'], e.seed);
    PERFORM translit_load('target', pg_temp.file(e.encoding), e.encoding, options => '{"quote": "\""}');

    object := lo_from_bytea(0, convert_to(decode_text(pg_temp.file(e.encoding), e.encoding), 'UTF8'));
    PERFORM lo_export(object, path);
    EXECUTE format('COPY copied FROM %L (FORMAT csv, HEADER, DELIMITER ''|'')', path);
    PERFORM lo_unlink(object);
    RETURN count(*) FROM (SELECT FROM (TABLE target UNION ALL TABLE copied UNION ALL SELECT id, a, b FROM source) AS r
                          GROUP BY id, a, b HAVING count(*) <> 3) AS differing;
END $$;
\set path `mktemp -u`
SELECT encoding, pg_temp.differs_from_copy(e, :'path') FROM encodings AS e;
SELECT format('COPY (SELECT WHERE false) TO PROGRAM %L', 'rm ' || :'path') AS remove \gset
:remove;

-- Damage to every 25th record: a unit is lost, overwritten or added, or the record is cut short.
-- No value starts with a delimiter, quote or line end. Its opening quote could otherwise close a
-- damaged record's, and the two would be one well-formed record to any reader.
CREATE FUNCTION pg_temp.damage(e encodings, seed int, OUT adds_up boolean, OUT has_rejects boolean,
                               OUT untouched_lost bigint, OUT rejects_misplaced bigint)
LANGUAGE plpgsql AS $$
DECLARE
    counts record;
    file bytea;
    lines text[];
BEGIN
    PERFORM pg_temp.make_source(e.encoding, e.letters || ARRAY['a', 'b', ' ', 'c|d', 'e"f', E'g\nh', E'i\r\nj'],
                                ARRAY[E'\n', E'\r\n', E'\r\r\n'], seed);
    UPDATE source
    SET damaged = overlay(raw PLACING
            (ARRAY['', e.bad, encode_text('"', e.encoding), encode_text('|"', e.encoding),
                   encode_text('|', e.encoding), encode_text(E'\n', e.encoding),
                   substr(sha256(raw), 1, e.unit)])[1 + pg_temp.below(7, seed, id, 1)]
            FROM 1 + e.unit * (length(id::text) + 1 +
                               pg_temp.below(length(raw) / e.unit - length(id::text), seed, id, 2))
            FOR e.unit * (ARRAY[0, 0, 1, 1000])[1 + pg_temp.below(4, seed, id, 3)])
    WHERE id % 25 = seed % 25;

    file := pg_temp.file(e.encoding);
    SELECT * INTO counts FROM translit_load('target', file, e.encoding, rejects => 'rejects',
                                            options => '{"quote": "\""}');
    adds_up := counts.rows_read = counts.rows_loaded + counts.rows_rejected
               AND counts.rows_loaded = (SELECT count(*) FROM target)
               AND counts.rows_rejected = (SELECT count(*) FROM rejects);
    has_rejects := counts.rows_rejected > 10;
    untouched_lost := count(*) FROM (SELECT id, a, b FROM source WHERE damaged IS NULL EXCEPT TABLE target) AS lost;

    lines := regexp_split_to_array(decode_text(file, e.encoding, 'replace'), '\r?\r?\n');
    rejects_misplaced := count(*) FROM rejects
        WHERE position(raw IN file) = 0 OR record <> decode_text(raw, e.encoding, 'replace')
           OR (regexp_split_to_array(record, '\r?\r?\n'))[1] <> lines[line];
END $$;
SELECT encoding, outcome.*
FROM encodings AS e, generate_series(1, 2) AS round, pg_temp.damage(e, e.seed + 100 * round) AS outcome;
