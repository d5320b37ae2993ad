-- Seeded tables, saved as programs in several countries would. Each file loads exactly or is 22P04,
-- a hint leads to the right rows, and neither the order of the rows nor DateStyle has a say.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;

CREATE FUNCTION pg_temp.below(bound int, VARIADIC seed int[]) RETURNS int
RETURN abs(hashtextextended(seed::text, 0) % bound);

CREATE TEMP TABLE countries (number serial, delimiter text, date_order text, dates text, decimal text, groups text);
INSERT INTO countries (delimiter, date_order, dates, decimal, groups) VALUES
    (',', 'MDY', 'FMMM/FMDD/YYYY', '.', ','), (',', 'MDY', 'MM/DD/YY', '.', ''), (',', 'DMY', 'DD/MM/YYYY', '.', ','),
    (';', 'DMY', 'DD.MM.YYYY', ',', '.'), (';', 'DMY', 'DD.MM.YY', ',', ''), (';', 'DMY', 'DD/MM/YYYY', ',', U&'\202F'),
    (';', 'DMY', 'DD.MM.YYYY', '.', ''''), (';', 'DMY', 'FMDD-FMMM-YYYY', ',', '.'), (';', 'YMD', 'YYYY-MM-DD', ',', ' '),
    (E'\t', 'DMY', 'DD/MM/YYYY', ',', '.'), (E'\t', 'MDY', 'MM/DD/YYYY', '.', ','), ('|', 'DMY', 'DD-Mon-YY', '.', ''),
    (',', 'YMD', 'YYYY/MM/DD', '.', ',');

CREATE TEMP TABLE target (id int, day date, due date, amount numeric, rate numeric, stock int, note text);
CREATE TEMP TABLE rejects (LIKE translit_reject);

-- The rows with their records. A slip is a row with one value typed the other way, which is to be rejected.
CREATE TEMP TABLE truth (LIKE target, record text, is_slip boolean);

CREATE FUNCTION pg_temp.number(value numeric, decimal_mark text, groups text, delimiter text) RETURNS text
RETURN (SELECT CASE WHEN strpos(written, delimiter) > 0 THEN '"' || written || '"' ELSE written END
        FROM replace(translate(regexp_replace(value::text, '(?<!\.\d*)(\d)(?=(\d{3})+(\.|$))', '\1_', 'g'), '.', decimal_mark),
                     '_', groups) AS written);

-- An ordinary table has a dozen or more varied dates, and amounts with two places. A hard one has
-- few rows, firsts of months, rates with three places, perhaps a program's points, and perhaps a slip.
CREATE FUNCTION pg_temp.invent(seed int, c countries, is_hard boolean, rate_mark text) RETURNS void LANGUAGE sql AS $$
    TRUNCATE truth;
    INSERT INTO truth
    SELECT id, day, due, amount, rate, stock, 'Lee, Ann',
           concat_ws(c.delimiter, id, CASE slip WHEN 1 THEN CASE c.date_order WHEN 'DMY' THEN '04/27/2024' ELSE '27/04/2024' END
                                                ELSE to_char(day, c.dates) END,
                     to_char(due, c.dates), pg_temp.number(amount, c.decimal, c.groups, c.delimiter),
                     CASE slip WHEN 2 THEN pg_temp.number(1.08, translate(rate_mark, '.,', ',.'), '', c.delimiter)
                               ELSE pg_temp.number(rate, rate_mark, '', c.delimiter) END,
                     pg_temp.number(stock, c.decimal, c.groups, c.delimiter), '"Lee, Ann"'),
           slip > 0
    FROM generate_series(1, CASE WHEN is_hard THEN 1 + pg_temp.below(30, seed, 1) ELSE 12 + pg_temp.below(40, seed, 1) END) AS id,
         LATERAL (SELECT date '2023-01-01' + (pg_temp.below(30, seed, 2) + id * 37) % 700 AS day,
                         (date '2024-01-01' + pg_temp.below(12, seed, id, 3) * interval '1 month')::date
                             + CASE WHEN is_hard THEN 0 ELSE id * 11 % 28 END AS due,
                         round((pg_temp.below(400000, seed, id, 4) - 50000) / 100.0,
                               CASE WHEN is_hard AND seed % 3 = 0 THEN 0 ELSE 2 END) AS amount,
                         round(1 + pg_temp.below(90000, seed, id, 5) / 1000.0, CASE WHEN is_hard THEN 3 ELSE 2 END) AS rate,
                         pg_temp.below(30000, seed, id, 6) AS stock) AS v,
         -- The slip of a date needs a column whose order is in question, and enough rows to show as one.
         LATERAL (SELECT CASE WHEN NOT is_hard OR id <> 25 THEN 0
                              WHEN seed % 2 = 0 AND c.dates ~ '^(FM)?(DD|MM)\W(FM)?(DD|MM)' THEN 1 ELSE 2 END) AS s (slip);
$$;

CREATE FUNCTION pg_temp.file(seed int, c countries, is_reversed boolean) RETURNS bytea
RETURN (SELECT convert_to(
            replace((ARRAY['', E'Sales 2024;;;;;;\n;;;;;;\n', E'Sales\nExported:;25.11.2024\n\n'])[1 + pg_temp.below(3, seed, 7)]
                    || 'ID;Day;Due;Amount;Rate;Stock;Note', ';', c.delimiter)
            || string_agg(E'\r\n' || record, '' ORDER BY CASE WHEN is_reversed THEN -id ELSE id END), 'UTF8')
        FROM truth);

-- 'exact', 'misread', or the column and the hint of a refusal.
CREATE FUNCTION pg_temp.outcome(file bytea, options jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    hint text;
    context text;
BEGIN
    DELETE FROM target;
    PERFORM translit_load('target', file, rejects => 'rejects', options => options);
    RETURN CASE WHEN ARRAY(SELECT target FROM target ORDER BY id)
                     = ARRAY(SELECT (id, day, due, amount, rate, stock, note)::target FROM truth WHERE NOT is_slip ORDER BY id)
                THEN 'exact' ELSE 'misread' END;
EXCEPTION WHEN bad_copy_file_format THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT, context = PG_EXCEPTION_CONTEXT;
    RETURN concat(substring(context FROM 'column (\w+)'), ' ', hint);
END $$;

-- Of the options that each hint offers, this takes the one that is true of the column in question.
CREATE FUNCTION pg_temp.follow_hints(file bytea, style jsonb, rate_mark text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    options jsonb := '{}';
    outcome text;
    asked text;
    facts jsonb;
BEGIN
    FOR round IN 1..6 LOOP
        outcome := pg_temp.outcome(file, options);
        EXIT WHEN outcome IN ('exact', 'misread');
        asked := split_part(outcome, ' ', 1);
        facts := CASE asked WHEN 'rate' THEN jsonb_build_object('decimal', rate_mark) ELSE style END;
        options := options || (SELECT offered FROM regexp_matches(outcome, 'options => ''([^'']*)''', 'g') AS quoted,
                                                   CAST(quoted[1] AS jsonb) AS offered
                               WHERE facts @> coalesce(offered -> 'formats' -> asked, offered) LIMIT 1);
    END LOOP;
    RETURN outcome;
