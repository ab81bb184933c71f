# A room or a hall that people walk through.
triangles: 100000
texture_size: 4096
flatten: true
collision: mesh
