// Plane geometry, as seen from above: x to the right, z down the page.

import { type Point } from "../data";

export const CORNER_SIGNS: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** To a millimetre, and never -0. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function plus(a: Point, b: Point, times = 1): Point {
  return [a[0] + b[0] * times, a[1] + b[1] * times];
}

export function minus(a: Point, b: Point): Point {
  return plus(a, b, -1);
}

/** Anticlockwise from above, by degrees. */
export function turned([x, z]: Point, turn: number): Point {
  const angle = (turn * Math.PI) / 180;
  return [x * Math.cos(angle) + z * Math.sin(angle), z * Math.cos(angle) - x * Math.sin(angle)];
}

/** Its corners, in the order of CORNER_SIGNS. */
export function rectangle(centre: Point, size: Point, turn: number): Point[] {
  return CORNER_SIGNS.map(([x, z]) => plus(centre, turned([(x * size[0]) / 2, (z * size[1]) / 2], turn)));
}

export function centreOf(outline: Point[]): Point {
  return outline.reduce((sum, corner) => plus(sum, corner, 1 / outline.length), [0, 0]);
}
