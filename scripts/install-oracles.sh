#!/usr/bin/env bash
# Installs the programs that `npm run test:oracle` compares upgate with, from conda-forge into .tools/.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
  echo "The oracle tests need micromamba on the PATH." >&2
  exit 1
fi

install() {
  local prefix=".tools/$1"
  shift
  [ -x "$prefix/bin/kube-apiserver" ] || micromamba create --yes --quiet --prefix "$PWD/$prefix" --override-channels --channel conda-forge "$@"
}

install current kubernetes-server=1.34 kubernetes-client=1.34 etcd kubernetes-helm kustomize crane actionlint jq
for version in 1.21 1.29 1.32; do
  install "$version" "kubernetes-server=$version"
done
