#!/usr/bin/env bash
# Runs every linter. Needs the build of tests/run.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/tools.sh
deploy/packages.sh clang-format-19 clang-tidy-22 node-typescript shellcheck

files() { git ls-files -z --cached --others --exclude-standard "$@"; }

files '*.cc' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck
ruff format --check .
ruff check .
mypy
tests/web/check.sh
buf format --diff --exit-code proto
buf lint proto
buf breaking proto --against tests/data/api-baseline.binpb

# Most files are reached through the build's unity files, which include them.
run-clang-tidy-22 -quiet -p build -j "$(nproc)" "^$PWD/(build/)?(server|client|tests)/"
