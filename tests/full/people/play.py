"""Runs in Blender: makes a textured figure and a clip to rig, or checks that rigged files play."""

import itertools
import math
import sys

import bpy
import numpy
from mathutils import Quaternion, Vector

# Blender 3.4's glTF add-on uses a name that numpy dropped.
numpy.bool = bool

HUMANOID = ["Hips", "Spine", "Head"] + [
    side + bone for side in ("Left", "Right") for bone in ("Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot")
]


def add_rod(start, end, radius):
    start, end = Vector(start), Vector(end)
    turn = (end - start).to_track_quat("Z", "Y").to_euler()
    steps = math.ceil((end - start).length / radius)
    for step in range(steps + 1):
        centre = start.lerp(end, step / steps)
        bpy.ops.mesh.primitive_uv_sphere_add(segments=10, ring_count=6, radius=radius, location=centre, rotation=turn)


def make_scan(file):
    """A figure 1.75 m tall, in Blender's frame: Z up, facing -Y."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_rod((0, 0, 1.42), (0, 0, 1.6), 0.055)
    add_rod((0, 0, 1.62), (0, 0, 1.66), 0.09)
    for side in (-1, 1):
        add_rod((0.06 * side, 0, 0.93), (0.06 * side, 0, 1.36), 0.115)
        add_rod((0.17 * side, 0, 1.41), (0.68 * side, 0, 0.93), 0.048)
        add_rod((0.09 * side, 0, 0.9), (0.14 * side, 0, 0.1), 0.068)
        add_rod((0.14 * side, 0.02, 0.045), (0.14 * side, -0.17, 0.045), 0.045)
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()
    body = bpy.context.object
    body.data.remesh_voxel_size = 0.02
    bpy.ops.object.voxel_remesh()
    body.data.uv_layers.new()

    material = bpy.data.materials.new("cloth")
    material.use_nodes = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("cloth", 64, 64)
    texture.image.pixels = [0.9, 0.4, 0.1, 1.0] * 64 * 64
    material.node_tree.links.new(texture.outputs["Color"], material.node_tree.nodes["Principled BSDF"].inputs[0])
    body.data.materials.append(material)
    bpy.ops.export_scene.gltf(filepath=file)


def make_clip(file):
    """A clip as Mixamo gives one without skin. From a T pose, the right arm drops and its forearm comes forward."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.object.armature_add(enter_editmode=True)
    armature = bpy.context.object
    bones = armature.data.edit_bones
    bones.remove(bones[0])
    chains = [("", "", [("Hips", 0, 1.0), ("Spine", 0, 1.1), ("Spine2", 0, 1.3), ("Head", 0, 1.6), ("", 0, 1.8)])]
    for side, sign in (("Left", 1), ("Right", -1)):
        arm = [("Arm", 0.2, 1.45), ("ForeArm", 0.5, 1.45), ("Hand", 0.75, 1.45), ("", 0.9, 1.45)]
        leg = [("UpLeg", 0.1, 0.95), ("Leg", 0.1, 0.5), ("Foot", 0.1, 0.1), ("", 0.1, 0)]
        for above, joints in (("Spine2", arm), ("Hips", leg)):
            chains.append((side, above, [(name, sign * x, z) for name, x, z in joints]))
    for side, above, joints in chains:
        parent = bones.get("mixamorig:" + above)
        for (name, x, z), (_, end_x, end_z) in itertools.pairwise(joints):
            bone = bones.new("mixamorig:" + side + name)
            bone.head, bone.tail, bone.parent = (x, 0, z), (end_x, 0, end_z), parent
            parent = bone
    bpy.ops.object.mode_set(mode="POSE")
    for name, axis in (("RightArm", (0, -1, 0)), ("RightForeArm", (0, 0, 1))):
        bone = armature.pose.bones["mixamorig:" + name]
        bone.keyframe_insert("rotation_quaternion", frame=1)
        own_axis = bone.bone.matrix_local.to_3x3().inverted() @ Vector(axis)
        bone.rotation_quaternion = Quaternion(own_axis, math.pi / 2)
        bone.keyframe_insert("rotation_quaternion", frame=25)
    bpy.context.scene.frame_end = 25
    bpy.context.scene.frame_set(1)
    bpy.ops.export_scene.fbx(filepath=file, bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)


def pose(armature, body, clip, share):
    """The bones' heads and the skin's vertices, so far through a clip."""
    (action,) = (a for a in bpy.data.actions if clip in a.name.replace("_", "|").split("|"))
    armature.animation_data.action = action
    frame = action.frame_range[0] + share * (action.frame_range[1] - action.frame_range[0])
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
    heads = {bone.name: armature.matrix_world @ bone.head for bone in armature.pose.bones}
    return heads, numpy.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])


def check(file):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.import_scene.gltf if file.endswith(".glb") else bpy.ops.import_scene.fbx)(filepath=file)
    (armature,) = (thing for thing in bpy.data.objects if thing.type == "ARMATURE")
    (body,) = (thing for thing in bpy.data.objects if thing.type == "MESH")
    assert set(HUMANOID) <= set(armature.data.bones.keys()), armature.data.bones.keys()
    assert any(image.size[0] == 64 for image in bpy.data.images), "the texture is missing"

    for clip in ("idle", "walk", "work"):
        for share in (0, 0.3, 0.6):
            _, skin = pose(armature, body, clip, share)
            assert abs(skin[:, 2].min()) < 0.02 and 1.6 < skin[:, 2].max() < 1.8, (clip, skin.min(0), skin.max(0))
    for share, ahead, behind in ((0, "LeftFoot", "RightFoot"), (0.5, "RightFoot", "LeftFoot")):
        heads, skin = pose(armature, body, "walk", share)
        assert heads[behind].y - heads[ahead].y > 0.4, heads
        assert numpy.ptp(skin[:, 1]) > 0.7, "the skin does not follow the legs"
    heads, _ = pose(armature, body, "work", 0.1)
    assert heads["RightHand"].y < -0.3, heads
    heads, _ = pose(armature, body, "signal", 1)
    assert (heads["LeftHand"] - heads["LeftArm"]).normalized().x > 0.95, heads
    assert (heads["RightHand"] - heads["RightForeArm"]).normalized().y < -0.95, heads
    print("checked", file)


task, *arguments = sys.argv[sys.argv.index("--") + 1 :]
if task == "make":
    make_scan(f"{arguments[0]}/scan.glb")
    make_clip(f"{arguments[0]}/signal.fbx")
else:
    for name in arguments:
        check(name)
