# A load that waits for another session: its progress, a cancel, a timeout, and the other's outcome.
# The file's first row is bad, and the uncommitted 3500 holds the load up in its fourth batch.

setup
{
    CREATE TABLE numbers (n int PRIMARY KEY);
    CREATE TABLE rejects (LIKE translit_reject);
    CREATE FUNCTION file() RETURNS bytea
    RETURN (SELECT encode_text(E'n\nx\n' || string_agg(i::text, E'\n'), 'UTF-16')
            FROM generate_series(1, 5000) AS i);
}

teardown
{
    DROP TABLE numbers, rejects;
    DROP FUNCTION file();
}

session other
setup          { BEGIN; INSERT INTO numbers VALUES (3500); }
step commit    { COMMIT; }
step rollback  { ROLLBACK; }

session loader
setup          { RESET lock_timeout; }
step impatient { SET lock_timeout = 10; }
step load      { SELECT * FROM translit_load('numbers', file(), rejects => 'rejects'); }
step stored    { SELECT (SELECT count(*) FROM numbers) AS numbers, array(SELECT line FROM rejects ORDER BY 1) AS rejects; }

session watcher
step progress
{
    SELECT relid::regclass, command, tuples_processed, tuples_excluded,
           bytes_processed BETWEEN bytes_total / 2 AND bytes_total - 1 AS past_half
    FROM pg_stat_progress_copy WHERE datname = current_database();
}
step cancel    { SELECT pg_cancel_backend(pid) FROM pg_stat_progress_copy WHERE datname = current_database(); }

permutation load progress commit stored progress
permutation load rollback stored

# Neither is the fault of a row, so the load ends and leaves nothing.
permutation load(cancel) cancel stored progress rollback
permutation impatient load(*) stored rollback
