"""Run in Blender: opens the scene of each folder, drags a node, and saves the scene over."""

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer still uses it.

for folder, name, x, z in [("same", None, 0, 0), ("machine", "bench-1", 2.9, 1.5), ("zone", "station", 9, 1.5)]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=f"{folder}/scene.glb")
    if name:
        bpy.data.objects[name].location = (x, -z, 0)
    bpy.ops.export_scene.gltf(filepath=f"{folder}/scene.glb")
