#!/usr/bin/env bash
# The Python program among the recipes runs as it is printed.
source tools/lib/test.sh

command -v dpkg-query >/dev/null || skip "psycopg comes from Debian's or Ubuntu's package"
need_packages python3-psycopg

program=$(sed -n '/^...python$/,/^...$/{//!p}' docs/recipes.md)
expect 'the counts' '(2, 2, 0)' "$(/usr/bin/python3 -c "$program")"
expect 'the rows' '𠮷田,Орлова' "$(sql -c "SELECT string_agg(manager, ',' ORDER BY office DESC) FROM offices")"
