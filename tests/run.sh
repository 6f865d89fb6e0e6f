#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/tools.sh

deploy/build.sh build all -DSNAKEPIT_BUILD_TESTS=ON -DSNAKEPIT_BUILD_PYTHON=ON \
  -DSNAKEPIT_WERROR="${CI:-OFF}"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure
pytest tests --numprocesses auto
