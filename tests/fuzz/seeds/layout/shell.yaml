# What the other files of this folder were built from.
version: 1
assets:
  bench: {mesh: bench.obj}
place:
  - {asset: bench, name: bench-1, at: [4.5, 0.7], turn: 90}
shell:
  floor: [[0, 0], [6, 0], [6, 3], [0, 3]]
  walls: [{from: [2, 0], to: [2, 3], doors: [{at: 1.5, width: 0.9}]}]
zones:
  - {name: desk, tag: Office, at: [1, 1.5], size: [1, 2], turn: 10, capacity: 2}
  - {name: station, tag: Bench, near: bench-1}
blocked: [{at: [5.7, 2.7], size: [0.4, 0.4]}]
walkable: [{at: [1, 0, 2.5], size: [0.5, 0.5]}]
links: [{from: [1, 2.5], to: [3, 2.5], time: 1min}]
behaviour: [fitter.goap]
agents: [{role: Fitter, count: 2, per_hour: 0.5}]
checks: {shift: 2h, runs: 2, max_wait: 1h, max_triangles: 1000, severity: {floor-guessed: error}}
