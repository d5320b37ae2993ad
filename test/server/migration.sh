#!/usr/bin/env bash
# What was stored with each release is whole under today's library, after an update and a refresh,
# and after a restore of its dump. The updated extension is the same as a new one.
source tools/lib/test.sh

declare -A commits=([1.0]=84ba91f [1.1]=61e8b7d)
for commit in "${commits[@]}"; do
	git cat-file -e "$commit^{commit}" 2>/dev/null || skip "this checkout lacks the release $commit"
done
git diff --exit-code "${commits[1.1]}" -- translit--1.0.sql translit--1.0--1.1.sql ||
	die "a released script has changed"

# restart_with CHECKOUT: its build replaces the one that the staged server has.
restart_with() {
	stop_cluster migrated
	(cd "$1" && make_in "$(build_directory)" '' install DESTDIR="$SCRATCH/$(build_directory)")
	start_cluster migrated
}

# What no release may change.
contents() {
	sql -c 'SELECT name, plain, latin, age FROM people ORDER BY age' -c 'TABLE report ORDER BY 1' \
		-c 'TABLE rejects'
}

# store: with the library and the scripts of $release.
store() {
	new_database "stored_$release"
	expect 'the old version' "$release" "$(sql -c "SELECT extversion FROM pg_extension WHERE extname = 'translit'")"
	sql -v release="$release" -f test/server/stored_objects.sql >/dev/null
	expect 'rows stored' '9|1' "$(sql -c 'SELECT (SELECT count(*) FROM people), count(*) FROM rejects')"
	contents >"$SCRATCH/contents"
	pg_dump -f "$SCRATCH/dump.sql"
	[[ $release == 1.0 ]] || sql <<-'SQL'
		-- These have the bare name of a function that has since been overloaded.
		CREATE VIEW mended AS SELECT (SELECT map_text(ARRAY['CafÃ©'], 'fix_mojibake')) AS names;
		CREATE FUNCTION mend(names text[]) RETURNS text[] RETURN map_text(names, 'fix_mojibake');
		CREATE TABLE mending (names text[] DEFAULT map_text(ARRAY['CafÃ©'], 'fix_mojibake')
		                      CHECK (names = map_text(names, 'fix_mojibake')));
	SQL

	# A dump with these needs the extension at its old version.
	createdb -T "stored_$release" "watched_$release"
	sql -d "watched_$release" <<-'SQL'
		REVOKE EXECUTE ON FUNCTION translit_load_file FROM PUBLIC;
		GRANT EXECUTE ON FUNCTION translit_load_file TO feeder;
		CREATE VIEW monitor AS SELECT generation, holder, version FROM translit_versions;
		CREATE FUNCTION name_keys(name text) RETURNS text RETURN 'mine';
	SQL
	pg_dump -d "watched_$release" -f "$SCRATCH/watched.sql"

	# The extension is trusted, so its owner need be no superuser.
	createdb -O tenant "rented_$release"
	sql -U tenant -d "rented_$release" <<-'SQL'
		CREATE SCHEMA "100%";
		CREATE EXTENSION translit SCHEMA "100%";
		CREATE TABLE words (word text, spelled text GENERATED ALWAYS AS ("100%".romanize(word)) STORED);
		INSERT INTO words VALUES ('เด็กๆ');
		CREATE VIEW monitor AS SELECT version FROM "100%".translit_versions;
	SQL
}

# only_changes_are_refused HINT: the objects that hold changed results await a refresh.
only_changes_are_refused() {
	local calls=("romanize('ж')" "fit_encoding('ж', 'latin1')")

	expect 'unchanged results' '1|1|1|1' "$(sql -c 'SET enable_seqscan = off' -c "SELECT
		(SELECT count(*) FROM people WHERE translit(name) = 'Žukov'),
		(SELECT count(*) FROM people WHERE base_chars(name) = 'Zoe'),
		(SELECT count(*) FROM people WHERE replace_map(name, '{\"zoë\": \"Z\"}', 'word', true) = 'Z'),
		(SELECT count(*) FROM people WHERE age = 1 AND is_encodable(name, 'latin1'))")"
	case $release in
	1.0) calls+=("translit_rules('a', 'a > b;')" "is_encodable('a', 'cp037')") ;;
	1.1) calls+=("name_key('ж')" "fix_mojibake('é')" "ts_lexize('base_chars', 'ς')") ;;
	esac
	for call in "${calls[@]}"; do
		expect_error "HINT:  $1" sql -c "SELECT $call"
	done
}

# is_whole WHEN
is_whole() {
	expect "$1: contents" "$(<"$SCRATCH/contents")" "$(contents)"
	expect "$1: generated columns" 9 "$(sql -c 'SELECT count(*) FROM people
		WHERE (plain, latin, ascii) = (base_chars(name), translit(name), romanize(name))')"
	expect "$1: sound indexes" t "$(sql -c 'CREATE EXTENSION amcheck' -c "
		SELECT count(bt_index_check(indexrelid, heapallindexed => true)) >= 9
		FROM pg_index WHERE indrelid = 'people'::regclass")"
	expect "$1: stored calls of the loader" '2|1|1|1' "$(sql -c 'SELECT *, load_ages() FROM loading')"
	expect "$1: a load into the old tables" '2|1|1' "$(sql -c "
		SELECT * FROM translit_load('people', E'name,age\nBob,10\nEve,young\n', rejects => 'rejects')")"
}

