#!/usr/bin/env bash
# Usage: generate_stubs.sh [FOLDER]
# Writes the stubs in snakepit/v1. They are committed so that installing the
# package needs no protoc. Use Debian 12's protoc 3.21: its output works with
# every later protobuf runtime, which that of newer versions does not.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:-$here}

cd "$here/../../proto"
protoc -I . --python_out="$out" --pyi_out="$out" --grpc_out="$out" \
  --plugin=protoc-gen-grpc="$(command -v grpc_python_plugin)" snakepit/v1/*.proto
touch "$out/snakepit/v1/__init__.py"
printf '# Generated from proto/file_layouts.txt.\nTEXT = """\n%s\n"""\n' \
  "$(grep -v '^#' file_layouts.txt)" >"$out/snakepit/v1/file_layouts_pb2.py"
