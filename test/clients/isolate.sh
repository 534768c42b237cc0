#!/usr/bin/env bash
# Usage: isolate.sh <lab> <command…>. The command gets no inherited variable, a new home, and no network but loopback.
set -euo pipefail

lab=$1
shift
scratch=$(mktemp -d "$lab/scratch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/home" "$scratch/tmp"

namespaces=(--net)
[ "$(id -u)" = 0 ] || namespaces+=(--map-root-user)

env -i CLIENT_LAB="$lab" HOME="$scratch/home" TMPDIR="$scratch/tmp" PATH="$lab/bin:/usr/sbin:/usr/bin:/sbin:/bin" \
  unshare "${namespaces[@]}" sh -c 'ip link set lo up && exec "$@"' sh "$@"
