#pragma once

#include "libscan/nav/detail/parts.hpp"
#include "libscan/nav/obstacle.hpp"

namespace scan::nav {

/// A run of solid voxels in a column. Heights are in voxels from y = 0.
struct Layer {
    int bottom = 0;
    int top = 0;
    float clearance = 0;  ///< In cells; 0 if its top is not floor with headroom.
    bool is_blocked = false;
};

/// A cell and a height in it, whether or not there is floor.
struct Place {
    GridIndex cell{};
    int height = 0;

    auto operator<=>(const Place&) const = default;

    [[nodiscard]] std::array<GridIndex, 4> neighbours() const {
        return {{{cell[0] - 1, cell[1]}, {cell[0] + 1, cell[1]}, {cell[0], cell[1] - 1}, {cell[0], cell[1] + 1}}};
    }
};

struct PlaceHash {
    std::size_t operator()(const Place& place) const {
        return (place.height * 1'000'003ULL + place.cell[1]) * 100'003ULL + place.cell[0];
    }
};

/// What a walker meets on entering a cell.
struct Entry {
    std::optional<Hindrance> trouble;  ///< None on floor that has headroom.
    int height = 0;                    ///< Of the surface that it reaches; where there is none, its own.
    int size = 0;                      ///< The headroom, or the rise or fall, in voxels.
    float clearance = 0;
};

/// The voxels of the whole scene, across tiles. A tile is made when it is first asked for.
class Columns {
public:
    explicit Columns(const Navmesh::Parts& parts) : parts_(parts) {}

    [[nodiscard]] const Tiling& tiling() const { return parts_.tiling; }

    [[nodiscard]] Entry enter(const GridIndex& cell, int height);

    [[nodiscard]] bool fits(const Entry& entry) const { return entry.clearance >= tiling().radius_in_cells(); }

    /// Clearance is measured up to this; past it, a tile's border would show.
    [[nodiscard]] float ample_clearance() const { return tiling().radius_in_cells() + 2; }

    /// Places where the walker fits, all along the edges of a group of islands.
    [[nodiscard]] std::vector<Place> shore_of(std::uint32_t group);

    [[nodiscard]] Eigen::Vector3d spot_at(const Place& place) const;

    /// The group of islands whose navmesh covers a place, if any does.
    [[nodiscard]] std::optional<std::uint32_t> group_at(const Place& place) const;

private:
    struct Tile {
        std::vector<std::uint32_t> firsts;  ///< Per cell, its first layer; then their number.
        std::vector<Layer> layers;
    };

    [[nodiscard]] std::span<const Layer> layers_at(const GridIndex& cell);
    [[nodiscard]] std::optional<Place> place_near(const Eigen::Vector3d& spot);
    [[nodiscard]] Tile make_tile(const GridIndex& tile) const;

    const Navmesh::Parts& parts_;
    std::map<GridIndex, Tile> tiles_;
};

/// A search for a way from one group of islands to another.
struct Quest {
    std::array<Eigen::Vector3d, 2> ends;  ///< Of ways that are equally good, it takes the one between these.
    std::uint32_t home = 0;
    std::uint32_t goal = 0;
    std::vector<Place> shore;      ///< Along the edges of `home`.
    std::vector<Obstacle> sealed;  ///< Gaps that the way may not pass.
};

/// The tightest places on the widest way over floor, as far as cells can tell them apart: one for each neck. None if
/// there is no way whose cells all have `least_clearance`.
[[nodiscard]] std::vector<Place> find_necks(Columns& columns, const Quest& quest, float least_clearance);

/// Two openings whose clearances differ by this many cells may still be equally wide.
inline constexpr float clearance_error = 1.5F;

/// The opening at a neck, measured on the triangles.
[[nodiscard]] Obstacle measure_opening(Columns& columns, const Place& neck);

/// The worst hindrance on the way that has the least of them. Nothing if that way is only narrow, or if none is near.
[[nodiscard]] std::optional<Obstacle> force_way(Columns& columns, const Quest& quest);

}  // namespace scan::nav
