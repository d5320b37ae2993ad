#!/usr/bin/env bash
# What was stored with release 1.0 is whole under today's library, after an update and a refresh,
# and after a restore of its dump. The updated extension is the same as a new one.
source tools/lib/test.sh

release=84ba91f
git cat-file -e "$release^{commit}" 2>/dev/null || skip "this checkout lacks release 1.0, $release"

# install_from CHECKOUT: its build replaces the one that the staged server has.
install_from() (
	cd "$1" || exit
	make_in "$(build_directory)" '' install DESTDIR="$SCRATCH/$(build_directory)"
)

mkdir -p "build/$release"
git archive "$release" | flock "build/$release" tar -x --skip-old-files -C "build/$release"
cmp translit--1.0.sql "build/$release/translit--1.0.sql" || die "the script of 1.0 has changed"

stage_server
install_from "build/$release"
new_cluster migrated
use_cluster migrated
new_database stored
expect 'the old version' 1.0 "$(sql -c "SELECT extversion FROM pg_extension WHERE extname = 'translit'")"
sql <<'SQL'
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

-- The update gives the loaders another argument.
CREATE TABLE ages (age integer);
CREATE VIEW loading AS SELECT * FROM translit_load('ages', E'age\n1\nx', rejects => 'rejects');
CREATE FUNCTION load_ages() RETURNS bigint
RETURN (SELECT rows_loaded FROM translit_load('ages', '2', NULL, NULL, false, NULL, NULL));

SELECT FROM translit_load('people', convert_to(
	E'name,age\nZoë,1\nЖуков,2\nΓιώργος,3\n王小明,4\n김민준,5\nمريم,6\nதமிழ்,7\nสมชาย,8\n€5,9\nAnn,old\n',
	'UTF8'), rejects => 'rejects');
SQL

# What no release may change.
contents() {
	sql -c 'SELECT name, plain, latin, age FROM people ORDER BY age' -c 'TABLE report ORDER BY 1' \
		-c 'TABLE rejects'
}
stored=$(contents)
expect 'rows stored' '9|1' "$(sql -c 'SELECT (SELECT count(*) FROM people), count(*) FROM rejects')"
pg_dump -f "$SCRATCH/dump.sql"
sql -c 'CREATE ROLE feeder' -c 'REVOKE EXECUTE ON FUNCTION translit_load_file FROM PUBLIC' \
	-c 'GRANT EXECUTE ON FUNCTION translit_load_file TO feeder'
pg_dump -f "$SCRATCH/dump_with_rights.sql"

# The extension is trusted, so its owner need be no superuser.
sql -c 'CREATE ROLE tenant LOGIN' -c 'CREATE DATABASE rented OWNER tenant'
sql -U tenant -d rented <<'SQL'
CREATE SCHEMA tools;
CREATE EXTENSION translit SCHEMA tools;
CREATE TABLE doses (dose text, spelled text GENERATED ALWAYS AS (tools.romanize(dose)) STORED);
INSERT INTO doses VALUES ('5 μg');
SQL

# Sessions that have loaded 1.0 may outlive the update. They get errors, and store nothing.
createdb pooled
sql -d pooled <<'SQL'
CREATE EXTENSION translit;
CREATE TABLE names (name text);
CREATE TABLE other ();
CREATE INDEX ON names (romanize(name));
INSERT INTO names VALUES ('а'), ('б');
SQL
new_standby replica

# await QUERY: a psql command that waits until the query is true on the primary.
await() {
	echo "\\! for _ in \$(seq 1200); do psql -XAt -d pooled -c \"$1\" | grep -qx t && break; sleep 0.1; done"
}

# old_session NAME HOST BEFORE AFTER: loads 1.0, and runs statements before and after the update.
old_session() {
	mkfifo "$SCRATCH/$1.ready" "$SCRATCH/$1.go"
	psql -XqAt -v VERBOSITY=sqlstate -h "$2" -d pooled >"$SCRATCH/$1" 2>&1 <<-SQL &
		SELECT romanize('ж'); $3
		\\! : >$SCRATCH/$1.ready; timeout 300 cat $SCRATCH/$1.go
		$4
	SQL
	sessions[$1]=$!
	: <"$SCRATCH/$1.ready"
}

