#pragma once

#include <optional>

#include "libscan/core/mesh.hpp"

namespace scan {

/// How often one kind of flaw occurs.
struct Flaws {
    std::size_t count = 0;
    std::optional<Eigen::Vector3d> place;  ///< Of the largest, in whole coordinates.
};

struct Inspection {
    std::size_t components = 0;  ///< Triangles that share a vertex are one component.
    Flaws boundary_edges;        ///< Edges of one triangle only.
    Flaws holes;                 ///< Connected runs of boundary edges, a scan's outer rim among them.
    Flaws non_manifold_edges;    ///< Edges of three triangles or more.
    Flaws flipped_edges;         ///< Edges whose two triangles disagree about which side is the front.
    Flaws degenerate_triangles;  ///< See `is_degenerate`.
};

/// Whether a triangle has no area, as near as its coordinates can tell.
[[nodiscard]] bool is_degenerate(const Mesh& mesh, const Triangle& triangle);

/// Goes by vertex indices, so weld first: in a mesh that is split along its seams, every seam is a boundary.
[[nodiscard]] Inspection inspect(const Mesh& mesh);

}  // namespace scan
