# A scanned hall, and a press that was scanned elsewhere and is tried out in it twice.
# Copy this beside your scans, and read the coordinates off the plan.png that `scan2scene init` draws.
version: 1
assets:
  hall:
    scan: [scans/hall-west.ply, scans/hall-east.ply]  # Two walks that overlap.
    triangles: 150k
    remove: [{at: [6.2, 3.1], size: [0.8, 0.8], height: 2}]  # Someone walked through the scan.
  press: {scan: scans/press.glb, isolate: true, triangles: 8000}
place:
  - {asset: hall}
  - {asset: press, name: press-1, at: [4, 2.5]}
  - {asset: press, name: press-2, at: [9, 2.5], turn: 180}
zones:
  - {name: entrance, tag: Entrance, at: [1, 5]}
  - {name: station-1, tag: Department, near: press-1}
  - {name: station-2, tag: Department, near: press-2}
  - {name: racks, tag: Storage, at: [14, 6], size: [2, 1]}
  - {name: office, tag: Office, at: [2.5, 12], size: [1.5, 1]}
  - {name: toilet, tag: Toilet, at: [7.5, 12.5]}
  - {name: sofa, tag: RestArea, at: [11, 11.5], capacity: 2}
  - {name: canteen, tag: Restaurant, at: [14, 11.5], size: [2, 1], capacity: 4}
walkable:
  - {at: [7.3, 9.3], size: [1, 1]}  # Wet floor, which the scanner did not see.
links:
  - {from: [2.5, 9.5], to: [2.5, 10.6], time: 4s}  # The office door was shut.
agents:
  - {role: Supervisor, count: 2, start: entrance}
checks: {max_wait: 20min, max_triangles: 200k}