# has_said NAME TEXT: waits for it to end.
has_said() {
	wait "${sessions[$1]}" || true
	expect "the $1 session of 1.0" "$2" "$(xargs <"$SCRATCH/$1")"
}

calls="SELECT romanize('ж'); SELECT romanize(name) FROM names;"
cursor="BEGIN; DECLARE reading CURSOR FOR SELECT romanize(name) FROM (VALUES ('а'), ('б')) AS v (name); FETCH reading;"
declare -A sessions
old_session idle "$PGHOST" '' "$calls INSERT INTO names VALUES ('в'); CALL translit_refresh();"
old_session reading "$PGHOST" "$cursor" 'TABLE other; FETCH reading;'
old_session standby "$SCRATCH/replica" "$cursor" "TABLE other; FETCH reading; ROLLBACK; $calls"
old_session waiting "$PGHOST" '' 'CALL translit_refresh();'
install_from .

# The refresh of 1.0 begins before the update commits, and goes on after it.
sql -d pooled <<SQL
BEGIN;
ALTER EXTENSION translit UPDATE;
CALL translit_refresh();
\\! : >$SCRATCH/waiting.go
$(await 'SELECT bool_or(NOT granted) FROM pg_locks')
COMMIT;
$(await "SELECT replay_lsn >= pg_current_wal_flush_lsn() FROM pg_stat_replication")
SQL
has_said waiting 'zh ERROR: 42883'
tee "$SCRATCH"/{idle,reading,standby}.go </dev/null
has_said idle 'zh ERROR: 55000 ERROR: 42883 ERROR: 42883 ERROR: 42883'
has_said reading 'zh a ERROR: 55000'
has_said standby 'zh a ERROR: 55000 ERROR: 55000 ERROR: 42883'
expect 'a new session' 2 "$(sql -d pooled -c 'SELECT count(romanize(name)) FROM names')"
stop_cluster replica
stop_cluster migrated
start_cluster migrated

# only_changes_are_refused HINT: 1.1 changes some results, and the objects that hold those await a refresh.
only_changes_are_refused() {
	expect 'unchanged results' '1|1|1|1' "$(sql -c 'SET enable_seqscan = off' -c "SELECT
		(SELECT count(*) FROM people WHERE translit(name) = 'Žukov'),
		(SELECT count(*) FROM people WHERE base_chars(name) = 'Zoe'),
		(SELECT count(*) FROM people WHERE replace_map(name, '{\"zoë\": \"Z\"}', 'word', true) = 'Z'),
		(SELECT count(*) FROM people WHERE age = 1 AND is_encodable(name, 'latin1'))")"
	for call in "romanize('ж')" "fit_encoding('ж', 'latin1')" "translit_rules('a', 'a > b;')" \
		"is_encodable('a', 'cp037')"; do
		expect_error "HINT:  $1" sql -c "SELECT $call"
	done
}

only_changes_are_refused 'Run ALTER EXTENSION translit UPDATE'
expect_error 'Run ALTER EXTENSION translit UPDATE' sql -c 'CALL translit_refresh()'
expect_error 'Run ALTER EXTENSION translit UPDATE' sql -c "INSERT INTO people VALUES ('ж')"
sql -c 'CREATE TABLE meanwhile (name text)' -c 'CREATE INDEX ON meanwhile (translit(name))' \
	-c "INSERT INTO meanwhile VALUES ('ж')"

