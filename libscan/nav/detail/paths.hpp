#pragma once

#include "libscan/nav/detail/parts.hpp"

namespace scan::nav {

/// Finds walks within an island. Each thread needs its own.
class PathFinder {
public:
    explicit PathFinder(const Navmesh::Parts& parts);

    /// The corners of the shortest walk, with both ends. `from` and `to` must lie on one island.
    [[nodiscard]] std::vector<Vec3> walk(const Footing& from, const Footing& to);

private:
    using Corridor = std::vector<dtPolyRef>;

    /// A taut line through a corridor, with a footing at each edge that it crosses.
    struct Line {
        std::vector<Footing> footings;
        float length = 0;
    };

    [[nodiscard]] bool add_if_in_sight(const Footing& from, const Footing& to, Corridor& corridor);
    [[nodiscard]] Corridor search_any_angle(const Footing& from, const Footing& to);
    [[nodiscard]] Corridor search_by_edges(const Footing& from, const Footing& to);
    [[nodiscard]] std::optional<Line> pull_taut(const Footing& from, const Footing& to, const Corridor& corridor) const;
    [[nodiscard]] Corridor cut_corners(const Line& line, const Corridor& corridor);
    [[nodiscard]] std::optional<Line> tighten(const Footing& from, const Footing& to, Corridor corridor);
    [[nodiscard]] std::vector<Vec3> follow_floor(const Line& line) const;

    const Navmesh::Parts& parts_;
    dtNavMeshQuery query_;
    Corridor buffer_;
};

}  // namespace scan::nav