END $$;

CREATE FUNCTION pg_temp.try(seed int, is_hard boolean, OUT unaided text, OUT is_steady boolean, OUT advised text)
LANGUAGE plpgsql AS $$
DECLARE
    c countries := countries FROM countries WHERE number = 1 + seed % 13;
    rate_mark text := CASE WHEN is_hard AND c.delimiter = ';' AND seed % 5 < 2 THEN '.' ELSE c.decimal END;
    style jsonb := jsonb_build_object('date_order', c.date_order, 'decimal', c.decimal);
    other text;
BEGIN
    PERFORM pg_temp.invent(seed, c, is_hard, rate_mark), set_config('datestyle', 'ISO, DMY', true);
    unaided := regexp_replace(pg_temp.outcome(pg_temp.file(seed, c, false), NULL), '.*options.*', 'refused');
    PERFORM set_config('datestyle', 'ISO, MDY', true);
    other := regexp_replace(pg_temp.outcome(pg_temp.file(seed, c, true), NULL), '.*options.*', 'refused');
    is_steady := unaided = other;
    advised := pg_temp.follow_hints(pg_temp.file(seed, c, false), style, rate_mark);
END $$;

SELECT is_hard, result.*, count(*)
FROM unnest('{f, t}'::boolean[]) AS is_hard, generate_series(1, CASE WHEN is_hard THEN 390 ELSE 130 END) AS seed,
     pg_temp.try(seed, is_hard) AS result
GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4;
