#pragma once

#include "pipelines/demo/scanner.hpp"

namespace scan2scene::demo {

inline constexpr float hall_length = 24;  ///< Along x, from 0.
inline constexpr float hall_depth = 15;   ///< Along z, from 0.

/// The demo factory's building, furnished but without its machines. Its roof is beyond the scanner's reach. The zones
/// of configs/layouts/factory.yaml are drawn on it.
[[nodiscard]] Site factory_hall();

}  // namespace scan2scene::demo
