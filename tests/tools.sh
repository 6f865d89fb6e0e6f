# shellcheck shell=bash
# Sourced from the top of the checkout. Installs the test tools into .tools, or
# into $SNAKEPIT_TOOLS, and puts them on PATH.

deploy/packages.sh libgtest-dev libgmock-dev curl git openssl procps pybind11-dev python3-dev python3-venv \
  sqlite3
# For the tests of the web pages. Ubuntu has both browsers only as snaps.
! grep -qsx ID=debian /etc/os-release || deploy/packages.sh chromium chromium-driver firefox-esr
command -v npm >/dev/null || deploy/packages.sh nodejs npm

tools=${SNAKEPIT_TOOLS:-$PWD/.tools}
# The same names on conda-forge and for pip. Linters are pinned, since a new
# release brings new findings.
python_packages=(distributed grpcio gymnasium protobuf pyte pytest pytest-timeout pytest-xdist
  pyyaml selenium setuptools tornado types-protobuf websocket-client wheel
  'ruff==0.16.*' 'mypy==2.3.*')

conda_programs=(buf geckodriver grpcurl nginx)
biome_version=2.4
wanted="${python_packages[*]} ${conda_programs[*]} biome=$biome_version"

if [[ $(cat "$tools/installed" 2>/dev/null) != "$wanted" ]]; then
  if command -v micromamba >/dev/null; then
    verb=create
    [[ ! -d $tools/conda-meta ]] || verb=install
    micromamba "$verb" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
      python=3.11 pip "biome=$biome_version" "${conda_programs[@]}" "${python_packages[@]}"
  else
    # The others have no pip package from their makers, so their tests need them on PATH.
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet buf-bin "${python_packages[@]}"
    npm install --silent --global --prefix "$tools" "@biomejs/biome@$biome_version"
  fi
  echo "$wanted" >"$tools/installed"
fi

# Single programs, since the environment's own protoc and libraries would be
# mistaken for the system's by CMake.
mkdir -p "$tools/on-path"
for program in "${conda_programs[@]}" biome mypy pytest python python3 ruff; do
  [[ -x $tools/bin/$program && ! -e $tools/on-path/$program ]] || continue
  printf '#!/bin/sh\nexec "%s" "$@"\n' "$tools/bin/$program" >"$tools/on-path/$program"
  chmod +x "$tools/on-path/$program"
done
export PATH=$tools/on-path:$PATH
