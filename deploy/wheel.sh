#!/usr/bin/env bash
# Usage: deploy/wheel.sh [FOLDER]
# Builds the platform wheel into FOLDER (dist by default), for the python3 on PATH. It holds
# every library that it needs but the C and C++ runtimes, with their licences.
set -euo pipefail
output=$(realpath -m "${1:-dist}")
cd "$(dirname "$0")/.."

deploy/packages.sh patchelf pybind11-dev python3-dev python3-venv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tools=(auditwheel scikit-build-core wheel)
if command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$work/tools" --override-channels --channel conda-forge \
    "python=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])')" pip "${tools[@]}" >&2
else
  python3 -m venv "$work/tools"
  "$work/tools/bin/pip" install --quiet "${tools[@]}"
fi
python=$work/tools/bin/python

# The libraries must be the system's, and not those that came with the tools.
"$python" -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir "$work/plain" \
  --config-settings search.site-packages=false ./server/python
"$python" -m auditwheel repair --wheel-dir "$work/repaired" "$work"/plain/*.whl >&2
"$python" -m wheel unpack --dest "$work/unpacked" "$work"/repaired/*.whl >&2

# Debian's packages whose code is compiled in, and then those of the libraries that were copied.
packages=(libboost-dev libcli11-dev libeigen3-dev libjs-chart.js nlohmann-json3-dev pybind11-dev
  libgrpc++-dev libhwy-dev libsqlitecpp-dev)
# auditwheel has put a hash before the first dot of each name.
mapfile -t libraries < <(find "$work"/unpacked/*/snakepit.libs -type f -printf '*/%f\n' |
  sed -E 's/-[0-9a-f]{8}\././')
owners=$(dpkg-query --search "${libraries[@]}" | cut -d: -f1)
mapfile -t -O "${#packages[@]}" packages <<<"$owners"
licences=$(echo "$work"/unpacked/*/*.dist-info)/licenses
mkdir -p "$licences"
for package in "${packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
done
# Those files refer to these for the full texts.
cp --recursive --dereference /usr/share/common-licenses "$licences"
dpkg-query --show --showformat '${Package} is built from ${source:Package} ${source:Version}\n' \
  "${packages[@]}" | sort --unique >"$licences/SOURCES.txt"

mkdir -p "$output"
"$python" -m wheel pack --dest-dir "$output" "$work"/unpacked/*
