#!/usr/bin/env bash
# fuzz.sh NAME_fuzz LIMIT: runs one built fuzzer from its seeds. What breaks it is kept in build-sanitize/fuzz/.
set -euo pipefail
name=${1%_fuzz}
work=build-sanitize/fuzz
mkdir -p "$work/$name"
if "build-sanitize/tests/$1" -seed=1 "$2" -timeout=60 -rss_limit_mb=3072 \
  -artifact_prefix="$work/$name-" "$work/$name" "tests/fuzz/seeds/$name" > "$work/$name.log" 2>&1; then
  echo "$1: $(grep '^Done' "$work/$name.log")"
else
  tail -n 60 "$work/$name.log"
  exit 1
fi
