#include <algorithm>
#include <cmath>
#include <set>

#include "libscan/nav/detail/columns.hpp"
#include "libscan/nav/detail/plane.hpp"

namespace scan::nav {
namespace {

struct Side {
    PlanPoint spot;
    Hindrance kind = Hindrance::wall;
};

/// The cells that end the floor around `middle`, the nearest first.
std::vector<Side> rim_around(Columns& columns, const Place& middle) {
    const Tiling& tiling = columns.tiling();
    const PlanPoint centre = tiling.centre_of(middle.cell);
    const Metres reach = (tiling.radius_in_cells() + 6) * tiling.cell();
    std::vector<Side> rim;
    std::vector<Place> floor{middle};
    std::set<GridIndex> seen{middle.cell};
    for (std::size_t i = 0; i < floor.size(); ++i) {
        for (const GridIndex& cell : floor[i].neighbours()) {
            if ((tiling.centre_of(cell) - centre).norm() > reach || !seen.insert(cell).second) continue;
            const Entry entry = columns.enter(cell, floor[i].height);
            const bool drops = entry.trouble == Hindrance::step && entry.height < floor[i].height;
            if (entry.trouble) {
                rim.push_back({tiling.centre_of(cell), drops ? Hindrance::hole : *entry.trouble});
            } else {
                floor.push_back({cell, entry.height});
            }
        }
    }
    std::ranges::stable_sort(rim, {}, [&](const Side& side) { return (side.spot - centre).squaredNorm(); });
    return rim;
}

/// The two cells of the rim, on opposite sides of `centre`, that are nearest to each other.
std::optional<std::array<Side, 2>> jambs_in(const std::vector<Side>& rim, const PlanPoint& centre) {
    constexpr double opposite = -0.8;  // The cosine between the ways to them.
    std::optional<std::array<Side, 2>> jambs;
    const auto width = [](const Side& a, const Side& b) { return (a.spot - b.spot).norm(); };
    for (const Side& first : rim) {
        for (const Side& second : rim) {
            if ((first.spot - centre).normalized().dot((second.spot - centre).normalized()) > opposite) continue;
            if (!jambs || width(first, second) < width((*jambs)[0], (*jambs)[1]) - 1e-9) jambs = {first, second};
        }
    }
    return jambs;
}

/// The outlines, from above, of what stands in the walker's way around one jamb.
std::vector<Outline> solids_at(const Tiling& tiling, const PlanPoint& jamb, const PlanPoint& other, Metres floor) {
    const Mesh& mesh = tiling.geometry();
    const Metres window = 3 * tiling.cell();
    const Eigen::AlignedBox3d box(at_height(jamb.array() - window, floor + tiling.walker().step + tiling.voxel()),
                                  at_height(jamb.array() + window, floor + tiling.walker().height - tiling.voxel()));
    std::vector<Outline> solids;
    for (const std::uint32_t index : tiling.triangles_around({from_above(box.min()), from_above(box.max())})) {
        std::vector<Eigen::Vector3d> polygon;
        for (const std::uint32_t corner : mesh.triangles[index])
            polygon.emplace_back(mesh.vertices[corner].cast<double>());
        for (int axis = 0; axis < 3 && !polygon.empty(); ++axis) {
            polygon = clipped(polygon, [&](const Eigen::Vector3d& spot) { return spot[axis] - box.min()[axis]; });
            polygon = clipped(polygon, [&](const Eigen::Vector3d& spot) { return box.max()[axis] - spot[axis]; });
        }
        Outline outline;
        for (const Eigen::Vector3d& corner : polygon) outline.push_back(from_above(corner));
        outline =
            clipped(outline, [&](const PlanPoint& spot) { return (spot - (jamb + other) / 2).dot(jamb - other); });
        if (!outline.empty()) solids.push_back(std::move(outline));
    }
    // The edge of a hole or of blocked floor is known only as well as its cell.
    if (solids.empty()) solids.push_back({jamb + (other - jamb).normalized() * tiling.cell() / 2});
    return solids;
}

/// Between parallel jambs, the pair in the middle.
std::array<PlanPoint, 2> nearest_points(const std::array<std::vector<Outline>, 2>& solids) {
    constexpr Metres tie = 1e-5;
    Metres least = std::numeric_limits<Metres>::infinity();
    std::array<Eigen::AlignedBox2d, 2> nearest;
    for (int side = 0; side < 2; ++side) {
        for (const Outline& solid : solids[side]) {
            for (const PlanPoint& corner : solid) {
                for (const Outline& opposite : solids[1 - side]) {
                    const PlanPoint foot = nearest_on_edge(opposite, corner);
                    const Metres width = (foot - corner).norm();
                    if (width > least + tie) continue;
                    if (width < least - tie) nearest = {Eigen::AlignedBox2d(), Eigen::AlignedBox2d()};
                    least = std::min(least, width);
                    nearest[side].extend(corner);
                    nearest[1 - side].extend(foot);
                }
            }
        }
    }
    return {nearest[0].center(), nearest[1].center()};
}

}  // namespace

Obstacle measure_opening(Columns& columns, const Place& neck) {
    const Tiling& tiling = columns.tiling();
    const Eigen::Vector3d middle = columns.spot_at(neck);
    const Metres body = 2 * tiling.walker().radius;
    Obstacle opening{.kind = Hindrance::gap,
                     .position = middle,
                     .size = 2 * columns.ample_clearance() * tiling.cell(),
                     .ends = {middle, middle}};
    opening.sides.fill(Hindrance::wall);
    const auto jambs = jambs_in(rim_around(columns, neck), from_above(middle));
    if (!jambs) return opening;

    const auto& [first, second] = *jambs;
    const auto ends = nearest_points({solids_at(tiling, first.spot, second.spot, middle.y()),
                                      solids_at(tiling, second.spot, first.spot, middle.y())});
    opening.ends = {at_height(ends[0], middle.y()), at_height(ends[1], middle.y())};
    opening.sides = {first.kind, second.kind};
    opening.position = (opening.ends[0] + opening.ends[1]) / 2;
    opening.size = (ends[0] - ends[1]).norm();
    // Each jamb may take a whole cell from the opening, and a cell is wider across its corners.
    opening.needed_width = body + 2 * tiling.cell() * (first.spot - second.spot).normalized().lpNorm<1>();
    return opening;
}

}  // namespace scan::nav
