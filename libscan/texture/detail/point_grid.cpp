#include "libscan/texture/detail/point_grid.hpp"

#include <algorithm>
#include <utility>

#include "libscan/core/detail/parallel.hpp"

namespace scan {

PointGrid::PointGrid(const Cloud& cloud, const Vec3& shift, const Box& box, float cell) : box_(box) {
    constexpr float most_cells_along = 1 << 14;
    cells_per_metre_ = 1 / std::max(cell, box.sizes().maxCoeff() / most_cells_along);
    const Eigen::Array3i counts = cell_of(box.max()) + 1;
    row_step_ = counts.x() | 1;
    layer_step_ = row_step_ * (counts.y() | 1);
    const std::size_t buckets = std::min<std::size_t>(std::size_t{layer_step_} * counts.z(), most_buckets);

    // A counting sort, with the counts of each run of points kept apart.
    constexpr std::size_t runs = 4;
    const std::size_t run = cloud.points.size() / runs + 1;
    std::array<std::vector<std::uint32_t>, runs> cursors;
    const auto for_each_point = [&](const auto& visit) {
        for_each_chunk(runs * run, run, [&](std::size_t begin, std::size_t end) {
            std::vector<std::uint32_t>& cursor = cursors[begin / run];
            cursor.resize(buckets, 0);
            for (std::size_t i = begin; i < std::min(end, cloud.points.size()); ++i) {
                const Vec3 position = cloud.points[i] + shift;
                if (!box.contains(position)) continue;
                const Eigen::Array3i at = cell_of(position);
                visit(i, position, cursor[bucket_of(at.x(), at.y(), at.z())]++);
            }
        });
    };
    for_each_point([](std::size_t, const Vec3&, std::uint32_t) {});
    starts_.resize(buckets + 1);
    std::uint32_t total = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        for (auto& cursor : cursors) total += std::exchange(cursor[bucket], total);
        starts_[bucket + 1] = total;
    }
    points_ = std::make_unique_for_overwrite<Point[]>(total);
    for_each_point([&](std::size_t i, const Vec3& position, std::uint32_t slot) {
        points_[slot] = {position, cloud.colours[i], 255};
    });
}

void PointGrid::Search::add(const Vec3& a, const Vec3& b, const Vec3& c, float margin) {
    const Vec3 padding = Vec3::Constant(margin);
    const Box near =
        Box(a.cwiseMin(b).cwiseMin(c) - padding, a.cwiseMax(b).cwiseMax(c) + padding).intersection(grid_.box_);
    if (near.isEmpty()) return;
    const Eigen::Array3i low = grid_.cell_of(near.min());
    const Eigen::Array3i high = grid_.cell_of(near.max());

    // A box that is thick every way is mostly far from the triangle: halve the longest edge instead.
    constexpr int thick = 5;
    if ((high - low).minCoeff() >= thick && (near.sizes().array() > 4 * margin).all()) {
        const float ab = (a - b).squaredNorm();
        if (ab < (b - c).squaredNorm() || ab < (c - a).squaredNorm()) return add(b, c, a, margin);
        add(a, (a + b) / 2, c, margin);
        return add((a + b) / 2, b, c, margin);
    }
    for (int z = low.z(); z <= high.z(); ++z) {
        for (int y = low.y(); y <= high.y(); ++y) {
            for (int x = low.x(); x <= high.x(); ++x) {
                const std::uint32_t bucket = grid_.bucket_of(x, y, z);
                if (seen_[bucket] || grid_.points(bucket).empty()) continue;
                seen_[bucket] = true;
                found_.push_back(bucket);
            }
        }
    }
}

std::vector<std::uint32_t> PointGrid::Search::take() {
    for (const std::uint32_t bucket : found_) seen_[bucket] = false;
    std::ranges::sort(found_);
    return std::exchange(found_, {});
}

}  // namespace scan
