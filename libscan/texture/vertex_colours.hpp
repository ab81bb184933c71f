#pragma once

#include "libscan/core/mesh.hpp"

namespace scan {

/// `mesh` without textures or materials, each vertex with the colour that `source` shows at its nearest spot. The two
/// lie in the same frame; their origins may differ.
[[nodiscard]] Mesh with_vertex_colours(Mesh mesh, const Mesh& source);

}  // namespace scan
