# A session follows what another does to the recorded version, also through a cached plan.

setup
{
	CREATE TABLE names (name text);
	CREATE INDEX names_index ON names (translit(name, 'Upper'));
}

teardown
{
	DROP TABLE names;
	CALL translit_refresh();
}

session reader
setup			{ PREPARE folded AS SELECT translit('a', 'Upper'); }
step call		{ SELECT translit('a', 'Upper'); }
step execute	{ EXECUTE folded; }
teardown		{ DEALLOCATE folded; }

session owner
step upgrade	{ UPDATE translit_versions SET version = 'earlier'; }
step begin		{ BEGIN; }
step refresh	{ CALL translit_refresh(); }
step commit		{ COMMIT; }

permutation call upgrade call begin refresh call commit call
permutation execute upgrade execute refresh execute
