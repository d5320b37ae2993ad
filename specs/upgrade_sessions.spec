# A session follows what another does to the recorded version, also through a cached plan.

setup
{
	CREATE TABLE names (name text);
	CREATE INDEX names_index ON names (translit(name, 'Upper'));
	CREATE ROLE regress_heir;
	CREATE PROCEDURE upgrade() LANGUAGE plpgsql AS $$
	BEGIN
		EXECUTE replace(pg_get_functiondef('translit_record'::regproc), ', rules ', ', earlier rules ');
	END $$;
}

teardown
{
	DROP TABLE names;
	DROP PROCEDURE upgrade;
	DROP ROLE regress_heir;
	CALL translit_refresh();
}

session reader
setup			{ PREPARE folded AS SELECT translit('a', 'Upper'); }
step call		{ SELECT translit('a', 'Upper'); }
step execute	{ EXECUTE folded; }
step unrelated	{ SELECT base_chars('a'), bool_and(version ~ 'earlier') AS is_old, EXISTS (TABLE translit_versions) AS is_shown FROM translit_record(); }
step second		{ CALL translit_refresh(); }
teardown		{ DEALLOCATE folded; }

session owner
step upgrade	{ CALL upgrade(); }
step begin		{ BEGIN; }
step refresh	{ CALL translit_refresh(); }
step give		{ ALTER TABLE names OWNER TO regress_heir; }
step drop		{ DROP INDEX names_index; }
step commit		{ COMMIT; }

permutation call upgrade call begin refresh call commit call
permutation execute upgrade execute refresh execute

# Another family does not wait for a refresh, and a second refresh does.
permutation upgrade begin refresh unrelated second commit call

# A refresh waits for a change to a table, and does not act as the former owner.
permutation upgrade begin give second commit second call
permutation upgrade begin drop second commit call
