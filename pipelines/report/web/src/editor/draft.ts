// The layout being edited. Its text is the only state: the plan and the form are read from it.

import { type Zone } from "../data";
import { type Change, changed, isNameTaken, type Item, type Layout, readLayout, withoutZone } from "./layout";

export class Draft {
  readonly original: Layout;
  layout: Layout;
  /** Why the last change was not made; empty if it was. */
  problem = "";
  private selection: Pick<Item, "list" | "index"> | undefined;
  private readonly history: string[] = [];
  private readonly built: Map<string, Zone>;
  private readonly listeners: (() => void)[] = [];

  constructor(text: string, zones: Zone[]) {
    this.built = new Map(zones.map((zone) => [zone.name, zone]));
    this.original = this.layout = this.read(text);
  }

  get selected(): Item | undefined {
    return this.selection && this.layout[this.selection.list][this.selection.index];
  }

  get canUndo(): boolean {
    return this.history.some((text) => text !== this.layout.text);
  }

  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  select(item: Pick<Item, "list" | "index"> | undefined): void {
    this.selection = item;
    this.report("");
  }

  /** Marks the point that `undo` returns to. */
  checkpoint(): void {
    if (this.history.at(-1) !== this.layout.text) this.history.push(this.layout.text);
  }

  /** Takes the text that `edit` gives, if it is still YAML. */
  rewrite(edit: () => string): void {
    try {
      this.layout = this.read(edit());
      this.report("");
    } catch (error) {
      this.report(error instanceof Error ? error.message : String(error));
    }
  }

  change(change: Change): void {
    const item = this.selected;
    if (!item) return;
    const { name } = change;
    if (name !== undefined && name !== item.name && isNameTaken(this.layout, name)) {
      this.report(`The name “${name}” is taken.`);
      return;
    }
    const built = this.built.get(item.name);
    if (name !== undefined && built) this.built.set(name, built);
    this.checkpoint();
    this.rewrite(() => changed(this.layout, item, change));
  }

  removeSelected(): void {
    const zone = this.selected;
    if (zone?.list !== "zones") return;
    if (this.layout.starts.includes(zone.name)) {
      this.report(`Agents start at “${zone.name}”. Give them another start in the YAML first.`);
      return;
    }
    this.checkpoint();
    this.selection = undefined;
    this.rewrite(() => withoutZone(this.layout, zone));
  }

  undo(): void {
    while (this.history.at(-1) === this.layout.text) this.history.pop();
    this.rewrite(() => this.history.pop() ?? this.layout.text);
  }

  private read(text: string): Layout {
    return readLayout(text, (name) => this.built.get(name));
  }

  private report(problem: string): void {
    this.problem = problem;
    for (const listener of this.listeners) listener();
  }
}
