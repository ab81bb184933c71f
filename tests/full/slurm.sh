#!/usr/bin/env bash
# A batch through a real Slurm gives the same bytes as on one machine, whatever its files are called.
# apt: slurm-wlm munge iproute2
set -euo pipefail

if [ "${1:-}" != --inside ]; then
  cluster=${SCAN2SCENE_SHARED:-}/slurm/one-node.sh
  if [ ! -x "$cluster" ] || [ "$(id -u)" != 0 ]; then
    echo "SKIPPED: a test cluster needs root, and slurm/one-node.sh in SCAN2SCENE_SHARED"
    exit 0
  fi
  exec "$cluster" "$0" --inside
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
site="$work/it's 100%a \$HOME"
mkdir -p "$site/scans/bay"
cd "$site"

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# expect STATUS TEXT ARGUMENT...
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  "$SCAN2SCENE" batch "$@" >"$work/said" 2>&1 || status=$?
  if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" "$work/said"; then
    cat "$work/said"
    fail "batch $* gave status $status; wanted $wanted and \"$text\""
  fi
}

pyramid() {
  printf 'v 0 0 0\nv 2 0 0\nv 0 0 2\nv 0 1.%s 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n' "$1"
}

for i in $(seq 44); do pyramid "$i" >"scans/bay/$i.obj"; done
for i in $(seq 5); do echo ply >"scans/broken-$i.ply"; done
odd_name=$'odd \'"$(echo no)`echo no`;\r\n#.obj'
pyramid 45 >"$odd_name"

expect 1 "45 done, 0 skipped, 5 failed" scans "$odd_name" -o here
expect 1 "45 done, 0 skipped, 5 failed" scans "$odd_name" -o cluster --slurm --partition all --time 10min --tasks 5
diff -r here cluster || fail "Slurm's files differ"
scontrol show job | grep -c TimeLimit=00:10:00 | grep -qx 5 || fail "the array did not get its size and time limit"

# An array that would pass the cluster's limit is refused by sbatch.
echo MaxArraySize=2 >>"$SLURM_CONF"
scontrol reconfigure
expect 1 "0 done, 45 skipped, 5 failed" scans "$odd_name" -o cluster --slurm

expect 2 "partition" scans -o cluster --slurm --partition missing
expect 2 "Memory specification" scans -o cluster --slurm --memory 8G
echo "Slurm gives the same bytes"
