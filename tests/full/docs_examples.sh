#!/usr/bin/env bash
# Runs the ```sh blocks of each page of the manual in order, in a folder that holds the demo.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(dirname "$SCAN2SCENE"):$PATH
export XDG_CACHE_HOME=$work/cache
scan2scene init --demo -o "$work/demo" --quiet

status=0
for page in docs/*.md; do
  folder=$work/$(basename "$page" .md)-examples
  mkdir "$folder"
  awk '/^```/ {inside = $0 == "```sh"; next} inside' "$page" > "$folder.sh"
  [ -s "$folder.sh" ] || continue
  cp -r "$work/demo" "$folder"
  if (cd "$folder" && bash -ex "$folder.sh") > "$folder.log" 2>&1; then
    echo "$page: its examples run"
  else
    echo "$page: an example failed"
    tail -n 20 "$folder.log"
    status=1
  fi
done
exit $status
