#pragma once

#include <vector>

#include "libscan/core/mesh.hpp"

/// Shapes for physics: bare triangles, with no colour, texture or `filled` mark.
namespace scan {

/// A lighter mesh that keeps within 1% of the mesh's diagonal of it, and within 2 cm, so doorways keep their width.
[[nodiscard]] Mesh collision_mesh(const Mesh& mesh);

struct HullOptions {
    std::size_t most = 16;  ///< 1 gives the mesh's convex hull.
};

/// Closed convex shapes that together enclose the mesh, but for its finest rounding, and as little free space as they
/// can; the mesh need not be closed. Each has at most 255 triangles, which is Unity's limit, and a flat part gets some
/// thickness.
[[nodiscard]] std::vector<Mesh> convex_hulls(const Mesh& mesh, const HullOptions& options = {});

}  // namespace scan
