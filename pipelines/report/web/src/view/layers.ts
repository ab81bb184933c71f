// What can be laid over the floor: zones, the navmesh and guessed floor.

import {
  type BufferGeometry,
  DataTexture,
  Group,
  LinearFilter,
  Mesh,
  type Object3D,
  RepeatWrapping,
  Vector3,
} from "three";

import { type PageData, tagColour } from "../data";
import { html, swatch } from "../dom";
import { type Labels } from "./labels";
import { border, LIFT, paint, patch } from "./shapes";
import { type Stage } from "./stage";

const NAVMESH_COLOUR = 0x12a5c6;
const GUESSED_COLOUR = 0xffa51f;
const MOST_ZONE_LABELS = 300;

export function zoneLayer(data: PageData, stage: Stage, labels: Labels): Object3D {
  const group = new Group();
  group.renderOrder = 2;
  data.zones.forEach(({ name, tag, outline, position }, i) => {
    const colour = tagColour(data, tag);
    group.add(new Mesh(patch(outline, [], position[1]), paint(stage, colour, 0.38)));
    // The white edge sets the zone off from a floor of any colour.
    group.add(new Mesh(border(outline, position[1], 0.11), paint(stage, 0xffffff, 0.85)));
    const line = new Mesh(border(outline, position[1], 0.055), paint(stage, colour, 1));
    group.add(Object.assign(line, { renderOrder: 1 }));
    if (i >= MOST_ZONE_LABELS) return;
    // At the edge nearest to the camera, where it does not cover whoever stands in the zone.
    const corners = outline.map(([x, z]) => new Vector3(x, position[1], z));
    const middle = new Vector3(...position);
    const spot = (): Vector3 => {
      const toward = new Vector3(Math.sin(stage.bearing), 0, Math.cos(stage.bearing));
      const reach = Math.max(...corners.map((corner) => corner.clone().sub(middle).dot(toward)));
      return middle.clone().addScaledVector(toward, reach + 0.1);
    };
    const element = html("span", { class: "zone-label" }, swatch(colour), name);
    labels.add({ element, rank: 0, spot: () => (group.visible ? spot() : undefined) });
  });
  return group;
}

export function navmeshLayer(navmesh: BufferGeometry, stage: Stage): Object3D {
  const edges = Object.assign(paint(stage, 0x066178, 0.35), { wireframe: true });
  const group = new Group().add(new Mesh(navmesh, paint(stage, NAVMESH_COLOUR, 0.4)), new Mesh(navmesh, edges));
  return group.translateY(LIFT);
}

function stripes(): DataTexture {
  const opacities = [230, 230, 230, 90, 90, 90, 90, 90];
  const texture = new DataTexture(Uint8Array.from(opacities.flatMap((alpha) => [255, 255, 255, alpha])), 8, 1);
  texture.repeat.set(4, 4);
  const settings = { wrapS: RepeatWrapping, magFilter: LinearFilter, minFilter: LinearFilter, rotation: Math.PI / 4 };
  return Object.assign(texture, settings, { needsUpdate: true });
}

export function guessedLayer(data: PageData, stage: Stage): Object3D {
  const material = Object.assign(paint(stage, GUESSED_COLOUR, 1), { map: stripes() });
  const group = new Group();
  for (const { outline, holes, height } of data.guessedFloor)
    group.add(new Mesh(patch(outline, holes, height), material));
  return group;
}
