// The editor must give back the user's own YAML, however it is typed, with nothing changed but what was asked for.

import assert from "node:assert/strict";
import { test } from "node:test";

import { changed, readLayout, withoutZone, withZone } from "./layout.mjs";

const built = () => ({
  position: [3, 0, 4],
  turn: 0,
  outline: [
    [2, 3],
    [4, 3],
    [4, 5],
    [2, 5],
  ],
});
const read = (text) => readLayout(text, built);
const change = (list, index, what) => (layout) => changed(layout, layout[list][index], what);
const move = (index) => change("zones", index, { at: [7, 8] });
const add = (layout) => withZone(layout, "T", [1, 2], [3, 4], undefined);
const drop = (index) => (layout) => withoutZone(layout, layout.zones[index]);
const added = "{name: zone-1, tag: T, at: [1, 2], size: [3, 4]}";

const cases = {
  "a flow map keeps its spacing": [
    move(0),
    "zones:\n  - { at:  [1,2] ,name: a}  # why\n",
    "zones:\n  - { at:  [7,8] ,name: a}  # why\n",
  ],
  "a block list keeps its comments": [
    move(0),
    "zones:\n- at:\n  - 1 # x\n  - 2 # z\n",
    "zones:\n- at:\n  - 7 # x\n  - 8 # z\n",
  ],
  "YAML that only the program calls valid is still edited": [
    move(0),
    "zones:\n- {at: [1, 2]}# tight\n",
    "zones:\n- {at: [7, 8]}# tight\n",
  ],
  "brackets may have any indentation": [
    move(1),
    "zones: [ # Bob's [all\n{name: a},\n{name: 'b}',\nat: [1, 2]}\n]\n",
    "zones: [ # Bob's [all\n{name: a},\n{name: 'b}',\nat: [7, 8]}\n]\n",
  ],
  "merged keys are read, and overridden": [
    (layout) => changed(layout, layout.zones[1], { at: layout.zones[1].at.map((metres) => metres + 1) }),
    "zones:\n- &a {at: [1, 2]}\n- {<<: *a, name: b}\n",
    "zones:\n- &a {at: [1, 2]}\n- {<<: *a, name: b, at: [2, 3]}\n",
  ],
  "those who merge a zone do not move with it": [
    move(0),
    "zones:\n- &a {at: [1, 2]}\n- {<<: *a}\n",
    "zones:\n- &a {at: [7, 8]}\n- {<<: {at: [1, 2]}}\n",
  ],
  "a height stays": [move(0), "zones: [{at: [1, 4.5, 2]}]", "zones: [{at: [7, 4.5, 8]}]"],
  "untouched units stay": [
    move(0),
    "zones: [{at: [1, 2], size: [50cm, 2ft]}]",
    "zones: [{at: [7, 8], size: [50cm, 2ft]}]",
  ],
  "a near zone gets a place": [
    move(0),
    "zones: [{near: p, size: [2, 2], tag: T}]",
    "zones: [{at: [7, 8], size: [2, 2], tag: T}]",
  ],
  "a polygon moves whole": [
    move(0),
    "zones: [{polygon: [[0, 0], [3, 0], [0, 3]]}]",
    "zones: [{polygon: [[6, 7], [9, 7], [6, 10]]}]",
  ],
  "an anchor's other users stay": [
    move(0),
    "zones: [{at: &p [1, 2]}, {at: *p}]",
    "zones: [{at: &p [7, 8]}, {at: [1, 2]}]",
  ],
  "an alias leaves its anchor": [
    move(1),
    "zones: [{at: &p [1, 2]}, {at: *p}]",
    "zones: [{at: &p [1, 2]}, {at: [7, 8]}]",
  ],
  "other aliases stay": [
    move(0),
    "zones: [{at: [1, 2], size: &s [1, 1]}, {size: *s}]",
    "zones: [{at: [7, 8], size: &s [1, 1]}, {size: *s}]",
  ],
  "a key joins a block map": [
    change("zones", 0, { turn: 30 }),
    "zones:\n  - name: a # first\n\n  # next\n  - name: b\n",
    "zones:\n  - name: a # first\n    turn: 30\n\n  # next\n  - name: b\n",
  ],
  "an empty value is filled": [
    change("zones", 0, { tag: "T" }),
    "zones:\n  - tag:\n    name: a\n",
    "zones:\n  - tag: T\n    name: a\n",
  ],
  "a new name is quoted, and agents follow it": [
    change("zones", 0, { name: "a: #b" }),
    "zones: [{name: 007}]\nagents: [{start: 007}, {start: no}]",
    'zones: [{name: "a: #b"}]\nagents: [{start: "a: #b"}, {start: no}]',
  ],
  "null is quoted": [change("zones", 0, { tag: "null" }), "zones: [{tag: a}]", 'zones: [{tag: "null"}]'],
  "moving one asset lists them all": [
    change("place", 1, { at: [7, 8], turn: 90 }),
    "assets:\n  hall: {scan: a}\n  1: {mesh: b} # new\n# end\n",
    "assets:\n  hall: {scan: a}\n  1: {mesh: b} # new\nplace:\n  - {asset: hall}\n  - {asset: 1, at: [7, 8], turn: 90}\n# end\n",
  ],
  "the first zone makes the list": [add, "version: 1", `version: 1\nzones:\n  - ${added}`],
  "a list of comments gains a zone": [
    add,
    "zones: # none\n  # - {}\nwalker: {}\n",
    `zones: # none\n  - ${added}\n  # - {}\nwalker: {}\n`,
  ],
  "an empty list gains a zone": [add, "zones: [] # none\n", `zones: # none\n  - ${added}\n`],
  "an unindented list gains a zone": [
    add,
    "zones:\n- name: a # first\nwalker: {}\n",
    `zones:\n- name: a # first\n- ${added}\nwalker: {}\n`,
  ],
  "JSON gains a zone": [add, '{"zones": [{"name": "a"}]}', `{"zones": [{"name": "a"}, ${added}]}`],
  "a block zone goes": [
    drop(1),
    "zones:\n  - {name: a} # a\n  # b:\n  - name: b\n    tag: T\n  - {name: c}\n",
    "zones:\n  - {name: a} # a\n  # b:\n  - {name: c}\n",
  ],
  "the last zone goes": [drop(0), "zones: # all\n  - {name: a}\nwalker: {}\n", "zones: [] # all\nwalker: {}\n"],
  "the first of a flow list goes": [drop(0), "zones: [{name: a}, {name: b}]", "zones: [{name: b}]"],
  "a zone with an anchor goes": [drop(0), "zones:\n- {size: &s [1, 2]}\n- {size: *s}\n", "zones:\n- {size: [1, 2]}\n"],
};

for (const [name, [edit, before, after]] of Object.entries(cases)) {
  test(name, () => assert.equal(edit(read(before)), after));
}

test("lengths are read with their units, and zones turn anticlockwise", () => {
  const [zone] = read("zones: [{at: [100cm, 2000 mm], size: [4, 2], turn: 90}]").zones;
  assert.deepEqual(
    zone.outline.map((corner) => corner.map((metres) => Math.round(metres) + 0)),
    [
      [0, 4],
      [0, 0],
      [2, 0],
      [2, 4],
    ],
  );
});
