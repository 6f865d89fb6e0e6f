#!/usr/bin/env bash
# Lints all JavaScript, and checks the types of the pages' scripts against the proto files.
# tests/lint.sh runs it, with the tools on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."

biome lint --error-on-warnings

mkdir -p build
buf build proto --output '-#format=json' | python3 tests/web/message_types.py >build/messages.d.ts
tsc --project tests/web
