# One thing, scanned with a patch of floor and wall, to be placed in a layout.
isolate: true
triangles: 20000
texture_size: 2048
lods: 2
collision: hulls
