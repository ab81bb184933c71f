#pragma once

#include "libscan/nav/detail/parts.hpp"

namespace scan::nav {

/// A straight walk to a stop.
struct Leg {
    std::uint32_t stop = 0;
    float length = 0;
    bool is_level = true;
};

/// The places where a shortest walk can begin, bend or end, and the straight walks between them.
struct SightGraph {
    std::vector<Eigen::Vector3d> stops;  ///< The spots that were given, then the corners that jut into the floor.
    std::vector<std::vector<Leg>> legs;  ///< Per stop. A leg only grazes a corner, as no shortest walk aims into one.
};

[[nodiscard]] SightGraph find_sight_lines(const Navmesh::Parts& parts, std::span<const Footing> spots);

/// A polygon's side, or the part of one that has a single neighbour. It runs anticlockwise. Its ends are counted in
/// cells, so they are whole numbers, and tests on them are exact.
struct Border {
    PlanPoint from;
    PlanPoint to;
    Metres height = 0;                       ///< At `from`.
    std::optional<std::uint32_t> neighbour;  ///< None at a wall.
};

/// Detour's polygons, numbered across tiles.
class Floorplan {
public:
    explicit Floorplan(const Navmesh::Parts& parts);

    [[nodiscard]] std::uint32_t size() const { return tile_firsts_.back(); }
    [[nodiscard]] std::uint32_t number(dtPolyRef polygon) const;

    [[nodiscard]] std::span<const Border> all_borders() const { return borders_; }
    [[nodiscard]] std::span<const Border> borders(std::uint32_t polygon) const {
        return all_borders().subspan(firsts_[polygon], firsts_[polygon + 1] - firsts_[polygon]);
    }

private:
    void add_side(const dtMeshTile& tile, const dtPoly& polygon, int side);
    [[nodiscard]] PlanPoint vertex(const dtMeshTile& tile, const dtPoly& polygon, int corner) const;

    const Navmesh::Parts& parts_;
    std::vector<std::uint32_t> tile_firsts_{0};
    std::vector<std::size_t> firsts_{0};
    std::vector<Border> borders_;
};

}  // namespace scan::nav
