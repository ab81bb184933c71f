#include "libscan/core/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace scan {

Eigen::Vector3d direction(Axis axis) {
    const int index = static_cast<int>(axis);
    return Eigen::Vector3d::Unit(index % 3) * (index < 3 ? 1 : -1);
}

Axis nearest_axis(const Eigen::Vector3d& direction) {
    Eigen::Index index = 0;
    direction.cwiseAbs().maxCoeff(&index);
    return static_cast<Axis>(direction[index] < 0 ? index + 3 : index);
}

std::string_view name(Axis axis) {
    constexpr std::array<std::string_view, 6> names{"+x", "+y", "+z", "-x", "-y", "-z"};
    return names.at(static_cast<std::size_t>(axis));
}

float to_linear(std::uint8_t level) {
    const float value = static_cast<float>(level) / 255;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

std::uint8_t to_srgb(float linear) {
    const float light = linear > 0 ? std::min(linear, 1.0F) : 0.0F;
    const float value = light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
    return static_cast<std::uint8_t>(std::lround(255 * value));
}

Eigen::Vector3d origin_for(const Eigen::Vector3d& spot) {
    constexpr Metres float_reach = 2048;
    if (spot.cwiseAbs().maxCoeff() < float_reach) return Eigen::Vector3d::Zero();
    return spot.array().round();
}

}  // namespace scan
