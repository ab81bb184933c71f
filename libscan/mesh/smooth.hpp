#pragma once

#include "libscan/core/mesh.hpp"

namespace scan {

struct SmoothOptions {
    std::size_t passes = 3;  ///< Each reaches one ring of triangles further.
    Degrees crease = 40;     ///< Triangles that meet more sharply than this do not blend.
};

/// Evens out noise by blending each triangle's normal with its neighbours' and moving the vertices to suit, which
/// keeps sharp edges and does not shrink. Only vertices move. `mesh` must be welded.
void smooth(Mesh& mesh, const SmoothOptions& options = {});

}  // namespace scan