# is_whole WHEN
is_whole() {
	expect "$1: contents" "$stored" "$(contents)"
	expect "$1: generated columns" 9 "$(sql -c 'SELECT count(*) FROM people
		WHERE (plain, latin, ascii) = (base_chars(name), translit(name), romanize(name))')"
	expect "$1: sound indexes" 9 "$(sql -c 'CREATE EXTENSION amcheck' -c "
		SELECT count(bt_index_check(indexrelid, heapallindexed => true))
		FROM pg_index WHERE indrelid = 'people'::regclass")"
	expect "$1: a load into the old tables" '2|1|1' "$(sql -c "
		SELECT * FROM translit_load('people', E'name,age\nBob,10\nEve,young\n', rejects => 'rejects')")"
}

# loaders_work WHEN
loaders_work() {
	expect "$1: stored calls of the loader" '2|1|1|1' "$(sql -c BEGIN -c 'SELECT *, load_ages() FROM loading' -c ROLLBACK)"
}

# rights_are_kept WHEN
rights_are_kept() {
	expect "$1: rights to the loader" 't|f' "$(sql -c "
		SELECT has_function_privilege('feeder', loader, 'EXECUTE'), has_function_privilege('public', loader, 'EXECUTE')
		FROM to_regproc('translit_load_file') AS loader")"
}

loaders_work 'before the update'
files="SELECT pg_relation_filenode('by_translit'), pg_relation_filenode('by_base_chars')"
old_files=$(sql -c "$files")
monitor='CREATE VIEW monitor AS SELECT generation, holder, version FROM translit_versions'
expect_error 'Drop it, update, and create it again' sql -c "$monitor" -c 'ALTER EXTENSION translit UPDATE'
sql -c 'DROP VIEW monitor' -c 'ALTER EXTENSION translit UPDATE' -c "$monitor"
only_changes_are_refused 'CALL translit_refresh()'
sql -c 'CALL translit_refresh()'
expect 'indexes that need no rebuilding' "$old_files" "$(sql -c "$files")"
loaders_work 'after the update'
rights_are_kept 'after the update'
sql -c 'REVOKE ALL ON FUNCTION translit_load_file FROM feeder' \
	-c 'GRANT EXECUTE ON FUNCTION translit_load_file TO PUBLIC'
is_whole 'after the update'

expect 'a spelling that 1.1 changes' 'f|t' "$(sql -U tenant -d rented -c 'CREATE TABLE before AS TABLE doses' \
	-c 'ALTER EXTENSION translit UPDATE' -c 'CALL tools.translit_refresh()' -c '
	SELECT doses.spelled = before.spelled, doses.spelled = tools.romanize(doses.dose) FROM doses, before')"

createdb restored
export PGDATABASE=restored
sql -f "$SCRATCH/dump.sql" >/dev/null
loaders_work 'after a restore'
is_whole 'after a restore'

# A GRANT in a dump names the old signature, so the extension has to start at the old version.
createdb with_rights
export PGDATABASE=with_rights
sql -c "CREATE EXTENSION translit VERSION '1.0'" -f "$SCRATCH/dump_with_rights.sql" \
	-c 'ALTER EXTENSION translit UPDATE' >/dev/null
rights_are_kept 'after a restore'

# catalog DATABASE: the extension's version, and its members with their definitions and rights.
catalog() {
	sql -d "$1" <<-'SQL'
		SELECT extversion FROM pg_extension WHERE extname = 'translit';
		SELECT pg_describe_object(classid, objid, 0), obj_description(objid, classid::regclass::name),
		       pg_get_functiondef(pg_proc.oid), pg_get_viewdef(pg_class.oid), relacl,
		       (SELECT array_agg(item ORDER BY item::text) FROM unnest(coalesce(proacl, acldefault('f', proowner))) AS item)
		FROM pg_depend
		LEFT JOIN pg_proc ON (classid, objid) = ('pg_proc'::regclass, pg_proc.oid)
		LEFT JOIN pg_class ON (classid, objid) = ('pg_class'::regclass, pg_class.oid)
		WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'translit')
		ORDER BY 1;
	SQL
}
new_database fresh
catalog fresh >"$SCRATCH/fresh"
expect 'the new version' 1.1 "$(head -n 1 "$SCRATCH/fresh")"
catalog stored | diff -u "$SCRATCH/fresh" -
