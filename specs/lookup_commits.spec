# A lookup that another session writes to. Each call should see what a subquery in its place would.

setup
{
    CREATE TABLE plain AS SELECT 'a' AS key, 0 AS code;
    CREATE TABLE indexed AS TABLE plain;
    CREATE UNIQUE INDEX ON indexed (key);
    CREATE UNLOGGED TABLE unlogged AS TABLE plain;
    CREATE TABLE elsewhere (number integer);
    CREATE FUNCTION code(lookup regclass) RETURNS text LANGUAGE plpgsql AS $$
    BEGIN
        RETURN replace_list('a', lookup);
    END $$;
}

teardown
{
    DROP TABLE plain, indexed, unlogged, elsewhere;
    DROP FUNCTION code;
}

session writer
step begin    { BEGIN; }
step update   { UPDATE plain SET code = 1; UPDATE indexed SET code = 1; UPDATE unlogged SET code = 1; }
step delete   { DELETE FROM plain; }
step insert   { INSERT INTO plain VALUES ('a', 2); }
step truncate { TRUNCATE plain; }
step rename   { ALTER TABLE plain RENAME key TO search; }
step commit   { COMMIT; }
step lock     { DO $$ BEGIN PERFORM pg_advisory_lock(1); END $$; }
step unlock   { DO $$ BEGIN PERFORM pg_advisory_unlock(1); END $$; }

session bystander
step other    { INSERT INTO elsewhere VALUES (1); }

session reader
step committed    { BEGIN ISOLATION LEVEL READ COMMITTED; }
step repeatable   { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step read         { SELECT code('plain') AS plain, code('indexed') AS indexed, code('unlogged') AS unlogged; }
step own_other    { INSERT INTO elsewhere VALUES (2); }
step own_update   { UPDATE plain SET code = 3; }
step end          { COMMIT; }
step locks
{
    SELECT count(*) FROM pg_locks WHERE mode = 'SIReadLock' AND relation = 'plain'::regclass;
}
step read_slowly
{
    SELECT replace_list(key, 'plain') AS with_column, replace_list('a', 'plain') AS with_constant,
           code('plain') AS in_volatile
    FROM unnest(ARRAY['a', 'a']) WITH ORDINALITY AS keys (key, number)
    WHERE CASE WHEN number = 1 THEN true ELSE pg_advisory_xact_lock(1) IS NOT NULL END;
}

permutation committed read begin update read commit read end read
permutation repeatable read begin update read commit read end read

# The writer began before the first call, and a later commit has moved the snapshot's xmax past it.
permutation begin update other read commit read
permutation begin delete other read commit read insert read

# The reader's own commit leaves xmax and the running transactions as they were.
permutation committed own_other other read own_update end read

permutation read truncate read rename insert read

# A statement keeps its snapshot, while its volatile functions move on.
permutation lock read_slowly update unlock

# A serializable transaction locks what it reads, even if an earlier one has read it.
permutation read serializable read locks end
