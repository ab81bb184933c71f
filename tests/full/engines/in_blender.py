"""Run by Blender on the workshop's exports: each import must put everything where world.json says."""

import json
import math
import runpy
import sys
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

out = Path(sys.argv[-1])
world = json.loads((out / "world.json").read_text())


def z_up(x, y, z):
    return Vector((x, -z, y))


def check(label, zone_nodes, machine_node):
    bpy.context.view_layer.update()
    worst = 0.0
    for zone in world["zones"]:
        found = bpy.data.objects[zone_nodes[zone["name"]]].matrix_world.translation
        worst = max(worst, (found - z_up(*zone["position"])).length)
    assert worst < 0.002, f"{label}: a zone is {worst:.3f} m off"

    # The wedge stands at (5.5, 1.5), turned by 30 degrees, and its ridge is at its +x end.
    top = bpy.data.objects[machine_node]
    meshes = [thing for thing in (top, *top.children_recursive) if thing.type == "MESH"]
    corners = [mesh.matrix_world @ vertex.co for mesh in meshes for vertex in mesh.data.vertices]
    for side in (-0.5, 0.5):
        ridge = z_up(5.5, 0, 1.5) + Matrix.Rotation(math.radians(30), 3, "Z") @ z_up(1, 1.5, side)
        assert min((corner - ridge).length for corner in corners) < 0.002, f"{label}: the machine is out of place"
    print(f"{label}: every zone is within {worst * 1000:.1f} mm")


def check_export(engine, label):
    index = json.loads((out / engine / "engine.json").read_text())
    check(f"{engine}/{label}", index["zones"], index["placed"]["grinding_wheel_2"])


def clear():
    bpy.ops.wm.read_factory_settings(use_empty=True)


clear()
script = runpy.run_path(str(out / "blender/import_scene.py"), run_name="__main__")
check_export("blender", "import_scene.py")
assert bpy.data.objects["press-1_Hull00"].hide_render and not bpy.data.objects["press-1"].hide_render
assert any(thing.type == "ARMATURE" for thing in bpy.data.objects["Fitter"].children_recursive)
assert all(any(clip in action.name for action in bpy.data.actions) for clip in ("idle", "walk", "work"))

clear()
script["import_glb"](out / "scene.glb")
check("scene.glb", {zone["name"]: zone["name"] for zone in world["zones"]}, "grinding_wheel_2")

clear()
script["import_glb"](out / "godot/scene.glb")
check_export("godot", "scene.glb")

for engine in ("blender", "unity", "unreal"):
    clear()
    bpy.ops.import_scene.fbx(filepath=str(out / engine / "scene.fbx"))
    check_export(engine, "scene.fbx")
