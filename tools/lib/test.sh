# shellcheck shell=bash
# What a test/server/*.sh script sources: common.sh, and ways to assert. The script starts at the
# top of the checkout, with PGHOST and PGDATABASE naming a new database that has the extension.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# expect WHAT WANTED ACTUAL
expect() {
	[[ $3 == "$2" ]] || die "$1: expected \"$2\", got \"$3\""
}

# expect_error TEXT COMMAND...: the command fails, and says TEXT.
expect_error() {
	local output

	! output=$("${@:2}" 2>&1) || die "expected \"$1\", but this succeeded: ${*:2}"
	[[ $output == *"$1"* ]] || die "expected \"$1\", got \"$output\""
}

# pretend_upgrade: puts the database's record at another version, as a new library would.
pretend_upgrade() {
	PGOPTIONS='' sql -U postgres -f test/pretend_upgrade.sql -c 'CALL pg_temp.pretend_upgrade()'
}

# skip WHY: ends a test that cannot run on this machine.
skip() {
	echo "$1"
	exit 77
}
