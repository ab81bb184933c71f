// The selected agent's goal, plan and needs.

import { type PageData, type Shift, type Span } from "../data";
import { byId, html, onClick, swatch } from "../dom";
import { type Playback, spanAt } from "./playback";
import { activityText } from "./words";

function details(data: PageData, shift: Shift, span: Span): HTMLElement[] {
  const [, , , , , , goal, plan, pending] = span;
  const goalItem = (index: number): HTMLElement =>
    html("li", {}, shift.goals[index]?.name ?? "", " ", html("small", {}, shift.goals[index]?.level ?? ""));
  const stepItem = (index: number): HTMLElement => html("li", {}, shift.actions[index] ?? "");
  const entry = (term: string, list: "ol" | "ul", items: HTMLElement[]): HTMLElement[] => [
    html("dt", {}, term),
    html("dd", {}, items.length > 0 ? html(list, {}, ...items) : "None"),
  ];
  const entries = [
    ...entry("Goal", "ul", goal === null ? [] : [goalItem(goal)]),
    ...entry("Plan", "ol", (shift.lists[plan] ?? []).slice(0, 50).map(stepItem)),
    ...entry("Needs", "ul", (shift.lists[pending] ?? []).map(goalItem)),
  ];
  return [html("p", {}, activityText(data, span)), html("dl", {}, ...entries)];
}

export function bindAgentCard(data: PageData, shift: Shift, playback: Playback): void {
  let shown: unknown;
  onClick("close-agent", () => {
    playback.select(undefined);
  });
  playback.watch(() => {
    const agent = playback.selected;
    const span = agent?.spans[spanAt(agent, playback.time)];
    if ((span ?? agent) === shown) return;
    shown = span ?? agent;
    byId("agent", HTMLElement).hidden = !agent;
    if (!agent) return;
    const body = span ? details(data, shift, span) : [html("p", {}, "Not here at this time")];
    byId("agent-name", HTMLElement).replaceChildren(swatch(agent.colour), agent.name);
    byId("agent-details", HTMLElement).replaceChildren(...body);
  });
}
