// Draws the chosen finding where it is, and flies there.

import { BufferGeometry, CylinderGeometry, Group, Mesh, RingGeometry, Vector3 } from "three";

import { type Finding } from "../data";
import { html } from "../dom";
import { type Labels } from "./labels";
import { LIFT, paint, ribbon } from "./shapes";
import { type Stage } from "./stage";

const COLOURS = { error: 0xe5322d, warning: 0xf08c00 };
const OPENING_HEIGHT = 1.8;
const SURROUNDINGS = 2.3;
const TILT = 0.72;

/** A pane that fills the opening, with a post on either side and a bar on the floor. */
function opening([first, second]: [Vector3, Vector3]): [BufferGeometry, number][] {
  const top = (end: Vector3): Vector3 => end.clone().setY(end.y + OPENING_HEIGHT);
  const pane = new BufferGeometry().setFromPoints([first, second, top(second), first, top(second), top(first)]);
  const post = ({ x, y, z }: Vector3): BufferGeometry =>
    new CylinderGeometry(0.015, 0.015, OPENING_HEIGHT).translate(x, y + OPENING_HEIGHT / 2, z);
  return [
    [pane, 0.3],
    [post(first), 1],
    [post(second), 1],
    [ribbon([first, second], 0.05), 1],
  ];
}

function ring({ x, y, z }: Vector3): [BufferGeometry, number][] {
  const flat = (inner: number, outer: number): BufferGeometry =>
    new RingGeometry(inner, outer, 48).rotateX(-Math.PI / 2).translate(x, y + LIFT, z);
  return [
    [flat(0.5, 0.56), 1],
    [flat(0, 0.5), 0.2],
  ];
}

export class Spotlight {
  private readonly group = new Group();
  private readonly label = html("span");
  private labelSpot: Vector3 | undefined;
  private shapes: [BufferGeometry, number][] = [];

  constructor(
    private readonly stage: Stage,
    labels: Labels,
  ) {
    this.group.renderOrder = 9;
    stage.scene.add(this.group);
    labels.add({ element: this.label, rank: 3, spot: () => this.labelSpot });
  }

  clear(): void {
    for (const [geometry] of this.shapes) geometry.dispose();
    this.group.clear();
    this.labelSpot = undefined;
    this.stage.redraw();
  }

  show(finding: Finding): void {
    this.clear();
    if (!finding.position) return;
    const spot = new Vector3(...finding.position);
    const [first, second] = (finding.ends ?? []).map((end) => new Vector3(...end));
    this.shapes = first && second ? opening([first, second]) : ring(spot);
    this.shapes.push([
      ribbon(
        finding.route.map((corner) => new Vector3(...corner)),
        0.07,
      ),
      0.9,
    ]);
    for (const [geometry, opacity] of this.shapes) {
      const material = paint(this.stage, COLOURS[finding.severity], opacity);
      this.group.add(new Mesh(geometry, Object.assign(material, { depthTest: false, clippingPlanes: null })));
    }
    this.label.className = `measure ${finding.severity}`;
    this.label.textContent = finding.label;
    const middle = spot.clone().setY(spot.y + OPENING_HEIGHT / 2);
    this.labelSpot = finding.label ? middle : undefined;

    const bearing = first && second ? this.facing(second.clone().sub(first)) : this.stage.bearing;
    this.stage.closeIn(middle, SURROUNDINGS, bearing, TILT);
  }

  /** The bearing that looks almost straight through an opening, from the side that the camera is on. */
  private facing(across: Vector3): number {
    const square = Math.atan2(-across.z, across.x);
    return square + (Math.cos(square - this.stage.bearing) < 0 ? Math.PI : 0) + 0.2;
  }
}
