# A workshop that needs no scan: a building, and the built-in supervisors at work in it.
#   scan2scene build workshop.yaml -o workshop
version: 1
shell:
  floor: [[0, 0], [18, 0], [18, 12], [6, 12], [6, 8], [0, 8]]
  walls:
    - {from: [6, 8], to: [18, 8], doors: [{at: 2, width: 0.9}, {at: 5.5, width: 0.8}, {at: 9.5, width: 1.2}]}
    - {from: [10, 8], to: [10, 12]}
    - {from: [13, 8], to: [13, 12]}
zones:
  - {name: entrance, tag: Entrance, at: [1, 4], size: [1, 2]}
  - {name: turning, tag: Department, at: [5, 2], size: [3, 1.5]}
  - {name: milling, tag: Department, at: [11, 2], size: [3, 1.5], turn: 15}
  - {name: racks, tag: Storage, polygon: [[15, 0.5], [17.5, 0.5], [17.5, 6], [16, 6], [16, 2], [15, 2]]}
  - {name: office, tag: Office, at: [8, 10.5], size: [2, 1.5], capacity: 2}
  - {name: toilet, tag: Toilet, at: [11.5, 10.5]}
  - {name: sofa, tag: RestArea, at: [14, 11], capacity: 2}
  - {name: table, tag: Restaurant, at: [16.5, 10.5], size: [2, 2], capacity: 4}
blocked:
  - {at: [9, 5], size: [4, 1.5]}  # Under the crane.
agents:
  - {role: Supervisor, count: 2, start: entrance}
checks: {max_wait: 30min}
