#!/usr/bin/env bash
# Checks the GitHub workflow with actionlint. Debian has none, so it comes from conda-forge where there is micromamba.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
cd "$root"

prefix=$root/build/actionlint
PATH=$PATH:$prefix/bin

install_packages lint
if ! has_program actionlint; then
    if ! has_program micromamba; then
        echo "the workflow: skipped, for there is neither actionlint nor micromamba to get it with"
        exit 0
    fi
    install_from_conda_forge "$prefix" actionlint
fi
actionlint .github/workflows/*.yml
echo "the workflow passes actionlint $(actionlint --version | sed -n 1p)"
