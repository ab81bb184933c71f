# A small workshop with no symmetry, so that a mirrored or turned import shows. The store's door is too narrow.
version: 1
assets:
  lathe: {mesh: machine.obj}  # finished already
  press: {scan: machine.obj, up: y, no_repair: true, collision: hull}
place:
  - {asset: lathe, name: grinding_wheel_2, at: [5.5, 1.5], turn: 30}
  - {asset: press, name: press-1, at: [2, 6.5]}
shell:
  floor: [[0, 0], [12, 0], [12, 5], [8, 5], [8, 8], [0, 8]]
  walls:
    - {from: [8, 0], to: [8, 5], doors: [{at: 3.5, width: 0.5}]}
zones:
  - {name: entrance, tag: Entrance, at: [1, 1.25], size: [1, 1]}  # by the street
  - name: desk
    tag: Desk
    at: [6.5, 6.75]  # under the window
    size: [150cm, 1]
  - {name: "</script><b>", tag: Bench, at: [4, 4], size: [1.5, 1], turn: 20}
  - {name: store, tag: Desk, polygon: [[9.5, 1], [11.5, 1], [11.5, 2.5], [9.5, 2]]}
blocked: [{at: [0.5, 4], size: [0.5, 1]}]
behaviour: [crew.goap]
agents:
  - {role: Fitter, count: 2, start: entrance}
checks: {shift: 10min, runs: 2}
