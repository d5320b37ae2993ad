#!/usr/bin/env bash
# The build finds its libraries, says which, and stops if it cannot have what it was asked for.
source tools/lib/test.sh

is_packaged_server || skip "it stands on a distribution's own server and libraries"
[[ -z ${ICU_MAJOR-}${WITH_MECAB-}${MECAB_DICTIONARY-} ]] || skip "it chooses the libraries itself"

# plan [SETTING...]: what make would say at the end of a first build.
plan() {
	make -n -C "$SCRATCH" -f "$PWD/Makefile" "$@" | grep 'translit is built for'
}

# expect_plan TEXT [SETTING...]
expect_plan() {
	[[ $(plan "${@:2}") == *"$1"* ]] || die "expected \"$1\", got \"$(plan "${@:2}")\""
}

# other_icu DIRECTORY VERSION: another installation, made of links to the usual one.
other_icu() {
	mkdir -p "$1/pkgconfig"
	ln -s "$(pkg-config --variable=libdir icu-uc)"/libicu*.so* "$1"
	for part in i18n uc; do
		printf '%s\n' "libdir=$1" "Name: icu-$part" 'Description: another ICU' "Version: $2" \
			"Libs: -L$1 -licu$part" >"$1/pkgconfig/icu-$part.pc"
	done
}

# stand_in DIRECTORY PROGRAM OPTION ANSWER: the program, with another answer to one option.
stand_in() {
	mkdir -p "$1"
	cat >"$1/${2##*/}" <<-SCRIPT
		#!/bin/sh
		[ "\$1" = $3 ] || exec $(command -v "$2") "\$@"
		echo $4
	SCRIPT
	chmod +x "$1/${2##*/}"
}

icu=$(pkg-config --modversion icu-uc)
other_icu "$SCRATCH/icu" "$icu"
other_icu "$SCRATCH/icu60" 60.3
expect_error 'needs ICU 67 or later, but found 60.3' plan PKG_CONFIG_PATH="$SCRATCH/icu60/pkgconfig"
stand_in "$SCRATCH/bare" "$PG_CONFIG" --libdir "$SCRATCH"
bare=(plan PG_CONFIG="$SCRATCH/bare/pg_config")
PKG_CONFIG_LIBDIR=$SCRATCH expect_error "ICU's development files are missing" "${bare[@]}"
PKG_CONFIG_LIBDIR=$SCRATCH/icu/pkgconfig expect_error "zlib's development files are missing" "${bare[@]}"
expect_error 'server headers are missing' plan PG_CONFIG=/no/such/pg_config

# A server that was built with an ICU of its own.
cp -r "$(dirname "$("$PG_CONFIG" --pgxs)")/../.." "$SCRATCH/pgxs"
sed -i "s,^ICU_LIBS.*,ICU_LIBS = -L$SCRATCH/icu -licui18n," "$SCRATCH/pgxs/src/Makefile.global"
stand_in "$SCRATCH/server" "$PG_CONFIG" --pgxs "$SCRATCH/pgxs/src/makefiles/pgxs.mk"
expect_plan "ICU $icu in $SCRATCH/icu;" PG_CONFIG="$SCRATCH/server/pg_config"

# The dictionary where Red Hat has it, and directories that are not it.
mkdir -p "$SCRATCH/dic"
ln -s /var/lib/mecab/dic/ipadic-utf8 "$SCRATCH/dic/ipadic"
stand_in "$SCRATCH/red-hat" mecab-config --dicdir "$SCRATCH/dic"
PATH=$SCRATCH/red-hat:$PATH expect_plan "with $SCRATCH/dic/ipadic'"
expect_plan 'no Japanese readings, because WITH_MECAB is no' WITH_MECAB=no
expect_error 'is not in /no/such/directory' plan MECAB_DICTIONARY=/no/such/directory
expect_error 'dictionary in UTF-8 is not in' plan MECAB_DICTIONARY=/var/lib/mecab/dic/ipadic # EUC-JP
expect_error 'must be yes or no' plan WITH_MECAB=1

# ICU and MeCab are taken from where pkg-config and mecab-config say, not from the system's
# directories. A copy of the build need only be linked again.
stand_in "$SCRATCH/mecab" mecab-config --libs "-L$SCRATCH/mecab -lmecab"
ln -s "$(mecab-config --libs-only-L)"/libmecab.so* "$SCRATCH/mecab"
mkdir -p "$SCRATCH/tree/build"
cp -a Makefile translit* src tools "$SCRATCH/tree"
cp -a "$(build_directory)" "$SCRATCH/tree/build/relinked"
cd "$SCRATCH/tree" || exit
PATH=$SCRATCH/mecab:$PATH PKG_CONFIG_PATH=$SCRATCH/icu/pkgconfig make_in build/relinked ''
cd build/relinked || exit
for library in icu/libicui18n icu/libicuuc icu/libicudata mecab/libmecab; do
	[[ $(ldd translit.so) == *"$SCRATCH/$library."* ]] || die "$library is not in: $(ldd translit.so)"
done

# installs_as_under_sudo [SETTING...]: it installs that library, and writes nothing into the build.
installs_as_under_sudo() {
	touch "$SCRATCH/built"
	env -i PATH=/usr/bin:/bin make -s -f ../../Makefile install DESTDIR="$SCRATCH/root" "$@"
	expect 'files that the install made' '' "$(find . -newer "$SCRATCH/built")"
	cmp translit.so "$SCRATCH/root$("$PG_CONFIG" --pkglibdir)/translit.so"
}

installs_as_under_sudo
installs_as_under_sudo PG_CONFIG="$PG_CONFIG"

# A setting that differs asks for another build.
[[ $(make -n -f ../../Makefile install WITH_MECAB=no) == *'no Japanese readings'* ]] ||
	die "install ignored WITH_MECAB=no"

# So does a new ICU in the old one's place.
sed -i 's/^Version: .*/Version: 99.1/' "$SCRATCH"/icu/pkgconfig/*.pc
PKG_CONFIG_PATH=$SCRATCH/icu/pkgconfig make -s -f ../../Makefile build/src/base/utf8.o
[[ build/src/base/utf8.o -nt $SCRATCH/built ]] || die "a new ICU did not compile anything again"
