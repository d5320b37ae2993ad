#!/usr/bin/env bash
# The library has the parts that the build found.
source tools/lib/test.sh

# sql/romanize_japanese.sql accepts a library without MeCab, so it would not notice one that lost it.
if [[ ${WITH_MECAB-} != no && -f /var/lib/mecab/dic/ipadic-utf8/sys.dic ]] && command -v mecab-config; then
	expect 'a reading from MeCab' Sapporo "$(sql -c "SELECT initcap(romanize('札幌', 'ja'))")"
fi

# ICU and MeCab are taken from where pkg-config and mecab-config say, not from the system's
# directories. The other installations here are links to the usual ones.
is_packaged_server || exit 0
mkdir "$SCRATCH"/{icu,mecab}
ln -s "$(pkg-config --variable=libdir icu-uc)"/libicu*.so* "$SCRATCH/icu"
for part in i18n uc; do
	printf '%s\n' "Name: icu-$part" 'Description: another ICU' 'Version: 1' \
		"Libs: -L$SCRATCH/icu -licu$part" >"$SCRATCH/icu/icu-$part.pc"
done
wanted=(icu/libicui18n icu/libicuuc icu/libicudata)
if [[ ${WITH_MECAB-} != no ]] && command -v mecab-config; then
	ln -s "$(mecab-config --libs-only-L)"/libmecab.so* "$SCRATCH/mecab"
	cat >"$SCRATCH/mecab/mecab-config" <<-SCRIPT
		#!/bin/sh
		[ "\$1" = --libs ] || exec $(command -v mecab-config) "\$@"
		echo -L$SCRATCH/mecab -lmecab
	SCRIPT
	chmod +x "$SCRATCH/mecab/mecab-config"
fi

# A copy of the build need only be linked again.
relinked=$(build_directory)-relinked-$$
cp -a "$(build_directory)" "$relinked"
PATH=$SCRATCH/mecab:$PATH PKG_CONFIG_PATH=$SCRATCH/icu make_in "$relinked" '' || true
libraries=$(ldd "$relinked/translit.so")
searched=$(readelf --dynamic "$relinked/translit.so" | grep RPATH || true)
rm -r "$relinked"
for library in "${wanted[@]}"; do
	[[ $libraries == *"$SCRATCH/$library."* ]] || die "$library is not among: $libraries"
done
[[ ! -e $SCRATCH/mecab/mecab-config || $searched == *"$SCRATCH/mecab"* ]] ||
	die "MeCab's directory is not searched: $searched"
