# Every key of a version 1 layout.
version: 1
assets:
  hall: {scan: scans/hall.ply, triangles: 100k, up: z, unit: m, texture_size: 2048, crop: [0, 0, 30, 20]}
  annex: {scan: [annex-a.ply, {file: annex-b.ply, at: [6, 0], turn: 90}]}
  store: {scan: store-june.ply, align_to: store-may.ply, remove: [{at: [3, 1], size: [1, 0.5], height: 1.9, turn: 10}]}
  lathe: {mesh: art/lathe.glb}
  press: {scan: scans/press.fbx, isolate: true, lods: 2, collision: hull}
place:
  - {asset: hall}
  - {asset: press, name: press-1, at: [4, 2.5], turn: 90}
  - {asset: lathe, at: [8, 3, 2]}
  - {asset: lathe, at: [12, 2]}
shell:
  floor: [[0, 0], [30, 0], [30, 20], [0, 20]]
  height: 4
  thickness: 15cm
  walls:
    - {from: [10, 0], to: [10, 20], doors: [{at: 12, width: 3, height: 3.5}, {at: 4, width: 0.9}]}
zones:
  - &office {name: office-1, tag: Office, at: [2, 3], size: [2, 1], turn: 90}
  - {<<: *office, name: office-2, at: [2, 4, 3]}
  - {name: canteen, tag: Restaurant, polygon: [[20, 10], [26, 10], [26, 14], [20, 14]], capacity: 8}
  - {name: press-station, tag: Machine, near: press-1}
blocked: [{at: [9, 9], size: [2, 3]}]
walkable: [{polygon: [[7, 9], [8, 9], [8, 10]]}]
links: [{from: [1, 0, 1], to: [1, 4, 1], time: 30s}]
walker: {radius: 35cm, height: 1.9, step: 0.2, slope: 30, speed: 1.2}
behaviour: [crew.goap, "builtin:town"]
agents:
  - {role: Supervisor, count: 2, start: canteen, model: people/supervisor.glb}
  - {role: Customer, per_hour: 6}
checks:
  shift: 4h
  runs: 5
  seed: 7
  max_wait: 15min
  max_nodes: 50000
  max_triangles: 500000
  max_texture: 4096
  max_bytes: 20MB
  max_size: 50
  severity: {floor-guessed: error, mesh-defect: ignore}
