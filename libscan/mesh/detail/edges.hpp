#pragma once

#include <cstdint>
#include <vector>

#include "libscan/core/mesh.hpp"

namespace scan {

/// Side k of triangle t is number 3t + k, and runs from corner k to the next. The number also names that corner.
using Side = std::uint32_t;

[[nodiscard]] constexpr Side next_side(Side side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

[[nodiscard]] constexpr Side previous_side(Side side) {
    return side % 3 == 0 ? side + 2 : side - 1;
}

[[nodiscard]] inline std::uint32_t tail(const Mesh& mesh, Side side) {
    return mesh.triangles[side / 3][side % 3];
}

[[nodiscard]] inline std::uint32_t head(const Mesh& mesh, Side side) {
    return tail(mesh, next_side(side));
}

/// Which sides lie on one edge, in any mesh, manifold or not. It describes the triangles as they were when it was made.
class Edges {
public:
    explicit Edges(const Mesh& mesh);

    /// The number of sides.
    [[nodiscard]] Side size() const { return static_cast<Side>(rings_.size()); }

    /// The next side on the same edge, in rising order and then back to the lowest. On a border, `side` itself.
    [[nodiscard]] Side across(Side side) const { return rings_[side]; }

    [[nodiscard]] bool is_border(Side side) const { return rings_[side] == side; }

    /// Exactly two triangles meet here.
    [[nodiscard]] bool is_paired(Side side) const { return !is_border(side) && rings_[rings_[side]] == side; }

    /// Three or more triangles meet here.
    [[nodiscard]] bool is_crowded(Side side) const { return rings_[rings_[side]] != side; }

    /// True for one side of each edge.
    [[nodiscard]] bool stands_for_edge(Side side) const { return rings_[side] <= side; }

private:
    std::vector<Side> rings_;
};

/// Groups of triangles, numbered from 0 in order of their first triangle.
struct Pieces {
    std::vector<std::uint32_t> of_triangle;
    std::uint32_t count = 0;
};

/// Triangles that share a vertex are one piece.
[[nodiscard]] Pieces find_pieces(const Mesh& mesh);

/// Each connected run of border edges, as its sides in order. Where the triangles are manifold and wound alike, every
/// run is a closed loop.
[[nodiscard]] std::vector<std::vector<Side>> find_borders(const Mesh& mesh, const Edges& edges);

}  // namespace scan
