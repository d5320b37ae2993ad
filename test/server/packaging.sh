#!/usr/bin/env bash
# A clone, the PGXN archive and the Debian package each install outside the checkout, and run the
# first example. The clone and the archive hold the last commit.

source tools/lib/test.sh
source tools/lib/examples.sh

is_packaged_server || skip "the packages are tested on a distribution's own server"
need_packages git unzip
git rev-parse -q --verify HEAD >/dev/null || skip "this is not a git checkout"

# runs_example NAME DIRECTORY: on a server with what was installed in $SCRATCH/NAME-root.
runs_example() {
	overlay_server "$SCRATCH/$1-root"
	new_cluster "$1"
	use_cluster "$1"
	(cd "$2" && run_example examples/customers.sql | diff -u examples/customers.out -)
}

# installs_from_source NAME DIRECTORY
installs_from_source() {
	make -s -j"$(nproc)" -C "$2"
	make -s -C "$2" install DESTDIR="$SCRATCH/$1-root"
	runs_example "$@"
}

git clone -q "file://$PWD" "$SCRATCH/checkout"
installs_from_source clone "$SCRATCH/checkout"

make -s -C "$SCRATCH/checkout" dist
expect "files that make leaves for git to see" "" "$(git -C "$SCRATCH/checkout" status --porcelain)"
unzip -q -d "$SCRATCH/unzipped" "$SCRATCH"/checkout/translit-*.zip
unzipped=$(echo "$SCRATCH"/unzipped/translit-*)
expect "the version in META.json" "${unzipped##*-}" \
	"$(sql -v meta="$(<"$unzipped/META.json")" <<<"SELECT :'meta'::jsonb ->> 'version'")"
installs_from_source archive "$unzipped"

package=$(tools/deb "$SCRATCH")
[[ $(dpkg-deb --field "$package" Depends) == *libicu* ]] || die "the package does not depend on ICU"
[[ ${WITH_MECAB-} == no || $(dpkg-deb --field "$package" Depends) == *libmecab* ]] ||
	die "the package does not depend on MeCab"
dpkg-deb --extract "$package" "$SCRATCH/deb-root"
[[ ${WITH_MECAB-} == no ]] || grep -q 'Nara Institute' "$SCRATCH"/deb-root/usr/share/doc/*/copyright-ipadic /dev/null ||
	die "the package lacks the dictionary's notice"
runs_example deb "$(echo "$SCRATCH"/deb-root/usr/share/doc/*-translit)"
