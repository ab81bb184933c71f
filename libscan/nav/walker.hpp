#pragma once

#include "libscan/core/geometry.hpp"

namespace scan {

/// The upright cylinder that has to get through.
struct Walker {
    Metres radius = 0.3;  ///< From 0.05 to 5.
    Metres height = 1.8;  ///< The headroom that it needs.
    Metres step = 0.3;    ///< The highest edge that it climbs; less than `height`.
    Degrees slope = 45;   ///< The steepest floor that it stands on.
    double speed = 1.4;   ///< Metres per second.
};

}  // namespace scan
