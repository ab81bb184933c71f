// The replay's clock, and whom the reader is following.

import { type Agent, type Span } from "../data";

/** However fast the shift runs, limbs move at most this many times their true speed. */
const FASTEST_LIMBS = 2.5;

export class Playback {
  time = 0;
  /** The clock of the agents' clips. */
  limbTime = 0;
  speed = 1;
  selected: Agent | undefined;
  private frame: number | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(readonly seconds: number) {}

  get isPlaying(): boolean {
    return this.frame !== undefined;
  }

  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  seek(time: number): void {
    this.time = Math.min(Math.max(time, 0), this.seconds);
    this.limbTime = this.time;
    this.announce();
  }

  select(agent: Agent | undefined): void {
    this.selected = agent;
    this.announce();
  }

  toggle(): void {
    if (this.frame !== undefined) {
      cancelAnimationFrame(this.frame);
      this.frame = undefined;
    } else {
      if (this.time >= this.seconds) this.time = 0;
      this.scheduleTick();
    }
    this.announce();
  }

  private scheduleTick(): void {
    const before = performance.now();
    this.frame = requestAnimationFrame(() => {
      // A hidden tab gets no frames, and must not leap ahead on its return.
      const elapsed = Math.min((performance.now() - before) / 1000, 0.5);
      this.time = Math.min(this.time + elapsed * this.speed, this.seconds);
      this.limbTime += elapsed * Math.min(this.speed, FASTEST_LIMBS);
      if (this.time < this.seconds) this.scheduleTick();
      else this.frame = undefined;
      this.announce();
    });
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}

/** The index of what the agent is doing at `time`; -1 before it comes and after it leaves. */
export function spanAt({ spans }: Agent, time: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.[0] ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  const span: Span | undefined = spans[low - 1];
  return span && time <= span[1] && span[2] !== "gone" ? low - 1 : -1;
}
