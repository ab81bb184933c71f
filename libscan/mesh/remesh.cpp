#include "libscan/mesh/remesh.hpp"

#include <numbers>

#include "libscan/mesh/detail/editing.hpp"
#include "libscan/mesh/detail/resurface.hpp"

namespace scan {

Mesh remesh(const Mesh& mesh, const RemeshOptions& options) {
    constexpr double triangles_per_square_edge = 4 / std::numbers::sqrt3;
    constexpr std::size_t fewest_triangles = 2000;
    const double count = std::max(mesh.triangles.size(), fewest_triangles);
    const Metres edge = options.edge.value_or(std::sqrt(triangles_per_square_edge * area(mesh) / count));
    check_resurfacing(mesh, edge, triangles_per_square_edge, "edge to remesh");
    return resurface(mesh, to_mesh(cgal::remesh(to_soup(mesh), edge, options.crease), mesh.origin), edge);
}

}  // namespace scan
