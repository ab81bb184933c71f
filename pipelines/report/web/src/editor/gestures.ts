// What the pointer and the keys do on the plan.

import { type Point } from "../data";
import { type Draft } from "./draft";
import { type Change, changed, type Item, type LayoutZone, withZone } from "./layout";
import { type Plan } from "./plan";
import { CORNER_SIGNS, minus, plus, turned } from "./shapes";

const SNAP_METRES = 0.05;
const SNAP_DEGREES = 5;
const LEAST_SIZE = 0.1;
const CLICK_PIXELS = 4;
const ARROWS = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** Called with each spot that a held pointer reaches. `fineness` is 1, or less while Alt is down. */
type Drag = (spot: Point, fineness: number) => void;

function snapped([x, z]: Point, fineness: number): Point {
  const step = SNAP_METRES * fineness;
  return [Math.round(x / step) * step, Math.round(z / step) * step];
}

function resizing(zone: LayoutZone, corner: number, spot: Point, fineness: number): Change {
  if (zone.shape === "polygon") return { outline: zone.outline.with(corner, snapped(spot, fineness)) };
  const [signX, signZ] = CORNER_SIGNS[corner] ?? [1, 1];
  const anchor = zone.outline[(corner + 2) % 4] ?? zone.at;
  const reach = snapped(turned(minus(spot, anchor), -zone.turn), fineness);
  const size: Point = [Math.max(reach[0] * signX, LEAST_SIZE), Math.max(reach[1] * signZ, LEAST_SIZE)];
  return { size, at: plus(anchor, turned([size[0] * signX, size[1] * signZ], zone.turn), 0.5) };
}

function turning(item: Item, spot: Point, fineness: number): Change {
  const [x, z] = minus(spot, item.at);
  const step = SNAP_DEGREES * fineness;
  return { turn: (Math.round((Math.atan2(-x, -z) * 180) / Math.PI / step) * step + 360) % 360 };
}

export class Gestures {
  private drag: Drag | undefined;
  private click: (() => void) | undefined;
  private pressed: Point = [0, 0];
  private lastTag = "Zone";

  /** While the button `adding` is pressed, the next drag draws a zone. */
  constructor(
    private readonly plan: Plan,
    private readonly draft: Draft,
    private readonly adding: HTMLButtonElement,
  ) {
    const { element } = plan;
    element.addEventListener("pointerdown", this.press);
    element.addEventListener("pointermove", this.move);
    element.addEventListener("pointerup", this.release);
    element.addEventListener("pointercancel", () => (this.drag = this.click = undefined));
    element.addEventListener("wheel", this.wheel, { passive: false });
    element.addEventListener("keydown", this.key);
    adding.addEventListener("click", () => {
      this.setAdding(adding.ariaPressed !== "true");
    });
    draft.watch(() => {
      if (draft.selected?.list === "zones") this.lastTag = draft.selected.tag;
    });
  }

  private setAdding(isAdding: boolean): void {
    this.adding.ariaPressed = String(isAdding);
    this.plan.element.classList.toggle("adding", isAdding);
  }

  private readonly press = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary || !(event.target instanceof SVGElement)) return;
    this.plan.element.setPointerCapture(event.pointerId);
    this.pressed = [event.clientX, event.clientY];
    this.draft.checkpoint();
    const start = this.plan.spotOf(event);
    if (this.adding.ariaPressed === "true") this.startZone(start);
    else this.startOn(event.target, start);
  };

  private startZone(start: Point): void {
    const { layout } = this.draft;
    const add = (at: Point, size: Point): void => {
      this.draft.rewrite(() => withZone(layout, this.lastTag, at, size, this.plan.floorHeight));
      this.draft.select({ list: "zones", index: layout.zones.length });
    };
    this.setAdding(false);
    this.click = () => {
      add(snapped(start, 1), [1, 1]);
    };
    this.drag = (spot, fineness) => {
      const reach = snapped(minus(spot, start), fineness);
      const size: Point = [Math.max(Math.abs(reach[0]), LEAST_SIZE), Math.max(Math.abs(reach[1]), LEAST_SIZE)];
      add(plus(snapped(start, fineness), reach, 0.5), size);
    };
  }

  private startOn(target: SVGElement, start: Point): void {
    const { layout, selected } = this.draft;
    const editing = (item: Item, change: (spot: Point, fineness: number) => Change): Drag => {
      return (spot, fineness) => {
        this.draft.rewrite(() => changed(layout, item, change(spot, fineness)));
      };
    };
    const { handle } = target.dataset;
    if (selected && handle !== undefined) {
      this.drag = editing(selected, (spot, fineness) =>
        handle === "turn" || selected.list === "place"
          ? turning(selected, spot, fineness)
          : resizing(selected, Number(handle), spot, fineness),
      );
      return;
    }
    const { list, index } = target.closest<SVGElement>("[data-list]")?.dataset ?? {};
    const item = layout[list === "place" ? "place" : "zones"][Number(index)];
    if (item && (item === selected || !this.plan.isBuilding(item))) {
      this.draft.select(item);
      this.drag = editing(item, (spot, fineness) => ({ at: plus(item.at, snapped(minus(spot, start), fineness)) }));
      return;
    }
    this.click = () => {
      this.draft.select(undefined);
    };
    this.drag = (spot) => {
      this.plan.pan(minus(start, spot));
    };
  }

  private readonly move = (event: PointerEvent): void => {
    if (!event.isPrimary || Math.hypot(...minus([event.clientX, event.clientY], this.pressed)) < CLICK_PIXELS) return;
    this.pressed = [Infinity, Infinity];
    this.click = undefined;
    this.drag?.(this.plan.spotOf(event), event.altKey ? 0.2 : 1);
  };

  private readonly release = (): void => {
    this.click?.();
    this.drag = this.click = undefined;
  };

  /** Only once the plan has the focus, or with Ctrl, so that the page still scrolls past it. */
  private readonly wheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && document.activeElement !== this.plan.element) return;
    event.preventDefault();
    this.plan.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.plan.spotOf(event));
  };

  private readonly key = (event: KeyboardEvent): void => {
    const [arrow, item] = [ARROWS.get(event.key), this.draft.selected];
    if (arrow && item) this.draft.change({ at: plus(item.at, arrow, SNAP_METRES * (event.shiftKey ? 10 : 1)) });
    else if (event.key === "Delete" || event.key === "Backspace") this.draft.removeSelected();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.draft.undo();
    else if (event.key === "Escape") this.draft.select(undefined);
    else return;
    event.preventDefault();
  };
}
