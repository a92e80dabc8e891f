# shellcheck shell=bash
# Sourced from the root of the repository: the linter, and real API servers for the conformance suite.

# conda_install FOLDER PROGRAM ARGUMENT...
conda_install() {
	[ -x "$1/bin/$2" ] || micromamba create -q -y -p "$1" -c conda-forge "${@:3}"
}

conda_install "$TOOLS/lint" golangci-lint --no-deps 'golangci-lint>=2.12'
export PATH="$TOOLS/lint/bin:$PATH"

export KUBELORE_TEST_SERVERS="$TOOLS/servers"
conda_install "$KUBELORE_TEST_SERVERS/etcd" etcd etcd
for release in 1.21 1.25 1.30 1.34; do
	conda_install "$KUBELORE_TEST_SERVERS/$release" kube-apiserver --no-deps "kubernetes-server=$release"
done
export KUBEBUILDER_ASSETS="$KUBELORE_TEST_SERVERS/1.34/bin"
