#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that building needs, and any more that
# are named as arguments. Does nothing if all are there.
set -euo pipefail

packages=(
  g++ cmake ninja-build pkg-config
  libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc
  libabsl-dev libboost-dev libcli11-dev libcurl4-openssl-dev nlohmann-json3-dev
  libeigen3-dev libjs-chart.js libncurses-dev libssl-dev libsqlitecpp-dev prometheus-cpp-dev
  libcsv-dev libhwy-dev libsimdjson-dev libutf8proc-dev liburiparser-dev zlib1g-dev esbuild
  libjs-codemirror
  "$@"
)

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. The build needs your system's versions of: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
    missing+=("$package")
  fi
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
