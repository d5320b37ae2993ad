-- The one place in the tests that knows how the record of versions is kept.
--
-- CALL pg_temp.pretend_upgrade() stands in for another library: it puts every family of functions, or
-- those that match a regular expression, at the version "earlier". It needs a superuser.
CREATE PROCEDURE pg_temp.pretend_upgrade(families text DEFAULT '[\w ]+')
SET search_path = pg_catalog LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE regexp_replace(pg_get_functiondef(oid), format('(''(?:%s)'', \d+, )''[^'']*''', families),
	                       '\1''earlier''', 'g')
	FROM pg_proc WHERE proname = 'translit_record';
END $$;
