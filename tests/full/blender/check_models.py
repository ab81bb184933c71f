"""Imports each model into Blender, and checks its extent and the colour of its top against a JSON description.

blender --background --python-exit-code 1 --python check_models.py -- JSON MODEL...
"""

import json
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer needs it.


def load(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.import_scene.fbx if path.endswith(".fbx") else bpy.ops.import_scene.gltf)(filepath=path)
    return [thing for thing in bpy.data.objects if thing.type == "MESH"]


def points_of(meshes):
    """In glTF's axes, as skins deform them."""
    graph = bpy.context.evaluated_depsgraph_get()
    posed = [thing.evaluated_get(graph) for thing in meshes]
    points = numpy.array([thing.matrix_world @ vertex.co for thing in posed for vertex in thing.data.vertices])
    return points[:, [0, 2, 1]] * [1, 1, -1]


def colour_at_top(mesh):
    """The texel in the middle of the highest face."""
    face = max(mesh.data.polygons, key=lambda polygon: (mesh.matrix_world @ polygon.center).z)
    shader = mesh.material_slots[face.material_index].material.node_tree.nodes["Principled BSDF"]
    image = shader.inputs["Base Color"].links[0].from_node.image
    u, v = numpy.mean([mesh.data.uv_layers[0].data[loop].uv for loop in face.loop_indices], axis=0)
    width, height = image.size
    return numpy.reshape(image.pixels, (height, width, 4))[int(v * height), int(u * width), :3]


wanted, *models = sys.argv[sys.argv.index("--") + 1 :]
wanted = json.loads(wanted)
for model in models:
    meshes = load(model)
    points = points_of(meshes)
    numpy.testing.assert_allclose([points.min(0), points.max(0)], [wanted["min"], wanted["max"]], atol=1e-3)
    numpy.testing.assert_allclose(colour_at_top(meshes[0]), wanted["top"], atol=0.02)
    print("opened", model)
