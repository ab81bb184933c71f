# Anything, light enough for phones and standalone headsets.
triangles: 10000
texture_size: 1024
