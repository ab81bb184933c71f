#pragma once

#include "libscan/nav/navmesh.hpp"

namespace scan {

/// Where to stand in `footprint`: on the floor that has most of it, as near to its centre as can be. Nothing if the
/// walker fits nowhere in it.
[[nodiscard]] std::optional<Eigen::Vector3d> spot_in(const Navmesh& navmesh, const Footprint& footprint);

/// The nearest place to stand, within `reach` as seen from above. `spot.y()` is a floor's height, roughly.
[[nodiscard]] std::optional<Eigen::Vector3d> spot_near(const Navmesh& navmesh, const Eigen::Vector3d& spot,
                                                       Metres reach);

/// The roomiest floor beside the object that stands on `object`, which is convex: with no wall in between and, if that
/// can be, outside `taken`.
[[nodiscard]] std::optional<Eigen::Vector3d> spot_beside(const Navmesh& navmesh, const Footprint& object,
                                                         std::span<const Footprint> taken = {});

/// Up to `count` roomy spots, spread over the largest connected floor, the roomiest first.
[[nodiscard]] std::vector<Eigen::Vector3d> roomy_spots(const Navmesh& navmesh, std::size_t count);

}  // namespace scan
