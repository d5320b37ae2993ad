#!/usr/bin/env bash
# A vendor's name for a code page means the same table here as in glibc's iconv.
source tools/lib/test.sh

iconv --version 2>&1 | grep -qi 'glibc\|gnu libc' || skip "iconv is not glibc's"

# Every byte, and for a double-byte page some 2,000 pairs that all three of them define.
sql <<'SQL'
CREATE VIEW single AS
SELECT substr(int4send(byte), 4) AS code FROM generate_series(1, 255) AS byte;
CREATE VIEW double AS
SELECT substr(int4send(256 * lead + trail), 3) AS code
FROM generate_series(x'b0'::int, x'c5'::int) AS lead, generate_series(x'a1'::int, x'fe'::int) AS trail
UNION ALL SELECT code FROM single WHERE code < '\x80';
SQL

# agrees CODES PAGE: the bytes that have a character decode as in iconv, and no others do.
agrees() {
	local data="(SELECT string_agg(code, '' ORDER BY code) FROM $1)" theirs

	theirs=$(sql -c "SELECT encode($data, 'base64')" | base64 -d |
		{ iconv -c -f "$2" -t UTF-8 || true; } | od -An -v -tx1 | tr -d ' \n')
	expect "$2" "$theirs" "$(sql -c "SELECT encode(convert_to(
		replace(decode_text($data, '$2', 'replace'), U&'\FFFD', ''), 'UTF8'), 'hex')")"
}

for page in cp{437,737,775,850,852,855,857,858,860,861,862,863,865,866,869,874} \
	cp125{0,1,2,3,4,6,7} cp{037,273,280,284,297,500,1025,1047} cp114{0..9} \
	ISO-8859-{1..10} ISO-8859-1{3..6} KOI8-R KOI8-U; do
	agrees single "$page"
done
for page in cp936 cp949 cp950; do
	agrees double "$page"
done
