#!/usr/bin/env bash
# apt: blender python3-numpy
# A person that `rig` writes, as GLB and as FBX, plays in Blender, with a Mixamo-named FBX clip retargeted to them.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Blender embeds the system's Python, which the toolchain's would hide.
in_blender() {
    PATH=/usr/bin:/bin blender --background --factory-startup --threads 1 --python-exit-code 1 \
        --python tests/full/people/play.py -- "$@" > "$folder/log" 2>&1 || { cat "$folder/log"; return 1; }
    grep '^checked' "$folder/log" || true
}

in_blender make "$folder"
for format in glb fbx; do
    "$SCAN2SCENE" rig "$folder/scan.glb" -o "$folder/person.$format" --clip "$folder/signal.fbx"
done
in_blender check "$folder/person.glb" "$folder/person.fbx"
