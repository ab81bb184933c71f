// Draws the editor's floor plan as SVG, so that it needs no WebGL.

import { type PageData, type Point, type Sprite, storeyOf, tagColour } from "../data";
import { svg } from "../dom";
import { type Draft } from "./draft";
import { type Item, type LayoutZone } from "./layout";
import { minus, plus, turned } from "./shapes";

const MARGIN_PIXELS = 36;
const GRID_STEPS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000];
const LEAST_GRID_PIXELS = 34;
const MARK_PIXELS = 20;
const LETTER_PIXELS = 6.6;

function pointsText(points: Point[]): string {
  return points.map((point) => point.join(",")).join(" ");
}

export class Plan {
  storey = 0;
  private centre: Point = [0, 0];
  private pixelsPerMetre = 1;
  private readonly pictures = svg("g");
  private readonly overlay = svg("g");
  private readonly sprites: { sprite: Sprite; element: SVGElement }[];

  constructor(
    readonly element: SVGSVGElement,
    private readonly draft: Draft,
    private readonly data: PageData,
  ) {
    this.sprites = data.sprites.map((sprite, i) => ({ sprite, element: this.picture(sprite, `sprite-${String(i)}`) }));
    element.append(this.pictures, this.overlay);
    draft.watch(() => {
      this.draw();
    });
    let fittedWidth = 0;
    new ResizeObserver(() => {
      if (element.clientWidth !== fittedWidth) this.fit();
      fittedWidth = element.clientWidth;
    }).observe(element);
  }

  /** The height to give a new zone, if the storey on show is not the ground floor. */
  get floorHeight(): number | undefined {
    const height = this.data.storeys[this.storey] ?? 0;
    return Math.abs(height) > 1 ? height : undefined;
  }

  /** Whether the item is a scan that zones stand in, which a drag should not move by accident. */
  isBuilding(item: Item): boolean {
    return item.list === "place" && this.spriteOf(item)?.isBuilding === true;
  }

  spotOf(event: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    const offset: Point = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
    return plus(this.centre, offset, 1 / this.pixelsPerMetre);
  }

  fit(): void {
    const [low, high] = this.data.area;
    const size = minus(high, low);
    const [width, height] = [this.element.clientWidth, this.element.clientHeight];
    this.centre = plus(low, size, 0.5);
    this.pixelsPerMetre = Math.min((width - 2 * MARGIN_PIXELS) / size[0], (height - 2 * MARGIN_PIXELS) / size[1]);
    this.draw();
  }

  pan(by: Point): void {
    this.centre = plus(this.centre, by);
    this.draw();
  }

  zoom(factor: number, about = this.centre): void {
    const scale = Math.min(Math.max(this.pixelsPerMetre * factor, 0.05), 2000);
    this.centre = plus(about, minus(this.centre, about), this.pixelsPerMetre / scale);
    this.pixelsPerMetre = scale;
    this.draw();
  }

  draw(): void {
    if (this.element.clientWidth === 0 || this.pixelsPerMetre <= 0) return;
    const origin = this.pixelOf([0, 0]);
    this.pictures.setAttribute("transform", `translate(${origin.join(" ")}) scale(${String(this.pixelsPerMetre)})`);
    for (const { sprite, element } of this.sprites) {
      element.setAttribute("transform", this.movement(sprite));
      element.setAttribute("display", sprite.storey === this.storey ? "inline" : "none");
    }
    const zones = this.draft.layout.zones.filter((zone) => storeyOf(this.data, zone.height ?? 0) === this.storey);
    const selected = this.draft.selected;
    this.overlay.replaceChildren(
      svg("g", { class: "grid" }, ...this.gridLines(0), ...this.gridLines(1)),
      ...zones.map((zone) => this.zoneShape(zone)),
      ...zones.map((zone) => this.zoneLabel(zone)),
      ...this.findingMarks(),
      ...(selected ? this.handles(selected) : []),
    );
  }

  private pixelOf(spot: Point): Point {
    const middle: Point = [this.element.clientWidth / 2, this.element.clientHeight / 2];
    return plus(middle, minus(spot, this.centre), this.pixelsPerMetre);
  }

  private picture(sprite: Sprite, id: string): SVGElement {
    const [[x, y], [width, height]] = [sprite.corner, sprite.size];
    const frame = { x, y, width, height, preserveAspectRatio: "none" };
    const group = svg(
      "g",
      { class: sprite.isBuilding ? "building" : "asset", "data-list": "place", "data-index": sprite.placement ?? -1 },
      svg("mask", { id }, svg("image", { ...frame, href: sprite.mask })),
      svg("image", { ...frame, href: sprite.colour, mask: `url(#${id})` }),
    );
    this.pictures.append(group);
    return group;
  }

  private spriteOf(item: Item): Sprite | undefined {
    return this.data.sprites.find((sprite) => sprite.placement === item.index && sprite.storey === this.storey);
  }

