#!/usr/bin/env bash
# Usage: tests/arm64.sh [JOBS]
# Builds the tests of the engine and the bots for Arm64, and runs them under
# qemu-user. It needs Debian, and installs what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

jobs=${1:-$(nproc)}
folder=$PWD/build-arm64
sysroot=$folder/sysroot
# Libraries that are only headers serve every architecture, and are not listed.
libraries=(libabsl-dev libgmock-dev libgtest-dev libhwy-dev libssl-dev)

# Runs apt with a state of its own, as on an empty Arm64 machine. So it needs no
# root, and cannot remove or replace a package of this machine.
arm64_apt() {
  apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
    -o Dir::State="$folder/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$folder/apt" \
    -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

unpack_libraries() {
  rm -rf "$folder/apt" "$sysroot"
  mkdir -p "$folder"/apt/{lists,archives}/partial "$sysroot/usr/lib"
  ln -s usr/lib "$sysroot/lib"
  arm64_apt update
  arm64_apt install --yes --download-only --no-install-recommends "${libraries[@]}"
  for package in "$folder"/apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$sysroot"
  done
  echo "${libraries[*]}" >"$sysroot/unpacked"
}

deploy/packages.sh g++-aarch64-linux-gnu qemu-user
[[ $(cat "$sysroot/unpacked" 2>/dev/null) == "${libraries[*]}" ]] || unpack_libraries

cmake -S . -B "$folder" -G Ninja --log-level=WARNING \
  -DSNAKEPIT_ENGINE_ONLY=ON -DSNAKEPIT_BUILD_TESTS=ON \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -DCMAKE_CXX_FLAGS="-isystem $sysroot/usr/include/aarch64-linux-gnu" \
  -DCMAKE_PREFIX_PATH="$sysroot/usr" \
  -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-cpu;neoverse-n1;-L;$sysroot"
cmake --build "$folder" --parallel "$jobs"
ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure
