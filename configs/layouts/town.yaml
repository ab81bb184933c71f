# A week in a town. It has no geometry, so people walk in straight lines:
#   scan2scene simulate town.yaml
version: 1
zones:
  - {name: north-street, tag: Home, at: [0, -300], size: [120, 30], capacity: 30}
  - {name: south-street, tag: Home, at: [0, 300], size: [120, 30], capacity: 20}
  - {name: mill, tag: Workplace, at: [500, -100], size: [60, 40], capacity: 30}
  - {name: offices, tag: Workplace, at: [400, 250], size: [40, 30], capacity: 20}
  - {name: market, tag: Shop, at: [150, 0], size: [30, 30], capacity: 6}
  - {name: hospital, tag: Hospital, at: [-250, 50], size: [50, 40], capacity: 4}
behaviour: [../roles/town.goap]
agents:
  - {role: Person, count: 30, start: north-street}
  - {role: Person, count: 20, start: south-street}
checks: {shift: 168h, runs: 4, seed: 1}
