#!/usr/bin/env bash
# A GLB and an FBX that we write open in Blender at the right size, upright and textured.
# apt: blender python3-numpy
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A box of 1 x 2 x 3 m. The upper half of its texture is red and the lower half blue; only its top uses the red.
"$SCAN2SCENE" convert tests/full/blender/box.obj -o "$work/box.glb" --quiet
"$SCAN2SCENE" convert tests/full/blender/box.obj -o "$work/box.fbx" --quiet

# Blender finds its Python on the PATH, so the toolchain's must not come first.
PATH=/usr/bin:/bin blender --background --factory-startup --python-exit-code 1 --python tests/full/blender/check_models.py \
    -- '{"min": [0, 0, 0], "max": [1, 2, 3], "top": [1, 0, 0]}' "$work/box.glb" "$work/box.fbx"
