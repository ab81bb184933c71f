// Text that follows spots in the 3D view. Where two would overlap, the one of lower rank gives way.

import { Box2, Vector2, type Vector3 } from "three";

import { type Stage } from "./stage";

export interface Label {
  element: HTMLElement;
  /** Undefined hides the label. */
  spot: () => Vector3 | undefined;
  rank: number;
}

export class Labels {
  private readonly labels: Label[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly container: HTMLElement,
  ) {
    stage.onFrame(() => {
      this.place();
    });
  }

  add(label: Label): void {
    this.container.append(label.element);
    const next = this.labels.findLastIndex((other) => other.rank >= label.rank) + 1;
    this.labels.splice(next, 0, label);
  }

  private place(): void {
    const sizes = this.labels.map(({ element }) => new Vector2(element.offsetWidth, element.offsetHeight));
    const taken: Box2[] = [];
    this.labels.forEach(({ element, spot }, i) => {
      const position = spot();
      const pixel = position && position.y <= this.stage.cut.constant + 1 ? this.stage.pixelOf(position) : undefined;
      const box = pixel && new Box2().setFromCenterAndSize(pixel, sizes[i] ?? new Vector2());
      const isShown = box !== undefined && !taken.some((other) => other.intersectsBox(box));
      element.style.visibility = isShown ? "visible" : "hidden";
      if (!isShown) return;
      taken.push(box);
      element.style.translate = `${box.min.x.toFixed()}px ${box.min.y.toFixed()}px`;
    });
  }
}
