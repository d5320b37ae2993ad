# shellcheck shell=bash
# Building for the server of $PG_CONFIG, and running that build without installing it.

SANITIZE='-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all'

# Each server has its own, build/usr-lib-postgresql-15, and one more for each chosen ICU.
build_directory() {
	local prefix=${PG_CONFIG%/bin/pg_config}

	prefix=${prefix#/}
	echo "build/${prefix//[^[:alnum:]]/-}${ICU_MAJOR:+-icu$ICU_MAJOR}"
}

# make_in DIRECTORY CFLAGS [ARGUMENT...]: make, two levels below the top. Empty CFLAGS are the
# server's own.
make_in() {
	local directory=$1 flags=$2 settings=()

	mkdir -p "$directory"
	# conda-forge's servers name a compiler, flags and a header that only their build machine had.
	if ! command -v "$("$PG_CONFIG" --cc | cut -d' ' -f1)" >/dev/null; then
		flags="${flags:--O2 -g -Wall -fno-strict-aliasing -fwrapv} -idirafter ../../tools/lib/include"
		settings+=(CC=gcc)
	fi
	[[ -z $flags ]] || settings+=("CFLAGS=$flags")
	# By itself, install would take the settings of the last build.
	[[ " ${*:3} " != *' install '* ]] || settings+=(all)
	flock "$directory" make -s -j"$(nproc)" -C "$directory" -f ../../Makefile \
		PG_CONFIG="$PG_CONFIG" "${settings[@]}" "${@:3}" >/dev/null
}

# build_unit_test test/unit/NAME_test.c: prints the program's path.
build_unit_test() {
	# The server's own flags round floats in this way too, which matters on 32-bit x86.
	make_in "$(build_directory)-sanitized" "-Wall -fexcess-precision=standard $SANITIZE" "${1%.c}" &&
		echo "$(build_directory)-sanitized/${1%.c}"
}

# link_missing DIRECTORY ROOT: links to each entry of DIRECTORY that ROOT/DIRECTORY lacks.
link_missing() {
	local entry missing=()

	for entry in "$1"/*; do
		[[ -e $2$entry ]] || missing+=("$entry")
	done
	ln -s "${missing[@]}" "$2$1"
}

# copy_server ROOT: PostgreSQL finds its files relative to its programs, so those are copies and
# the rest are links.
copy_server() {
	local sharedir

	sharedir=$("$PG_CONFIG" --sharedir)
	mkdir -p "$SERVER_BIN"
	cp -r "$("$PG_CONFIG" --bindir)/." "$SERVER_BIN"
	link_missing "$("$PG_CONFIG" --pkglibdir)" "$1"
	link_missing "$sharedir/extension" "$1"
	link_missing "$sharedir" "$1"
}

# clone_environment PREFIX ROOT: conda-forge's server only runs where it was installed, so
# micromamba installs it again, from its cache. It wants the directory to itself while it does.
clone_environment() {
	mv "$2$1" "$2/extension"
	micromamba create -qy -p "$2$1" --clone "$1" >&2
	cp -r --remove-destination "$2/extension/." "$2$1"
	rm -r "$2/extension"
}

# overlay_server ROOT: completes ROOT, where the extension is installed as under DESTDIR, to a
# copy of the server, and puts its programs first on PATH and in $SERVER_BIN.
overlay_server() {
	local bindir

	bindir=$("$PG_CONFIG" --bindir)
	export SERVER_BIN=$1$bindir PATH=$1$bindir:$PATH
	if [[ -d ${bindir%/bin}/conda-meta ]]; then
		clone_environment "${bindir%/bin}" "$1"
	else
		copy_server "$1"
	fi
}

# stage_server: builds the extension and overlays it on the server. For a second server:
#   old_bin=$SERVER_BIN; PG_CONFIG=$(conda_pg_config 18); stage_server
stage_server() {
	local directory

	directory=$(build_directory)
	make_in "$directory" '' install DESTDIR="$SCRATCH/$directory" || die "the build failed"
	overlay_server "$SCRATCH/$directory"
}
