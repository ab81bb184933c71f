// A scan has one side. Seen from behind, an outer wall should vanish, so that the rooms show; a machine whose top was
// not scanned should not. They differ in whether anything lies behind them.

import { type Box3, BufferGeometry, type Mesh, Triangle, Vector3 } from "three";

import { forEachTriangle } from "./unpack";

const LEAST_CELL = 0.25;
const MOST_CELLS_ACROSS = 400;
/** Metres behind a face in which something else of the scan is looked for. */
const REACH = 4;
/** The sine of the steepest lean at which a face still counts as upright. */
const MOST_LEAN = 0.7;

function forEachPlacedTriangle(mesh: Mesh, visit: (triangle: Triangle, indices: number[]) => void): void {
  const positions = mesh.geometry.getAttribute("position");
  const triangle = new Triangle();
  forEachTriangle(mesh.geometry, (a, b, c) => {
    triangle.setFromAttributeAndIndices(positions, a, b, c);
    for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(mesh.matrix);
    visit(triangle, [a, b, c]);
  });
}

/** Where some meshes have any surface, as seen from above. */
export class Ground {
  private readonly cell: number;
  private readonly covered = new Uint8Array((MOST_CELLS_ACROSS + 1) ** 2);

  constructor(
    meshes: Mesh[],
    private readonly bounds: Box3,
  ) {
    const size = bounds.getSize(new Vector3());
    this.cell = Math.max(Math.max(size.x, size.z) / MOST_CELLS_ACROSS, LEAST_CELL);
    const spot = new Vector3();
    for (const mesh of meshes) {
      forEachPlacedTriangle(mesh, ({ a, b, c }) => {
        const steps = Math.ceil(Math.max(a.distanceTo(b), a.distanceTo(c), b.distanceTo(c)) / this.cell);
        for (let i = 1; i <= steps; ++i) {
          for (let j = 0; j <= i; ++j) {
            spot.lerpVectors(b, c, j / i).lerp(a, 1 - i / steps);
            this.covered[this.indexOf(spot)] = 1;
          }
        }
      });
    }
  }

  /** The upright faces of `mesh` that have more of the scan behind them. */
  innerFaces(mesh: Mesh): BufferGeometry {
    const kept: number[] = [];
    const [normal, spot] = [new Vector3(), new Vector3()];
    forEachPlacedTriangle(mesh, (triangle, indices) => {
      if (Math.abs(triangle.getNormal(normal).y) > MOST_LEAN) return;
      for (let behind = 2 * this.cell; behind <= Math.max(REACH, 2 * this.cell); behind += this.cell) {
        if (!this.covered[this.indexOf(triangle.getMidpoint(spot).addScaledVector(normal, -behind))]) continue;
        kept.push(...indices);
        return;
      }
    });
    return Object.assign(new BufferGeometry(), { attributes: mesh.geometry.attributes }).setIndex(kept);
  }

  /** -1 outside the bounds. */
  private indexOf({ x, z }: Vector3): number {
    const [column, row] = [(x - this.bounds.min.x) / this.cell, (z - this.bounds.min.z) / this.cell];
    if (Math.min(column, row) < 0 || Math.max(column, row) > MOST_CELLS_ACROSS) return -1;
    return Math.floor(row) * (MOST_CELLS_ACROSS + 1) + Math.floor(column);
  }
}
