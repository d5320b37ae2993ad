#!/usr/bin/env bash
# Large files, plain and gzipped: the rows are right, and the backend's memory does not grow with them.
source tools/lib/test.sh

[[ -r /proc/self/status ]] || skip "needs /proc to see the backend's memory"
[[ -z ${SERVER_PROGRAM-} ]] || skip "under Valgrind, it would measure Valgrind"

files=$(sql -c 'SHOW data_directory')

sql <<'SQL'
CREATE UNLOGGED TABLE sales (id int, day date, amount numeric);
CREATE TABLE tree (id int PRIMARY KEY, parent int REFERENCES tree, note text);
CREATE TABLE notes (id int, note text);
CREATE TABLE rejects (LIKE translit_reject);
SQL

# peak STATEMENT...: how many MB they add to a new backend's greatest size. That counts address
# space, in which shared buffers are there from the start.
peak() {
	local size="SELECT substring(pg_read_file('/proc/self/status') FROM 'VmPeak:\s*(\d+)')::int / 1024"

	printf '%s\n' '\o /dev/null' "SELECT translit_load('notes', 'id,nöte');" "$size AS before \\gset" \
		'\set ON_ERROR_STOP off' "$@" '\o' "$size - :before;" | sql 2>"$SCRATCH/errors"
}

# The first telling values are half-way down, and a footer has to be found first.
awk 'BEGIN {
	print "id;day;amount"
	for (i = 1; i <= 1000000; i++) print i (i <= 500000 ? ";04/03/2024;1,250" : ";25/11/2024;0,5")
	print "End"
}' >"$files/sales.csv"
{ head -c 7777777 "$files/sales.csv" | gzip -1 && tail -c +7777778 "$files/sales.csv" | gzip -1; } >"$files/sales.gz"
for file in sales.csv sales.gz; do
	grown=$(peak 'TRUNCATE sales;' "SELECT translit_load_file('sales', '$file', options => '{\"footer\": 1}');")
	expect "the rows of $file" '1000000|2024-03-04|875000.000' "$(sql -c 'SELECT count(*), min(day), sum(amount) FROM sales')"
	((grown < 8)) || die "$file took $grown MB"
done

# A cut archive is the cause, whatever the first bad row is.
{ echo 'id;day;amount' && echo 'x;;' && seq -f '%.0f;;' 300000; } | gzip >"$SCRATCH/whole.gz"
head -c 300000 "$SCRATCH/whole.gz" >"$files/cut.gz"
expect_error 'cut short' sql -c "SELECT translit_load_file('sales', 'cut.gz')"
expect_error 'cut short' sql -c "SELECT translit_load_file('tree', 'cut.gz', rejects => 'rejects',
	options => '{\"columns\": [\"id\", \"parent\", null]}')"

# Putting parents first reads the rows backwards, which must not unzip the file again for each.
awk 'BEGIN {
	print "id,parent,note"
	for (i = 1; i < 30000; i++) printf "%d,%d,%0200d\n", i, i + 1, i
	print "30000,,\n-1,-2,"
}' | gzip >"$files/tree.gz"
expect 'a gzipped tree' '30001|30000|1' "$(sql -c "SET statement_timeout = '2min'" \
	-c "SELECT * FROM translit_load_file('tree', 'tree.gz', rejects => 'rejects')" 2>&1)"

# An archive of a few megabytes that would take minutes to read. Members are joined to make it.
for filler in '\n' '1;;\n'; do
	echo 'id;day;amount' | gzip >"$files/endless.gz"
	awk -v filler="$filler" 'BEGIN { for (i = 0; i < 4000000; i++) printf filler }' | gzip >"$SCRATCH/member"
	for _ in {1..500}; do cat "$SCRATCH/member"; done >>"$files/endless.gz"
	grown=$(peak 'SET statement_timeout = 500;' "SELECT translit_load_file('sales', 'endless.gz');" 'RESET statement_timeout;')
	grep -q 'statement timeout' "$SCRATCH/errors" || die "it was not cancelled: $(<"$SCRATCH/errors")"
	((grown < 8)) || die "an endless archive took $grown MB"
done

# The search for the header keeps nothing of the records that it has looked at.
awk 'BEGIN {
	for (i = 0; i < 250; i++) word = word "ж"
	print "id"
	for (i = 0; i < 100; i++) { for (k = 0; k < 400; k++) printf "%sé,", word; print "" }
}' >"$files/notes.csv"
grown=$(peak "SELECT translit_load_file('notes', 'notes.csv');")
((grown < 8)) || die "the search for the header took $grown MB"
