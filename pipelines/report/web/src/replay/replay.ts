// The replay's controls, its chart and the agent's card. They work without the 3D view.

import { type PageData, type Shift } from "../data";
import { byId } from "../dom";
import { bindAgentCard } from "./agent_card";
import { drawDayChart } from "./day_chart";
import { Playback } from "./playback";
import { clockText } from "./words";

/** At the very start everybody stands in the doorway, so the page opens once the work is under way. */
const OPENING_SHARE = 0.125;

export function startReplay(data: PageData, shift: Shift): Playback {
  const playback = new Playback(shift.seconds);
  const play = byId("play", HTMLButtonElement);
  const scrubber = byId("scrubber", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const takeSpeed = (): void => {
    playback.speed = Number(speed.value);
  };

  byId("transport", HTMLElement).hidden = false;
  scrubber.max = String(shift.seconds);
  takeSpeed();
  playback.seek(shift.seconds * OPENING_SHARE);
  speed.addEventListener("change", takeSpeed);
  play.addEventListener("click", () => {
    playback.toggle();
  });
  scrubber.addEventListener("input", () => {
    playback.seek(scrubber.valueAsNumber);
  });
  playback.watch(() => {
    play.ariaLabel = playback.isPlaying ? "Pause" : "Play";
    scrubber.valueAsNumber = playback.time;
    scrubber.ariaValueText = byId("clock", HTMLElement).textContent = clockText(playback.time);
  });
  bindAgentCard(data, shift, playback);
  drawDayChart(data, shift, playback);
  return playback;
}
