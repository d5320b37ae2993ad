#!/usr/bin/env bash
# The library has the parts that the build found.
source tools/lib/test.sh

# sql/romanize_japanese.sql accepts a library without MeCab, so it would not notice one that lost it.
if [[ ${WITH_MECAB-} != no && -f /var/lib/mecab/dic/ipadic-utf8/sys.dic ]] && command -v mecab-config; then
	expect 'a reading from MeCab' Sapporo "$(sql -c "SELECT initcap(romanize('札幌', 'ja'))")"
fi
