# shellcheck shell=bash
# Installing what is missing: Debian's or Ubuntu's packages, and servers from conda-forge.

as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Quiet unless it fails.
apt_get() {
	as_root env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 apt-get -qq "$@" &>"$SCRATCH/apt" ||
		{ tail -n 20 "$SCRATCH/apt" >&2 && false; }
}

# need_packages NAME...: installs those that are missing. On other systems that is up to the user.
# Tools that run side by side take turns, with this file as their lock.
need_packages() {
	command -v dpkg-query >/dev/null || return 0
	{ flock 9 && install_missing "$@" 9<&-; } 9<tools/lib/packages.sh
}

install_missing() {
	local package missing=()

	for package; do
		[[ $(dpkg-query -Wf '${db:Status-Status} ' "$package" 2>&1) =~ (^| )installed ]] ||
			missing+=("$package")
	done
	((${#missing[@]} > 0)) || return 0

	echo "Installing missing packages: ${missing[*]}" >&2
	apt_get update || true # one broken source need not stop the others
	without_main_cluster apt_get install -y --no-install-recommends "${missing[@]}" ||
		die "could not install ${missing[*]}"
}

# Debian's server package would otherwise create a cluster and start it on port 5432.
without_main_cluster() (
	local setting=/etc/postgresql-common/createcluster.d/translit-setup.conf

	trap 'as_root rm -f "$setting"' EXIT
	echo 'create_main_cluster = false' | as_root install -D -m 644 /dev/stdin "$setting"
	"$@"
)

# The major version of the newest packaged server here, or else the distribution's own.
packaged_major() {
	local servers=(/usr/lib/postgresql/[1-9][0-9]/bin/postgres)

	if ((${#servers[@]} > 0)); then
		cut -d/ -f5 <<<"${servers[-1]}"
	else
		command -v apt-get >/dev/null || die "found no PostgreSQL server: set PG_CONFIG"
		{ flock 9 && apt_get update 9<&-; } 9<tools/lib/packages.sh || true
		apt-cache depends postgresql | sed -n 's/.*Depends: postgresql-\([0-9]*\)$/\1/p'
	fi
}

has_server_and_headers() {
	[[ -x $("$1" --bindir)/postgres && -f $("$1" --includedir-server)/postgres.h ]]
} 2>/dev/null

# need_build_packages [NAME...]: installs what a build needs, and those named. Sets PG_CONFIG.
need_build_packages() {
	local major
	local packages=(gcc libc6-dev make pkg-config libicu-dev zlib1g-dev libmecab-dev mecab-ipadic-utf8)

	if [[ -z ${PG_CONFIG-} ]] && ! has_server_and_headers pg_config; then
		major=$(packaged_major)
		((major >= 15)) || die "needs PostgreSQL 15 or later, not $major: see apt.postgresql.org"
		packages+=("postgresql-$major" "postgresql-server-dev-$major")
		PG_CONFIG=/usr/lib/postgresql/$major/bin/pg_config
	fi
	need_packages "${packages[@]}" "$@"
	has_server_and_headers "${PG_CONFIG:=pg_config}" ||
		die "$PG_CONFIG does not describe a PostgreSQL server with its headers"
	PG_CONFIG=$("$PG_CONFIG" --bindir)/pg_config
	export PG_CONFIG
}

server_major() {
	"$PG_CONFIG" --version | sed -E 's/^PostgreSQL ([0-9]+).*/\1/'
}

is_packaged_server() {
	[[ $PG_CONFIG == /usr/lib/postgresql/* ]]
}

# conda_environment NAME PACKAGE...: prints the directory of these packages from conda-forge,
# installing them the first time.
conda_environment() {
	local cache=${XDG_CACHE_HOME:-$HOME/.cache}/translit

	((EUID != 0)) || cache=/var/cache/translit # the server's user cannot read root's home
	mkdir -p "$cache"
	(
		flock 9
		[[ $(cat "$cache/$1/complete" 2>/dev/null) != "${*:2}" ]] || exit 0
		command -v micromamba >/dev/null ||
			die "$2 comes from conda-forge through micromamba, which is not on PATH"
		echo "Installing ${*:2} from conda-forge in $cache/$1" >&2
		rm -rf "${cache:?}/$1"
		micromamba create -qy -p "$cache/$1" --override-channels -c conda-forge "${@:2}" >&2
		echo "${*:2}" >"$cache/$1/complete"
	) 9>"$cache/lock"
	echo "$cache/$1"
}

# conda_pg_config MAJOR: prints the pg_config of conda-forge's server.
conda_pg_config() {
	local prefix

	[[ $1 =~ ^[0-9]+$ ]] || die "\"$1\" is not a major version of PostgreSQL, such as 18"
	prefix=$(conda_environment "pg$1" "postgresql=$1" zlib)
	echo "$prefix/bin/pg_config"
}

# use_icu MAJOR: later builds take conda-forge's ICU, whichever one the server has.
use_icu() {
	[[ $1 =~ ^[0-9]+$ ]] || die "\"$1\" is not a major version of ICU, such as 67"
	PKG_CONFIG_PATH=$(conda_environment "icu$1" "icu=$1" zlib)/lib/pkgconfig
	export PKG_CONFIG_PATH ICU_MAJOR=$1
}
