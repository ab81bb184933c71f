#!/usr/bin/env bash
# `validate` gives a true verdict on a scene that Blender has saved, unchanged and with things dragged about.
# apt: blender python3-numpy
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp "$root"/tests/samples/v1/scene/{bench.obj,fitter.goap} .
sed '/^links/d' "$root/tests/samples/v1/scene/layout.yaml" > layout.yaml
"$SCAN2SCENE" build layout.yaml -o built --quiet
for edit in same machine zone; do cp -r built "$edit"; done
# Debian's Blender finds its own Python through PATH.
PATH=/usr/bin:/bin blender --background --factory-startup --python-exit-code 1 \
  --python "$root/tests/full/scene/drag.py" > blender.log 2>&1 || { cat blender.log; exit 1; }

cmp -s built/scene.glb same/scene.glb && exit 1
"$SCAN2SCENE" validate same --strict --quiet
cmp built/report.json same/report.json
"$SCAN2SCENE" validate machine > machine.txt && exit 1
grep -F '[zone-unreachable]: Fitter cannot reach station' machine.txt
"$SCAN2SCENE" validate zone > zone.txt && exit 1
grep -F '[zone-off-floor]: station has no floor to stand on at (9.0, 1.5)' zone.txt
