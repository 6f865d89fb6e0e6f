#!/usr/bin/env bash
# Usage: deploy/image.sh [TAG]
# Builds the image, and tests it from outside, on loopback. Uses Docker if its
# engine answers, and else buildah, which needs root but no engine.
set -Eeuo pipefail
trap 'echo "deploy/image.sh: failed on line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$(dirname "$0")/.."

tag=${1:-snakepit}
base=debian:bookworm-slim
client=build/bin/snakepit
work=$(mktemp -d)
name=snakepit-smoke-$$
runner=

if docker info >/dev/null 2>&1; then
  build_image() { docker build --tag "$tag" .; }
  start() {
    docker run --detach --name "$name" --volume "$name:/data" --read-only --cap-drop ALL \
      --env SNAKEPIT_ORGANIZERS=anyone --publish 127.0.0.1::50051 --publish 127.0.0.1::8080 "$tag" >/dev/null
    address=$(docker port "$name" 50051/tcp)
    web=http://$(docker port "$name" 8080/tcp)
  }
  inside() { docker exec --interactive "$name" "$@"; }
  is_healthy() { [[ $(docker inspect --format '{{.State.Health.Status}}' "$name") == healthy ]]; }
  stop() {
    docker stop "$name" >/dev/null
    [[ $(docker wait "$name") == 0 ]]
    docker rm "$name" >/dev/null
  }
  clean_up() { docker rm --force "$name"; docker volume rm "$name"; }
else
  export STORAGE_DRIVER=${STORAGE_DRIVER:-vfs} BUILDAH_ISOLATION=chroot
  # Prints one of the image's commands, a word a line.
  command_of() {
    buildah inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" "$tag"
  }
  build_image() {
    deploy/packages.sh buildah mmdebstrap
    if ! buildah inspect --type image "$base" >/dev/null 2>&1; then
      # From this machine's own Debian sources, so that no registry is needed.
      mmdebstrap --variant=minbase bookworm "$work/base.tar"
      buildah from --name "$name" scratch
      buildah add "$name" "$work/base.tar" /
      buildah commit --rm "$name" "$base"
    fi
    buildah build --pull-never --format docker --tag "$tag" .
    buildah from --pull-never --name "$name" "$tag"
  }
  # There is no network of its own, so every port moves to a free one on loopback.
  start() {
    mapfile -t entrypoint < <(command_of Entrypoint | grep .)
    # buildah passes no signal on, so the server prints its own process id.
    buildah run --env=SNAKEPIT_{,HTTP_,HEALTH_,METRICS_}LISTEN=127.0.0.1:0 \
      "$name" -- sh -c "echo process \$\$; exec ${entrypoint[*]}" >"$work/log" 2>&1 &
    runner=$!
    wait_for grep -q '^web on' "$work/log"
    address=$(sed -n 's/^listening on //p' "$work/log")
    web=$(sed -n 's/^web on //p' "$work/log")
  }
  inside() { buildah run "$name" -- "$@"; }
  is_healthy() {
    mapfile -t check < <(command_of Healthcheck.Test | grep .)
    inside env "SNAKEPIT_HEALTH_LISTEN=$(sed -n 's/.*"health_listen":"\([^"]*\).*/\1/p' "$work/log")" \
      "${check[@]:1}"
  }
  stop() {
    kill "$(sed -n 's/^process //p' "$work/log")"
    wait "$runner"
    runner=
  }
  clean_up() { [[ -z $runner ]] || kill "$runner"; buildah rm "$name"; }
fi

wait_for() {
  for _ in {1..120}; do
    ! "$@" >/dev/null 2>&1 || return 0
    sleep 0.5
  done
  echo "Still failing after a minute: $*" >&2
  return 1
}

trap 'clean_up >/dev/null 2>&1 || true; rm -rf "$work"' EXIT
if [[ ! -x $client ]]; then
  deploy/packages.sh python3
  deploy/build.sh build all
fi
build_image >&2

start
wait_for is_healthy
[[ $(inside id -u) == 10001 ]]
for bot in champion client/examples/python/bot.py; do
  words=(eval "$bot" --size 8x8 --seeds 1-20 --move-timeout 60s --format jsonl)
  "$client" "${words[@]}" --server "$address" >"$work/results"
  "$client" "${words[@]}" | cmp - "$work/results"
done
deploy/packages.sh curl
[[ $(curl --silent --show-error --noproxy '*' "$web/site.js") == *champion* ]]
"$client" backup "$work/backup" --server "$address"
inside snakepit restore - --data-dir /data/restored <"$work/backup" >&2
inside test -s /data/restored/sessions.db
stop
echo "$tag is healthy, is not root, plays the same games as this build, serves its pages, restores a backup, and stops cleanly."
