// The selected zone or asset, as fields to type in.

import { type PageData } from "../data";
import { byId, html, onClick } from "../dom";
import { type Draft } from "./draft";
import { type Change, type Item, type LayoutZone } from "./layout";
import { rounded } from "./shapes";

interface Field {
  id: string;
  /** Undefined hides the field. */
  read: (item: Item) => string | number | undefined;
  write: (item: Item, input: HTMLInputElement) => Change;
}

function zoneOf(item: Item): LayoutZone | undefined {
  return item.list === "zones" ? item : undefined;
}

function isPolygon(item: Item): boolean {
  return zoneOf(item)?.shape === "polygon";
}

function sideField(id: string, axis: 0 | 1): Field {
  return {
    id,
    read: (item) => (isPolygon(item) ? undefined : zoneOf(item)?.size[axis]),
    write: (item, { valueAsNumber }) => {
      const [width = 1, depth = 1] = zoneOf(item)?.size ?? [];
      return { size: axis === 0 ? [valueAsNumber, depth] : [width, valueAsNumber] };
    },
  };
}

const FIELDS: Field[] = [
  { id: "name", read: (item) => zoneOf(item)?.name, write: (_, input) => ({ name: input.value.trim() }) },
  { id: "tag", read: (item) => zoneOf(item)?.tag, write: (_, input) => ({ tag: input.value.trim() }) },
  { id: "capacity", read: (item) => zoneOf(item)?.capacity, write: (_, input) => ({ capacity: input.valueAsNumber }) },
  { id: "x", read: (item) => item.at[0], write: (item, input) => ({ at: [input.valueAsNumber, item.at[1]] }) },
  { id: "z", read: (item) => item.at[1], write: (item, input) => ({ at: [item.at[0], input.valueAsNumber] }) },
  {
    id: "turn",
    read: (item) => (isPolygon(item) ? undefined : item.turn),
    write: (_, input) => ({ turn: input.valueAsNumber }),
  },
  sideField("width", 0),
  sideField("depth", 1),
];

function bindField(draft: Draft, field: Field): void {
  const input = byId(`field-${field.id}`, HTMLInputElement);
  input.addEventListener("change", () => {
    if (draft.selected && input.reportValidity()) draft.change(field.write(draft.selected, input));
  });
  draft.watch(() => {
    const value = draft.selected && field.read(draft.selected);
    input.closest("label")?.toggleAttribute("hidden", value === undefined);
    input.value = String(typeof value === "number" ? rounded(value) : (value ?? ""));
  });
}

function bindChooser(draft: Draft): void {
  const chooser = byId("field-item", HTMLSelectElement);
  const items = (): Item[] => [...draft.layout.zones, ...draft.layout.place];
  const group = (label: string, members: Item[]): HTMLElement =>
    html("optgroup", { label }, ...members.map((item) => html("option", {}, item.name)));
  chooser.addEventListener("change", () => {
    draft.select(items()[chooser.selectedIndex - 1]);
  });
  draft.watch(() => {
    const prompt = html("option", {}, "Choose a zone or an asset…");
    chooser.replaceChildren(prompt, group("Zones", draft.layout.zones), group("Assets", draft.layout.place));
    chooser.selectedIndex = items().findIndex((item) => item === draft.selected) + 1;
  });
}

export function bindForm(draft: Draft, data: PageData): void {
  for (const field of FIELDS) bindField(draft, field);
  bindChooser(draft);
  onClick("remove-zone", () => {
    draft.removeSelected();
  });
  draft.watch(() => {
    const tags = new Set([...data.tags, ...draft.layout.zones.map((zone) => zone.tag)]);
    byId("known-tags", HTMLElement).replaceChildren(...[...tags].map((value) => html("option", { value })));
    byId("remove-zone", HTMLElement).hidden = draft.selected?.list !== "zones";
  });
}
