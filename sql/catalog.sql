-- What the extension declares of its functions.
CREATE TEMPORARY VIEW functions AS
SELECT pg_proc.*
FROM pg_proc JOIN pg_depend ON (classid, objid, deptype) = ('pg_proc'::regclass, pg_proc.oid, 'e')
WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'translit');

-- A function on values is IMMUTABLE and PARALLEL SAFE. These are the others.
SELECT proname AS unexpected, provolatile, proparallel
FROM functions
WHERE NOT 'internal'::regtype = ANY (proargtypes) AND
      concat(provolatile, proparallel) !~ CASE
          WHEN proname IN ('translit_load', 'translit_load_file', 'translit_create_table',
                           'translit_write', 'translit_refresh') THEN 'vu'
          WHEN proname IN ('encoding_scan', 'text_profile', 'replace_list', 'translit_format',
                           'translit_rows') THEN 'sr'
          WHEN proname IN ('translit_row', 'translit_ids', 'translit_version', 'translit_dependents',
                           'translit_record', 'replace_list_parallel') THEN 'ss'
          WHEN proname IN ('map_text', 'translit_read') THEN '[is].'
          ELSE 'is' END;

SELECT proname AS undescribed FROM functions WHERE obj_description(oid, 'pg_proc') IS NULL;
SELECT proname AS privileged FROM functions WHERE prosecdef OR proleakproof OR proconfig IS NOT NULL;

-- Nothing of ours runs for other people's DDL.
SELECT evtname FROM pg_event_trigger;