  /** A sprite shows its asset as it was built. This takes it to where the draft has it. */
  private movement(sprite: Sprite): string {
    const [before, now] = [this.draft.original, this.draft.layout].map(
      (layout) => layout.place[sprite.placement ?? -1],
    );
    if (!before || !now) return "";
    const back = minus([0, 0], before.at).join(" ");
    return `translate(${now.at.join(" ")}) rotate(${String(before.turn - now.turn)}) translate(${back})`;
  }

  private gridLines(axis: 0 | 1): SVGElement[] {
    const step = GRID_STEPS.find((metres) => metres * this.pixelsPerMetre >= LEAST_GRID_PIXELS) ?? 5000;
    const reach = (axis === 0 ? this.element.clientWidth : this.element.clientHeight) / 2 / this.pixelsPerMetre;
    const lines: SVGElement[] = [];
    for (let i = Math.ceil((this.centre[axis] - reach) / step); i * step < this.centre[axis] + reach; ++i) {
      const at = this.pixelOf([i * step, i * step])[axis];
      const line = axis === 0 ? { x1: at, x2: at, y1: 0, y2: "100%" } : { y1: at, y2: at, x1: 0, x2: "100%" };
      lines.push(svg("line", line));
      if (at > 24) lines.push(svg("text", axis === 0 ? { x: at + 3, y: 13 } : { x: 4, y: at - 4 }, String(i * step)));
    }
    return lines;
  }

  private zoneShape(zone: LayoutZone): SVGElement {
    const attributes = {
      class: `zone ${zone.shape}`,
      points: pointsText(zone.outline.map((corner) => this.pixelOf(corner))),
      color: tagColour(this.data, zone.tag),
      "data-list": "zones",
      "data-index": zone.index,
    };
    return svg("polygon", attributes, svg("title", {}, `${zone.name} (${zone.tag})`));
  }

  /** Names that would hide their neighbours wait for a closer look. */
  private zoneLabel(zone: LayoutZone): SVGElement {
    const [x, y] = this.pixelOf(zone.at);
    const isCrowded = this.draft.layout.zones.slice(Math.max(zone.index - 200, 0), zone.index).some((other) => {
      const [across, down] = minus(this.pixelOf(other.at), [x, y]);
      return Math.abs(down) < 14 && Math.abs(across) < ((zone.name.length + other.name.length) * LETTER_PIXELS) / 2;
    });
    return svg("text", { class: "name", x, y: y + 4 }, isCrowded && zone !== this.draft.selected ? "" : zone.name);
  }

  private findingMarks(): SVGElement[] {
    return this.data.findings.flatMap(({ position, severity }, i) => {
      if (!position || storeyOf(this.data, position[1]) !== this.storey) return [];
      const [cx, y] = this.pixelOf([position[0], position[2]]);
      const cy = y - MARK_PIXELS; // Clear of a zone's name.
      const stalk = svg("line", { x1: cx, x2: cx, y1: y, y2: cy });
      const number = svg("text", { x: cx, y: cy + 4 }, String(i + 1));
      return [svg("g", { class: `mark ${severity}` }, stalk, svg("circle", { cx, cy, r: 9 }), number)];
    });
  }

  private outlineOf(item: Item): Point[] {
    if (item.list === "zones") return item.outline;
    const [sprite, before] = [this.spriteOf(item), this.draft.original.place[item.index]];
    if (!sprite || !before) return [];
    const [width, depth] = sprite.size;
    const corners: Point[] = [
      [0, 0],
      [width, 0],
      [width, depth],
      [0, depth],
    ];
    const offset = minus(sprite.corner, before.at);
    return corners.map((corner) => plus(item.at, turned(plus(offset, corner), item.turn - before.turn)));
  }

  private handles(item: Item): SVGElement[] {
    const corners = this.outlineOf(item).map((corner) => this.pixelOf(corner));
    const handle = ([cx, cy]: Point, name: string): SVGElement =>
      svg("circle", { class: "handle", cx, cy, r: 6, "data-handle": name });
    const shapes: SVGElement[] = [svg("polygon", { class: "selection", points: pointsText(corners) })];
    if (item.list === "place" || item.shape !== "polygon") {
      const centre = this.pixelOf(item.at);
      const reach = Math.max(0, ...corners.map((corner) => -turned(minus(corner, centre), -item.turn)[1]));
      const grip = plus(centre, turned([0, -reach - 22], item.turn));
      const edge = plus(centre, turned([0, -reach], item.turn));
      shapes.push(svg("polyline", { class: "selection", points: pointsText([edge, grip]) }), handle(grip, "turn"));
    }
    if (item.list === "zones") shapes.push(...corners.map((corner, i) => handle(corner, String(i))));
    return shapes;
  }
}
