#pragma once

#include "libscan/core/geometry.hpp"

namespace scan {

/// An opening in a scanned surface: a doorway, a window, or a place to rescan.
struct Gap {
    Eigen::Vector3d position = Eigen::Vector3d::Zero();  ///< Its middle, in whole coordinates.
    Metres width = 0;                                    ///< At its widest.
    double area = 0;                                     ///< Square metres.
};

}  // namespace scan
