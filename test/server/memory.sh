#!/usr/bin/env bash
# Errors and cancels, over and over, leave a backend's memory flat and its results right.
source tools/lib/test.sh

# The endless queries below would be compiled, and LLVM keeps memory of its own.
export PGOPTIONS='-c jit=off'

sql <<'SQL'
CREATE DOMAIN short AS text CHECK (length(VALUE) < 3);
CREATE TYPE narrow AS (fixed varchar(1), checked short);

CREATE TABLE failing (state text, call text);
INSERT INTO failing VALUES
	('22023', $$translit('a', '[:Latin:] Upper; [' || $1)$$),
	('22023', $$translit('a', 'Any-Hex; [:Nope' || $1 || ':] Remove')$$),
	('54000', $$translit('a', repeat('Lower;', 33) || $1)$$),
	('54000', $$translit('a', repeat('Any-Hex;', 8))$$),
	('22021', $$translit('\u0000', 'Hex-Any; Lower')$$),
	('22023', $$translit_rules('a', ':: NFD; [:L:] > &Upper(b); c' || $1)$$),
	('54000', $$translit_rules('a', 'a > | a;')$$),
	('22001', $$translit_row(ROW('щ', 'a')::narrow, 'Russian-Latin/BGN')$$),
	('23514', $$translit_row(ROW('a', 'щ')::narrow, 'Russian-Latin/BGN')$$),
	('22023', $$romanize('щ', 'no tag ' || $1)$$),
	('22P05', $$romanize('щ😀', 'uk', 'error')$$),
	('22P05', $$fit_encoding('щ é 😀', 'ibm-37', on_unknown => 'error')$$);

CREATE TABLE slow (engine text, call text);
INSERT INTO slow VALUES
	('compiled', $$translit(value, 'Any-Latin; Latin-ASCII')$$),
	('compiled', $$translit(value, 'Any-Hex; Hex-Any')$$),
	('icu', $$translit(value, 'Greek-Latin; Upper')$$),
	('compiled', $$translit_rules(value, '([:L:]+) > &Title($1);')$$),
	('compiled', $$translit_row(sample, 'NFD')::text$$),
	('compiled', $$base_chars(value)$$),
	('compiled', $$fit_length(clean_text(fix_mojibake(value || 'Ã©')), 9000, 'UTF-16LE')$$),
	('compiled', $$map_text(sample, 'clean_text')::text$$),
	('compiled', $$romanize(value)$$),
	('compiled', $$name_key(value)$$),
	('compiled', $$fit_encoding(value, 'LATIN1')$$);

-- It depends on the row, or the planner would fold the calls.
CREATE FUNCTION sample(number bigint, OUT value text, OUT other bigint) LANGUAGE plpgsql AS $$
BEGIN
	value := repeat(U&'Щука αυγό 中文 การเรียน e\0323\0301 ½ ', 1000);
END $$;

CREATE FUNCTION query(slow, row_count bigint) RETURNS text
RETURN format('SELECT max(md5(%s)) FROM (SELECT generate_series(1, %s)) AS row (number), '
	'sample(number)', $1.call, row_count);

CREATE VIEW contexts AS SELECT sum(total_bytes)::bigint / 1024 AS kb FROM pg_backend_memory_contexts
	WHERE name LIKE 'translit%' OR name = 'TopMemoryContext';

-- This also sees what ICU takes from malloc(). Under Valgrind it would measure Valgrind.
CREATE VIEW process AS
SELECT CASE WHEN pg_read_file('/proc/self/maps') LIKE '%valgrind%' THEN 0
	ELSE substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\s*(\d+)')::bigint END AS kb;

CREATE PROCEDURE fail(first integer, last integer) LANGUAGE plpgsql AS $$
DECLARE
	each failing;
BEGIN
	FOR round IN first..last LOOP
		FOR each IN TABLE failing LOOP
			BEGIN
				EXECUTE 'SELECT ' || each.call USING round;
				RAISE 'no error from %', each.call;
			EXCEPTION WHEN OTHERS THEN
				IF SQLSTATE <> each.state THEN RAISE; END IF;
			END;
		END LOOP;
	END LOOP;
END $$;
SQL

# What psql is to run for these steps.
results() {
	echo "SELECT 'SET translit.engine = ' || engine, query(slow, 1) FROM slow \\gexec"
	echo 'RESET translit.engine;'
}

cancels() {
	echo '\set ON_ERROR_STOP off'
	echo "SELECT 'SET translit.engine = ' || engine, 'SET statement_timeout = ' || milliseconds,
		query(slow, 1e15::bigint), 'RESET statement_timeout'
		FROM generate_series($1, $2) AS milliseconds, slow ORDER BY milliseconds \\gexec"
	echo '\set ON_ERROR_STOP on'
	echo 'RESET translit.engine;'
}

# The first cancels come while rules are compiled and machines are learnt.
undisturbed=$(results | sql)
expect 'results after cancels' "$undisturbed" \
	"$({ cancels 5 12 && results; } | sql 2>/dev/null)"

growth=$(
	sql 2>"$SCRATCH/errors" <<-SQL | tail -1
		$(results)
		CALL fail(1, 100);
		$(cancels 5 8)
		SELECT contexts.kb AS contexts, process.kb AS process FROM contexts, process \gset
		CALL fail(101, 2100);
		$(cancels 5 29)
		SELECT contexts.kb - :contexts, process.kb - :process FROM contexts, process;
	SQL
)
expect 'other errors' '' "$(grep -v -e 'statement timeout' -e '^CONTEXT' "$SCRATCH/errors")"
(($(grep -c 'statement timeout' "$SCRATCH/errors") >= 8 * 29)) || die 'some calls were not cancelled'

[[ $growth =~ ^-?[0-9]+\|-?[0-9]+$ ]] || die "expected two amounts of memory, got \"$growth\""

# 24,000 errors and 200 cancels: a small block lost in each error shows, or a buffer in each cancel.
((${growth%|*} < 64)) || die "memory contexts grew by ${growth%|*} kB"
((${growth#*|} < 1024)) || die "the process grew by ${growth#*|} kB"
