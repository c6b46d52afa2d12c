#!/usr/bin/env bash
# Lints the page that build_page.sh made, and tests it in Chromium against the program:
# check_page.sh target/release/icosasim
set -euo pipefail
ICOSASIM=$(realpath "$1")
export ICOSASIM
cd "$(dirname "$0")/.."

PATH=$PATH:$PWD/target/actionlint/bin
command -v actionlint >/dev/null || micromamba create --yes --quiet --prefix "$PWD/target/actionlint" --channel conda-forge actionlint
actionlint

[[ -n ${CHROMIUM:-} ]] || scripts/debian_install.sh chromium
cd bindings/web
npm run --silent lint
npm test
