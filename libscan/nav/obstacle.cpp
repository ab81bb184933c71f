#include "libscan/nav/obstacle.hpp"

#include <algorithm>
#include <cmath>

#include "libscan/core/error.hpp"
#include "libscan/nav/detail/columns.hpp"
#include "libscan/nav/routes.hpp"

namespace scan {
namespace {

constexpr Metres another_storey = 1;

/// One of the two spots, with all that can be reached from it.
struct Bank {
    Eigen::Vector3d spot;
    std::uint32_t group = 0;
    double area = 0;
};

std::optional<std::uint32_t> group_at(const Navmesh::Parts& parts, const Eigen::Vector3d& spot) {
    const auto footing = parts.footing(spot);
    return footing ? std::optional(parts.islands[parts.island_of(footing->polygon)].group) : std::nullopt;
}

Bank bank_at(const Navmesh::Parts& parts, const Eigen::Vector3d& spot) {
    const auto group = group_at(parts, spot);
    if (!group) throw InputError("a spot is not on the navmesh; take it from spot_in or spot_near");
    Bank bank{spot, *group};
    for (const nav::Island& island : parts.islands) bank.area += island.group == *group ? island.area : 0;
    return bank;
}

nav::Quest quest_between(const Navmesh& navmesh, nav::Columns& columns, const Bank& from, const Bank& to) {
    const Navmesh::Parts& parts = navmesh.parts();
    nav::Quest quest{{columns.place_at(from.spot)}, to.group};
    for (const Link& link : parts.tiling.corrections().links) {
        for (const auto& landing : landings(navmesh, link)) {
            if (!landing) continue;
            const Eigen::Vector3d spot = *landing - parts.tiling.origin();
            if (group_at(parts, spot) == from.group) quest.starts.push_back(columns.place_at(spot));
        }
    }
    return quest;
}

/// What lies between two floors that are far apart, where they come nearest.
Obstacle gulf_between(const Navmesh::Parts& parts, const Bank& from, const Bank& to) {
    const auto nearest_to = [&](const Eigen::Vector3d& spot, const Bank& bank) {
        Eigen::Vector3d nearest = bank.spot;
        for (const nav::Face& face : parts.faces) {
            if (parts.islands[face.island].group != bank.group) continue;
            const Outline outline = face.outline();
            const PlanPoint plan = from_above(spot);
            const Eigen::Vector3d foot = face.under(contains(outline, plan) ? plan : nearest_on_edge(outline, plan));
            if ((foot - spot).norm() < (nearest - spot).norm()) nearest = foot;
        }
        return nearest;
    };
    const Eigen::Vector3d here = nearest_to(nearest_to(from.spot, to), from);
    const Eigen::Vector3d there = nearest_to(here, to);
    const Metres across = from_above(there - here).norm() - 2 * parts.tiling.walker().radius;
    const Metres rise = std::abs(there.y() - here.y());
    return {.kind = rise > across ? Hindrance::step : Hindrance::hole,
            .position = (here + there) / 2,
            .size = std::max(rise, across)};
}

Obstacle diagnose(const Navmesh& navmesh, Bank near, Bank far) {
    // Searches flood the side on which they start, and can drop from a floor but not climb to one.
    const Metres rise = far.spot.y() - near.spot.y();
    if (std::abs(rise) > another_storey ? rise > 0 : far.area < near.area) std::swap(near, far);
    nav::Columns columns(navmesh.parts());
    const nav::Quest quest = quest_between(navmesh, columns, near, far);

    std::optional<Obstacle> opening;
    if (const auto bottleneck = nav::find_bottleneck(columns, quest))
        opening = nav::measure_opening(columns, *bottleneck);
    if (opening && opening->size >= columns.tiling().walker().radius) return *opening;
    const std::optional<Obstacle> forced = nav::force_way(columns, quest);
    if (forced && !(opening && forced->kind == Hindrance::wall)) return *forced;
    return opening ? *opening : gulf_between(navmesh.parts(), near, far);
}

}  // namespace

Obstacle find_obstacle(const Navmesh& navmesh, const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
    constexpr Metres least_margin = 0.015;  // The two figures differ even when they are rounded to centimetres.
    const Navmesh::Parts& parts = navmesh.parts();
    const Eigen::Vector3d& origin = parts.tiling.origin();
    Obstacle obstacle = diagnose(navmesh, bank_at(parts, to - origin), bank_at(parts, from - origin));
    obstacle.needed_width = std::max(obstacle.needed_width, 2 * (parts.tiling.walker().radius + parts.tiling.cell()));
    obstacle.position += origin;
    if (obstacle.kind != Hindrance::gap) {
        obstacle.ends.fill(obstacle.position);
        return obstacle;
    }
    obstacle.needed_width = std::max(obstacle.needed_width, obstacle.size + least_margin);
    for (Eigen::Vector3d& end : obstacle.ends) end += origin;
    return obstacle;
}

}  // namespace scan