# update_watched WHEN: of a database with a grant, a view on the record, and a function in the way.
update_watched() {
	expect "$1: the user's function" mine "$(sql -c "SELECT name_keys('a')")"
	expect_error 'function public.name_keys(text) clashes' sql -c 'ALTER EXTENSION translit UPDATE'
	sql -c 'ALTER FUNCTION name_keys RENAME TO my_keys'
	sql -c 'ALTER EXTENSION translit UPDATE' -c 'CALL translit_refresh()' 2>"$SCRATCH/warning"
	grep -q 'no longer part of extension' "$SCRATCH/warning" || die "$1: no warning"
	expect "$1: the user's view" t "$(sql -c 'SELECT count(*) > 0 FROM monitor')"
	expect "$1: rights to the loader" 't|f' "$(sql -c "
		SELECT has_function_privilege('feeder', loader, 'EXECUTE'), has_function_privilege('public', loader, 'EXECUTE')
		FROM to_regproc('translit_load_file') AS loader")"
	is_whole "$1"
}

# clashes SIGNATURE: whether a function of the user's stops the update.
clashes() {
	if sql -c BEGIN -c "CREATE FUNCTION $1 RETURNS text LANGUAGE sql AS 'SELECT NULL'" \
		-c 'ALTER EXTENSION translit UPDATE' -c ROLLBACK 2>"$SCRATCH/error"; then
		echo no
	else
		grep -q "function.*${1%%(*}" "$SCRATCH/error" && echo yes
	fi
}

# catalog DATABASE: the extension's version, and its members with their definitions and rights.
catalog() {
	sql -d "$1" <<-'SQL'
		SELECT extversion FROM pg_extension WHERE extname = 'translit';
		SELECT pg_describe_object(classid, objid, 0), obj_description(objid, classid::regclass::name),
		       pg_get_functiondef(pg_proc.oid), proacl
		FROM pg_depend LEFT JOIN pg_proc ON (classid, objid) = ('pg_proc'::regclass, pg_proc.oid)
		WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'translit')
		ORDER BY 1;
		SELECT relname, relkind FROM pg_class WHERE relname ~ 'translit_' ORDER BY 1;
	SQL
}

update() {
	local files="SELECT pg_relation_filenode('by_translit'), pg_relation_filenode('by_base_chars')"
	local old_files signature

	export PGDATABASE=stored_$release
	if [[ $release == 1.0 ]]; then
		only_changes_are_refused 'Run ALTER EXTENSION translit UPDATE'
		expect_error 'Run ALTER EXTENSION translit UPDATE' sql -c 'CALL translit_refresh()'
		expect 'name_key(text)' yes "$(clashes 'name_key(text)')"
	else
		only_changes_are_refused 'CALL translit_refresh()'
		expect 'an overload from before' no "$(clashes 'clean_text(varchar)')"
	fi
	for signature in 'name_keys(text, text)' 'name_keys(int)' 'name_keys(VARIADIC text[])' \
		'fix_mojibake(text, name)' 'translit_write(text, int = 0)' 'translit_rows(int, bytea)'; do
		expect "$signature" yes "$(clashes "$signature")"
	done
	for signature in 'name_keys()' 'name_keys(text, text, text)' 'pg_temp.name_keys(text)' 'translit(varchar)'; do
		expect "$signature" no "$(clashes "$signature")"
	done

	old_files=$(sql -c "$files")
	sql -c 'ALTER EXTENSION translit UPDATE'
	only_changes_are_refused 'CALL translit_refresh()'
	sql -c 'CALL translit_refresh()'
	expect 'indexes that need no rebuilding' "$old_files" "$(sql -c "$files")"
	is_whole "after the update from $release"
	catalog "$PGDATABASE" | diff -u "$SCRATCH/fresh" -

	PGDATABASE=watched_$release update_watched "after the update from $release"

	# What the view depends on is now the tenant's own.
	export PGDATABASE=rented_$release
	expect "a spelling that has changed since $release" 'f|t' "$(sql -U tenant -c 'SET client_min_messages = error' \
		-c 'CREATE TABLE before AS TABLE words' -c 'ALTER EXTENSION translit UPDATE' -c 'CALL "100%".translit_refresh()' \
		-c 'SELECT words.spelled = before.spelled, words.spelled = "100%".romanize(words.word) FROM words, before')"
	expect "the owner of $release's record" tenant "$(sql -c "
		SELECT relowner::regrole FROM pg_class WHERE relname ~ '^translit_versions'")"
}

restore() {
	export PGDATABASE=restored_$release
	createdb "$PGDATABASE"
	sql -f "$SCRATCH/dump.sql" >/dev/null
	is_whole "after a restore from $release"

	export PGDATABASE=restored_watched_$release
	createdb "$PGDATABASE"
	sql -c "CREATE EXTENSION translit VERSION '$release'" -f "$SCRATCH/watched.sql" >/dev/null
	update_watched "after a restore at $release"

	createdb "dumped_again_$release"
	pg_dump | sql -d "dumped_again_$release" >/dev/null
	[[ $release == 1.0 ]] || expect 'stored names of a cleaner' '{Café}|{Café}|{Café}' "$(sql -d "dumped_again_$release" \
		-c "INSERT INTO mending DEFAULT VALUES RETURNING names, (TABLE mended), mend('{CafÃ©}')")"
}

stage_server
new_cluster migrated
use_cluster migrated
sql -c 'CREATE ROLE feeder' -c 'CREATE ROLE tenant LOGIN'
new_database fresh
catalog fresh >"$SCRATCH/fresh"
expect 'the new version' 1.2 "$(head -n 1 "$SCRATCH/fresh")"

for release in 1.0 1.1; do
	checkout=build/${commits[$release]}
	mkdir -p "$checkout"
	git archive "${commits[$release]}" | flock "$checkout" tar -x --skip-old-files -C "$checkout"
	restart_with "$checkout"
	store
	restart_with .
	update
	restore
done
