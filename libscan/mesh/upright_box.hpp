#pragma once

#include "libscan/core/geometry.hpp"

namespace scan {

/// A box that stands upright in a level scan, in whole coordinates.
struct UprightBox {
    Eigen::Vector3d base = Eigen::Vector3d::Zero();  ///< The centre of its underside.
    Eigen::Vector3d size = Eigen::Vector3d::Zero();  ///< Along x, y and z, before it is turned.
    Degrees turn = 0;                                ///< Anticlockwise from above.
};

}  // namespace scan
