# shellcheck shell=bash
# Sourced from the root of the repository: the browser and the compilers that the tests of docs and site need.

web_apt_install() {
	local as_root=()
	[ "$(id -u)" -eq 0 ] || as_root=(sudo)
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

if ! command -v chromium >/dev/null && ! command -v chromium-browser >/dev/null && ! command -v google-chrome >/dev/null; then
	web_apt_install chromium fonts-dejavu-core
fi
command -v npm >/dev/null || web_apt_install nodejs npm
(cd .ci/web && npm install --no-audit --no-fund --no-package-lock --ignore-scripts --loglevel=error)

if ! command -v mkdocs >/dev/null; then
	[ -x "$TOOLS/mkdocs/bin/mkdocs" ] || micromamba create -q -y -p "$TOOLS/mkdocs" -c conda-forge mkdocs
	export PATH="$PATH:$TOOLS/mkdocs/bin"
fi
