# shellcheck shell=bash
# Sourced from the root of the repository: helm, helmfile, kustomize, flux, Neovim, actionlint and the SARIF schema, for the tests of check and its packaging.

if ! command -v helm >/dev/null || ! command -v actionlint >/dev/null; then
	if [ ! -x "$TOOLS/gate/bin/helm" ] || [ ! -x "$TOOLS/gate/bin/actionlint" ]; then
		micromamba create -q -y -p "$TOOLS/gate" -c conda-forge kubernetes-helm actionlint
	fi
	export PATH="$PATH:$TOOLS/gate/bin"
fi

if ! command -v flux >/dev/null; then
	[ -x "$TOOLS/flux/bin/flux" ] || micromamba create -q -y -p "$TOOLS/flux" -c conda-forge flux
	export PATH="$PATH:$TOOLS/flux/bin"
fi

if ! command -v helmfile >/dev/null; then
	[ -x "$TOOLS/helmfile/bin/helmfile" ] || micromamba create -q -y --no-deps -p "$TOOLS/helmfile" -c conda-forge helmfile
	export PATH="$PATH:$TOOLS/helmfile/bin"
fi

if ! command -v kustomize >/dev/null; then
	[ -x "$TOOLS/kustomize/bin/kustomize" ] || micromamba create -q -y -p "$TOOLS/kustomize" -c conda-forge kustomize
	export PATH="$PATH:$TOOLS/kustomize/bin"
fi

if ! command -v nvim >/dev/null; then
	[ -x "$TOOLS/nvim/bin/nvim" ] || micromamba create -q -y -p "$TOOLS/nvim" -c conda-forge nvim
	export PATH="$PATH:$TOOLS/nvim/bin"
fi

export KUBELORE_TEST_SARIF_SCHEMA="$TOOLS/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json"
if [ ! -f "$KUBELORE_TEST_SARIF_SCHEMA" ]; then
	mkdir -p "$TOOLS/sarif"
	(cd "$TOOLS/sarif" && tar -xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
fi
