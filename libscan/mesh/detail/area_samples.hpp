#pragma once

#include <cmath>

#include "libscan/core/geometry.hpp"

namespace scan {

/// Barycentric weights of point `index` of a sequence whose every run covers a triangle evenly.
[[nodiscard]] inline Vec3 spread_weights(std::size_t index) {
    // Steps of the inverse plastic number and its square: the most even lattice in the square, folded in two.
    const auto step = static_cast<double>(index);
    const auto fraction = [](double value) { return static_cast<float>(value - std::floor(value)); };
    const float u = fraction(0.5 + step * 0.7548776662466927);
    const float v = fraction(0.5 + step * 0.5698402909980532);
    return u + v <= 1 ? Vec3(1 - u - v, u, v) : Vec3(u + v - 1, 1 - u, 1 - v);
}

}  // namespace scan
