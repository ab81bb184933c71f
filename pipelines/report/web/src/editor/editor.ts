// The top-down editor: a plan, a form and the layout's YAML, each following the others.

import { mainStorey, type PageData, storeyName, storeyOf } from "../data";
import { byId, html, onClick } from "../dom";
import { Draft } from "./draft";
import { bindForm } from "./form";
import { Gestures } from "./gestures";
import { Plan } from "./plan";

const ZOOM_STEP = 1.4;

async function copy(box: HTMLTextAreaElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(box.value);
    return "Copied. Paste it over your layout and build again.";
  } catch {
    box.select();
    return "The YAML is selected: press Ctrl+C to copy it.";
  }
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Scrolls to the first line in which `text` differs from what the box holds. */
function showChange(box: HTMLTextAreaElement, text: string): void {
  const before = box.value.split("\n");
  const line = text.split("\n").findIndex((content, i) => content !== before[i]);
  box.value = text;
  if (line >= 0) box.scrollTop = line * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
}

function bindText(draft: Draft, fileName: string): void {
  const box = byId("yaml", HTMLTextAreaElement);
  const status = byId("editor-status", HTMLElement);
  box.addEventListener("focus", () => {
    draft.checkpoint();
  });
  box.addEventListener("input", () => {
    draft.rewrite(() => box.value);
  });
  onClick("copy-yaml", () => void copy(box).then((outcome) => (status.textContent = outcome)));
  onClick("save-yaml", () => {
    download(fileName, box.value);
  });
  let shown = "";
  draft.watch(() => {
    const { text } = draft.layout;
    if (text !== shown && text !== box.value) showChange(box, text);
    shown = text;
    const note = text === draft.original.text ? "" : "Changed. Build this layout to get a new verdict.";
    status.textContent = draft.problem || note;
    status.classList.toggle("problem", draft.problem !== "");
    byId("undo", HTMLButtonElement).disabled = !draft.canUndo;
  });
}

function bindStoreys(plan: Plan, data: PageData): void {
  const chooser = byId("editor-storey", HTMLSelectElement);
  chooser.hidden = data.storeys.length < 2;
  chooser.append(...data.storeys.map((height) => html("option", {}, storeyName(height))));
  plan.storey = chooser.selectedIndex = mainStorey(data);
  chooser.addEventListener("change", () => {
    plan.storey = chooser.selectedIndex;
    plan.draw();
  });
}

/** The section says why, if there is none. */
function openDraft(data: PageData): Draft | undefined {
  try {
    return new Draft(data.layout.text, data.zones);
  } catch (error) {
    byId("editor-lead", HTMLElement).textContent = `The editor cannot read this layout. ${String(error)}.`;
    byId("editor-tools", HTMLElement).hidden = true;
    return undefined;
  }
}

export function startEditor(data: PageData): void {
  if (data.layout.text === "") return;
  byId("editor", HTMLElement).hidden = false;
  const draft = openDraft(data);
  if (!draft) return;
  const plan = new Plan(byId("editor-plan", SVGSVGElement), draft, data);
  new Gestures(plan, draft, byId("add-zone", HTMLButtonElement));
  bindForm(draft, data);
  bindText(draft, data.layout.file);
  bindStoreys(plan, data);
  draft.select(draft.layout.zones.find((zone) => storeyOf(data, zone.height ?? 0) === plan.storey));
  const buttons = {
    undo: draft.undo.bind(draft),
    "zoom-in": plan.zoom.bind(plan, ZOOM_STEP),
    "zoom-out": plan.zoom.bind(plan, 1 / ZOOM_STEP),
    "zoom-fit": plan.fit.bind(plan),
  };
  for (const [id, action] of Object.entries(buttons)) {
    onClick(id, () => {
      action();
    });
  }
  plan.element.addEventListener("pointermove", (event) => {
    const [x, z] = plan.spotOf(event);
    byId("editor-spot", HTMLElement).textContent = `x ${x.toFixed(2)}  z ${z.toFixed(2)}`;
  });
}
