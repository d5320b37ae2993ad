-- Runs daily/job.sql on two days, as a role that is no superuser. Run it from the top of the checkout.

CREATE EXTENSION translit;
CREATE ROLE regress_clerk;
CREATE SCHEMA AUTHORIZATION regress_clerk;
SET ROLE regress_clerk;
SET client_min_messages = warning;
\set report `mktemp`
\setenv REPORT :report

\set day monday
BEGIN;
\ir daily/job.sql
COMMIT;

\set day tuesday
BEGIN;
\ir daily/job.sql
COMMIT;

SELECT source, line, record, message FROM rejects;
SELECT count(*) AS large_objects FROM pg_largeobject_metadata;
\echo `tail -c +4 "$REPORT" | tr -d '\r' && rm "$REPORT"`

RESET ROLE;
DROP OWNED BY regress_clerk;
DROP ROLE regress_clerk;
