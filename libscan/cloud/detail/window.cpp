#include "libscan/cloud/detail/window.hpp"

#include <bit>

namespace scan {
namespace {

using lanes::Floats;
using lanes::Ints;

constexpr int slot_bits = 14;
constexpr int most_candidates = 64;

struct Columns {
    const float* x;
    const float* y;
    const float* z;
    int size;
};

/// A squared distance's bits sort as it does; the slot in its lowest bits makes each key unique.
using Keys = std::array<std::int32_t, most_candidates + 2 * lanes::width>;

/// Keys of the items within a distance. Stops once it has more than `most_candidates`.
SCAN_SIMD int find_within(const Columns& columns, const Vec3& spot, float squared_reach, Keys& keys) {
    int count = 0;
    const float spot_x = spot.x();
    const float spot_y = spot.y();
    const float spot_z = spot.z();
    for (int first = 0; first < columns.size && count <= most_candidates; first += lanes::width) {
        const Floats x = *reinterpret_cast<const Floats*>(columns.x + first) - spot_x;
        const Floats y = *reinterpret_cast<const Floats*>(columns.y + first) - spot_y;
        const Floats z = *reinterpret_cast<const Floats*>(columns.z + first) - spot_z;
        const Floats squared = x * x + y * y + z * z;
        for (std::uint64_t near = lanes::bits(squared < squared_reach); near != 0; near &= near - 1) {
            const int lane = std::countr_zero(near);
            const float distance = squared[lane];
            keys[count++] = (std::bit_cast<std::int32_t>(distance) >> slot_bits << slot_bits) | (first + lane);
        }
    }
    return count;
}

/// Sorts by counting the smaller keys, which has no branch to mispredict.
SCAN_SIMD void rank(Keys& keys, int count, Keys& sorted) {
    for (int first = 0; first < count; first += lanes::width) {
        const Ints some = *reinterpret_cast<const Ints*>(&keys[first]);
        Ints ranks{};
        for (int other = 0; other < count; ++other) ranks -= some > keys[other];
        for (int lane = 0; lane < std::min(lanes::width, count - first); ++lane) sorted[ranks[lane]] = some[lane];
    }
}

SCAN_SIMD void sum_in_cylinder(const Columns& columns, const Vec3& spot, const Vec3& normal, const Vec3& limits,
                               std::array<Window::Layer, 2>& layers) {
    for (int first = 0; first < columns.size; first += lanes::width) {
        const Floats x = *reinterpret_cast<const Floats*>(columns.x + first) - spot.x();
        const Floats y = *reinterpret_cast<const Floats*>(columns.y + first) - spot.y();
        const Floats z = *reinterpret_cast<const Floats*>(columns.z + first) - spot.z();
        const Floats height = x * normal.x() + y * normal.y() + z * normal.z();
        const Floats squared = height * height;
        const Ints is_inside =
            (x * x + y * y + z * z - squared < limits[0]) & (squared > limits[1]) & (squared < limits[2]);
        for (std::uint64_t inside = lanes::bits(is_inside); inside != 0; inside &= inside - 1) {
            const int lane = std::countr_zero(inside);
            Window::Layer& layer = layers[height[lane] < 0];
            layer.count += 1;
            layer.sum += height[lane];
            layer.sum_of_squares += squared[lane];
        }
    }
}

}  // namespace

Window::Neighbours Window::nearest(const Vec3& spot, float guess) const {
    const Columns columns{x_.data(), y_.data(), z_.data(), size_};
    const float limit = std::max(0.0F, half_side_ - spot.cwiseAbs().maxCoeff());
    Keys keys{};
    float reach = std::min(limit, 1.2F * guess);
    float too_short = 0;
    float too_long = far_away;
    int count = 0;
    for (int attempt = 0; attempt < 12; ++attempt) {
        count = find_within(columns, spot, reach * reach, keys);
        if (count <= most_candidates && (count >= most_neighbours || reach >= limit)) break;
        (count > most_candidates ? too_long : too_short) = reach;
        reach = std::min({limit, 1.4F * reach, (too_short + too_long) / 2});
    }
    count = std::min(count, most_candidates);
    Keys sorted;
    rank(keys, count, sorted);
    Neighbours found{.count = std::min(count, most_neighbours)};
    for (int i = 0; i < found.count; ++i) found.slots[i] = sorted[i] & ((1 << slot_bits) - 1);
    if (found.count > 0) found.reach = (offset(found.slots[found.count - 1]) - spot).norm();
    return found;
}

std::array<Window::Layer, 2> Window::layers_along(const Vec3& spot, const Vec3& normal, float radius, float from,
                                                  float to) const {
    std::array<Layer, 2> layers{};
    sum_in_cylinder({x_.data(), y_.data(), z_.data(), size_}, spot, normal, {radius * radius, from * from, to * to},
                    layers);
    return layers;
}

}  // namespace scan
