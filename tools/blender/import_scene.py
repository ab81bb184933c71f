"""Brings the export in this folder into Blender's current scene.

Run `blender --python import_scene.py`, or open this file in the text editor and run it there.
"""

import json
import re
from pathlib import Path
from typing import Any

import bpy
import numpy

HELPER_NAME = re.compile(r"_(LOD[1-9]\d*|Hull\d+|Collider)$")
AGENT_SPACING = 0.8


def import_glb(file: Path) -> list[Any]:
    """Returns the objects that the file adds."""
    if "bool" not in vars(numpy):
        vars(numpy)["bool"] = bool  # Blender 3.4's importer needs this name, which NumPy 1.24 lacks.
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(file))
    return [thing for thing in bpy.data.objects if thing not in before]


def import_site(folder: Path, world: dict[str, Any], zone_nodes: set[str]) -> None:
    for thing in import_glb(folder / world["scene"]):
        if thing.name in zone_nodes:
            thing.empty_display_type = "ARROWS"
            thing.show_name = True
        elif HELPER_NAME.search(thing.name):
            thing.hide_render = True
            thing.hide_set(True)


def import_agents(folder: Path, world: dict[str, Any]) -> None:
    """Stands one model of each group in a row from its start zone. The clips are among each armature's NLA tracks."""
    positions = {zone["name"]: zone["position"] or zone["at"] for zone in world["zones"]}
    for place, group in enumerate(world["agents"]):
        x, y, z = positions.get(group["start"], (0, 0, 0))
        stand = bpy.data.objects.new(group["role"], None)
        stand.location = (x + place * AGENT_SPACING, -z, y)
        bpy.context.collection.objects.link(stand)
        for thing in import_glb(folder / group["model"]):
            if thing.parent is None:
                thing.parent = stand


def main() -> None:
    text = getattr(bpy.context.space_data, "text", None)
    folder = Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent
    world = json.loads((folder / "world.json").read_text(encoding="utf-8"))
    index = json.loads((folder / "engine.json").read_text(encoding="utf-8"))
    import_site(folder, world, set(index["zones"].values()))
    import_agents(folder, world)


if __name__ == "__main__":
    main()
