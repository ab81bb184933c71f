// The 3D view and its controls. Without WebGL the page keeps its picture of the plan.

import { type BufferGeometry, type Object3D, Vector2, Vector3 } from "three";

import { mainStorey, type PageData } from "../data";
import { byId, html, onClick } from "../dom";
import { type Playback } from "../replay/playback";
import { Crowd } from "./crowd";
import { Factory } from "./factory";
import { Labels } from "./labels";
import { guessedLayer, navmeshLayer, zoneLayer } from "./layers";
import { Spotlight } from "./spotlight";
import { Stage } from "./stage";
import { trafficLayer } from "./traffic";
import { unpack } from "./unpack";
import { Whereabouts } from "./whereabouts";

const OVERVIEW_TILT = 0.74;
const CLICK_PIXELS = 5;

function setControl(
  id: string,
  change: Partial<Pick<HTMLInputElement, "checked" | "min" | "max" | "valueAsNumber">>,
): void {
  Object.assign(byId(id, HTMLInputElement), change).dispatchEvent(new Event("input"));
}

/** A layer is made when it is first switched on. One with no `make` has nothing to show. */
function bindLayer(stage: Stage, id: string, make: (() => Object3D) | undefined): void {
  const box = byId(`show-${id}`, HTMLInputElement);
  let layer: Object3D | undefined;
  box.disabled = !make;
  box.addEventListener("input", () => {
    if (box.checked && !layer && make) stage.scene.add((layer = make()));
    if (layer) layer.visible = box.checked;
    stage.redraw();
  });
  setControl(box.id, {});
}

function bindCut(data: PageData, stage: Stage, factory: Factory): void {
  const slider = byId("cut", HTMLInputElement);
  const usual = (data.storeys[mainStorey(data)] ?? 0) + data.cutHeight;
  slider.addEventListener("input", () => {
    stage.cut.constant = slider.valueAsNumber;
    factory.cutAt(slider.valueAsNumber);
    byId("cut-height", HTMLElement).textContent = `${slider.valueAsNumber.toFixed(1)} m`;
    stage.redraw();
  });
  const [min, max] = [(data.storeys[0] ?? 0) + 0.3, Math.max(factory.bounds.max.y + 0.1, usual)];
  setControl("cut", { min: min.toFixed(1), max: max.toFixed(1), valueAsNumber: usual });
}

/** Returns what takes the view back from a finding. */
function bindFindings(data: PageData, stage: Stage, labels: Labels): () => void {
  const spotlight = new Spotlight(stage, labels);
  const buttons = [...document.querySelectorAll<HTMLButtonElement>("[data-finding], [data-rescan]")];
  const markChosen = (chosen?: HTMLElement): void => {
    for (const button of buttons) button.ariaPressed = String(button === chosen);
  };
  for (const button of buttons) {
    const index = Number(button.dataset.finding);
    const finding = data.findings[index] ?? data.rescans[Number(button.dataset.rescan)];
    if (!finding?.position) continue;
    const spot = new Vector3(...finding.position);
    const choose = (): void => {
      const floor = data.storeys.findLast((height) => height < spot.y + 0.5) ?? spot.y;
      setControl("cut", { valueAsNumber: Math.max(floor + data.cutHeight, spot.y + 0.3) });
      if (finding.isAboutGuessedFloor) setControl("show-guessed", { checked: true });
      markChosen(button);
      spotlight.show(finding);
      byId("viewer", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    button.addEventListener("click", choose);
    button.disabled = false;
    if (Number.isNaN(index)) continue;
    const pin = html("button", { type: "button", class: `pin ${finding.severity}` }, String(index + 1));
    pin.addEventListener("click", choose);
    labels.add({ element: pin, rank: 1, spot: () => (button.ariaPressed === "true" ? undefined : spot) });
  }
  return () => {
    markChosen();
    spotlight.clear();
  };
}

function bindViewpoints(data: PageData, stage: Stage, factory: Factory, leaveFinding: () => void): void {
  const [[left, back], [right, front]] = data.area;
  const box = factory.bounds.clone();
  box.min.set(left, data.storeys[0] ?? 0, back);
  box.max.set(right, (data.storeys[mainStorey(data)] ?? 0) + data.cutHeight, front);
  // The site's long side lies along the canvas's.
  const bearing = right - left >= front - back === stage.camera.aspect >= 1 ? 0.2 : Math.PI / 2 - 0.2;
  onClick("view-all", () => {
    leaveFinding();
    stage.show(box, bearing, OVERVIEW_TILT);
  });
  onClick("view-top", () => {
    stage.show(box, 0, 0.01);
  });
  stage.show(box, bearing, OVERVIEW_TILT, true);
}

function bindCrowd(crowd: Crowd, playback: Playback, { canvas }: Stage): void {
  const pixelOf = (event: MouseEvent): Vector2 => new Vector2(event.offsetX, event.offsetY);
  let pressed = new Vector2();
  canvas.addEventListener("pointerdown", (event) => (pressed = pixelOf(event)));
  canvas.addEventListener("pointermove", (event) => canvas.classList.toggle("on-agent", !!crowd.pick(pixelOf(event))));
  canvas.addEventListener("click", (event) => {
    if (pixelOf(event).distanceTo(pressed) < CLICK_PIXELS) playback.select(crowd.pick(pixelOf(event)));
  });
  byId("cut", HTMLElement).addEventListener("input", () => {
    crowd.update();
  });
}

function openStage(): Stage | undefined {
  const canvas = byId("canvas", HTMLCanvasElement);
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
  if (!context) return undefined;
  byId("viewer", HTMLElement).classList.add("live");
  return new Stage(canvas, context);
}

export async function startView(data: PageData, playback: Playback | null): Promise<void> {
  const stage = data.scene.nodes.length > 0 ? openStage() : undefined;
  if (!stage) return;
  const labels = new Labels(stage, byId("labels", HTMLElement));
  const factory = await Factory.load(data.scene, stage);
  const navmesh: BufferGeometry | undefined = data.navmesh ? await unpack(data.navmesh) : undefined;
  bindCut(data, stage, factory);
  bindLayer(stage, "zones", () => zoneLayer(data, stage, labels));
  bindLayer(stage, "navmesh", navmesh && (() => navmeshLayer(navmesh, stage)));
  bindLayer(stage, "guessed", data.guessedFloor.length > 0 ? () => guessedLayer(data, stage) : undefined);
  bindLayer(stage, "traffic", data.routes.length > 0 ? () => trafficLayer(data, stage) : undefined);
  bindViewpoints(data, stage, factory, bindFindings(data, stage, labels));

  const { shift } = data;
  if (shift && playback) {
    const crowd = await Crowd.load(shift, playback, new Whereabouts(data, shift, navmesh), stage);
    crowd.addNameTag(labels);
    bindCrowd(crowd, playback, stage);
  }
  stage.onFrame(() => (byId("viewer", HTMLElement).ariaBusy = "false"));
  stage.redraw();
}
