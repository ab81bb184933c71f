#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libscan/core/cloud.hpp"
#include "pipelines/demo/solids.hpp"

namespace scan2scene::demo {

/// A place, and the walk that scans it.
struct Site {
    Solids solids;
    std::vector<Vec3> standpoints;   ///< Where the phone is held; in free space.
    std::optional<scan::Box> focus;  ///< Returns from outside it are not kept.
};

struct ScannerOptions {
    std::size_t points = 100'000;  ///< About so many come back.
    std::uint32_t seed = 1;
    scan::Metres noise = 0.005;  ///< Standard deviation of a range at 2.5 m; half of it grows with the range.
    double strays = 0.002;       ///< The share of returns that land anywhere along their ray.
    scan::Metres range = 5;
};

/// A coloured cloud without normals, as a phone exports it.
[[nodiscard]] scan::Cloud scan_site(const Site& site, const ScannerOptions& options = {});

/// Places about `step` apart between two corners (x, z) where a person can stand, with the phone high and low in turn.
[[nodiscard]] std::vector<Vec3> walk(const Solids& solids, const Vec2& low, const Vec2& high, float step = 1);

}  // namespace scan2scene::demo
