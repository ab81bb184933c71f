// The zones and placed assets of a layout's text, and the changes that the editor makes to them.

import { type Point, type Zone } from "../data";
import { centreOf, rectangle, rounded } from "./shapes";
import { append, parse, remove, setKey, type Value } from "./yaml_edit";

interface Posed {
  index: number;
  name: string;
  at: Point;
  /** The height of its floor, where the layout gives one. */
  height: number | undefined;
  /** Degrees, anticlockwise from above. */
  turn: number;
}

export interface LayoutZone extends Posed {
  list: "zones";
  tag: string;
  capacity: number;
  /** A `near` zone stands where the last build put it. */
  shape: "rectangle" | "polygon" | "near";
  size: Point;
  outline: Point[];
}

export interface LayoutPlacement extends Posed {
  list: "place";
}

export type Item = LayoutZone | LayoutPlacement;

export interface Layout {
  text: string;
  zones: LayoutZone[];
  place: LayoutPlacement[];
  /** The assets that stand where they are because the layout has no `place`. */
  unlisted: string[];
  /** Per group of agents, the zone that it names as its start. */
  starts: string[];
}

type Fields = Partial<Record<string, unknown>>;

const METRES_PER_UNIT = new Map(Object.entries({ mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048 }));

function word(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function quantity(value: unknown, fallback: number): number {
  const number = parseFloat(word(value));
  const unit = /[a-z]*$/i.exec(word(value))?.[0].toLowerCase() ?? "";
  return Number.isFinite(number) ? number * (METRES_PER_UNIT.get(unit) ?? 1) : fallback;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? value : {};
}

/** From [x, z] or [x, y, z]. */
function spotOf(value: unknown, fallback = 0): { at: Point; height: number | undefined } {
  const numbers = listOf(value).map((item) => quantity(item, fallback));
  return {
    at: [numbers[0] ?? fallback, numbers.at(-1) ?? fallback],
    height: numbers.length > 2 ? numbers[1] : undefined,
  };
}

function readZone(fields: Fields, index: number, built: Zone | undefined): LayoutZone {
  const zone = {
    list: "zones" as const,
    index,
    name: word(fields.name),
    tag: word(fields.tag),
    capacity: quantity(fields.capacity, 1),
    turn: quantity(fields.turn, 0),
    size: spotOf(fields.size, 1).at,
    ...spotOf(fields.at),
  };
  const corners = listOf(fields.polygon).map((corner) => spotOf(corner));
  if (corners.length > 0) {
    const outline = corners.map((corner) => corner.at);
    return { ...zone, shape: "polygon", outline, at: centreOf(outline), height: corners[0]?.height, turn: 0 };
  }
  if (fields.near === undefined || !built) {
    return { ...zone, shape: "rectangle", outline: rectangle(zone.at, zone.size, zone.turn) };
  }
  const [at, turn] = [centreOf(built.outline), built.turn];
  const height = Math.abs(built.position[1]) > 1 ? built.position[1] : undefined;
  return { ...zone, shape: "near", at, turn, height, outline: rectangle(at, zone.size, turn) };
}

function readPlacement(fields: Fields, index: number): LayoutPlacement {
  const name = word(fields.name ?? fields.asset);
  return { list: "place", index, name, turn: quantity(fields.turn, 0), ...spotOf(fields.at) };
}

/** `built` finds a zone as the last build left it. Throws if the text is not YAML. */
export function readLayout(text: string, built: (name: string) => Zone | undefined): Layout {
  const document = parse(text);
  const [error] = document.errors;
  if (error) throw new Error(error.message.split("\n")[0]?.replace(/:$/, ""));
  const root = fieldsOf(document.toJS({ maxAliasCount: 100_000 }));
  // A Map keeps the order of names that look like numbers.
  const assets = (document.toJS({ mapAsMap: true, maxAliasCount: 100_000 }) as Map<string, unknown> | null)?.get(
    "assets",
  );
  const unlisted = Array.isArray(root.place) || !(assets instanceof Map) ? [] : [...assets.keys()].map(word);
  const placements = unlisted.length > 0 ? unlisted.map((asset) => ({ asset })) : listOf(root.place);
  return {
    text,
    zones: listOf(root.zones)
      .map(fieldsOf)
      .map((fields, index) => readZone(fields, index, built(word(fields.name)))),
    place: placements.map(fieldsOf).map(readPlacement),
    unlisted,
    starts: listOf(root.agents).map((group) => word(fieldsOf(group).start)),
  };
}

function written([x, z]: Point, height: number | undefined): Value {
  return (height === undefined ? [x, z] : [x, height, z]).map(rounded);
}

function same(a: Point, b: Point): boolean {
  return rounded(a[0]) === rounded(b[0]) && rounded(a[1]) === rounded(b[1]);
}

export interface Change {
  at?: Point;
  turn?: number;
  size?: Point;
  outline?: Point[];
  name?: string;
  tag?: string;
  capacity?: number;
}

function moved(source: string, item: Item, change: Change): string {
  const path = [item.list, item.index];
  const { at = item.at, turn = item.turn } = change;
  let text = source;
  if (item.list === "zones" && item.shape === "polygon") {
    const shift = ([x, z]: Point): Point => [x + at[0] - item.at[0], z + at[1] - item.at[1]];
    const outline = change.outline ?? item.outline.map(shift);
    if (outline.every((corner, i) => same(corner, item.outline[i] ?? corner))) return text;
    return setKey(
      text,
      path,
      "polygon",
      outline.map((corner) => written(corner, item.height)),
    );
  }
  const leavesAsset = item.list === "zones" && item.shape === "near" && !same(at, item.at);
  if (!same(at, item.at)) text = setKey(text, path, "at", written(at, item.height), leavesAsset ? "near" : "at");
  if (item.list === "zones" && (leavesAsset || !same(change.size ?? item.size, item.size))) {
    text = setKey(text, path, "size", written(change.size ?? item.size, undefined));
  }
  if (turn !== item.turn || (leavesAsset && turn !== 0)) text = setKey(text, path, "turn", rounded(turn));
  return text;
}

/** The layout's text with one item changed. Values that stay the same keep their spelling. */
export function changed(layout: Layout, item: Item, change: Change): string {
  const mustList = item.list === "place" && layout.unlisted.length > 0;
  const listed = mustList
    ? append(
        layout.text,
        "place",
        layout.unlisted.map((asset) => ({ asset })),
      )
    : layout.text;
  let text = moved(listed, item, change);
  if (text === listed && item.list === "place") return layout.text;
  for (const key of ["name", "tag", "capacity"] as const) {
    const value = change[key];
    if (value !== undefined) text = setKey(text, [item.list, item.index], key, value);
  }
  layout.starts.forEach((start, group) => {
    if (change.name !== undefined && start === item.name) text = setKey(text, ["agents", group], "start", change.name);
  });
  return text;
}

export function isNameTaken(layout: Layout, name: string): boolean {
  return [...layout.zones, ...layout.place].some((item) => item.name === name);
}

/** The layout's text with one more zone, at the end of its list. */
export function withZone(layout: Layout, tag: string, at: Point, size: Point, height: number | undefined): string {
  const nameFor = (count: number): string => `zone-${String(count)}`;
  let count = 1;
  while (isNameTaken(layout, nameFor(count))) ++count;
  const zone = { name: nameFor(count), tag, at: written(at, height), size: written(size, undefined) };
  return append(layout.text, "zones", [zone]);
}

export function withoutZone(layout: Layout, zone: LayoutZone): string {
  return remove(layout.text, "zones", zone.index);
}
