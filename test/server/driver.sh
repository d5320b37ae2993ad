#!/usr/bin/env bash
# The Python program in the manual runs as it is printed.
source tools/lib/test.sh

command -v dpkg-query >/dev/null || skip "psycopg comes from Debian's or Ubuntu's package"
need_packages python3-psycopg

program=$(sed -n '/^...python$/,/^...$/{//!p}' docs/loading.md)
expect 'the counts' '(2, 2, 0)' "$(cp examples/data/offices-utf16.txt "$SCRATCH/offices.txt" && cd "$SCRATCH" &&
	/usr/bin/python3 -c "$program")"
expect 'the rows' '𠮷田,Орлова' "$(sql -c "SELECT string_agg(manager, ',' ORDER BY office DESC) FROM offices")"
expect 'the written file' 'office,manager' "$(iconv -f UTF-16 -t UTF-8 "$SCRATCH/offices.csv" | head -1)"
