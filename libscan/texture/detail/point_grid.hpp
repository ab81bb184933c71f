#pragma once

#include <memory>
#include <span>
#include <vector>

#include "libscan/core/cloud.hpp"

namespace scan {

/// A copy of the coloured points in a box, sorted into cubic cells. Where there would be too many cells, distant ones
/// share a bucket.
class PointGrid {
public:
    struct Point {
        Vec3 position;
        Rgb colour;
        std::uint8_t claim;  ///< The caller's; 255 at first.
    };

    /// `shift` is added to the points, before anything else.
    PointGrid(const Cloud& cloud, const Vec3& shift, const Box& box, float cell);

    /// Collects buckets, each once.
    class Search {
    public:
        explicit Search(const PointGrid& grid) : grid_(grid), seen_(grid.starts_.size(), false) {}

        /// Adds the buckets that may have points within `margin` of a triangle.
        void add(const Vec3& a, const Vec3& b, const Vec3& c, float margin);

        /// Returns the buckets, rising, and starts afresh.
        [[nodiscard]] std::vector<std::uint32_t> take();

    private:
        const PointGrid& grid_;
        std::vector<bool> seen_;
        std::vector<std::uint32_t> found_;
    };

    /// In the cloud's order.
    [[nodiscard]] std::span<Point> points(std::uint32_t bucket) const {
        return {points_.get() + starts_[bucket], points_.get() + starts_[bucket + 1]};
    }

private:
    [[nodiscard]] Eigen::Array3i cell_of(const Vec3& position) const {
        return ((position - box_.min()) * cells_per_metre_).array().cast<int>();
    }
    [[nodiscard]] std::uint32_t bucket_of(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
        return (x + y * row_step_ + z * layer_step_) & (most_buckets - 1);
    }

    static constexpr std::uint32_t most_buckets = 1 << 19;

    Box box_;
    float cells_per_metre_;
    std::uint32_t row_step_;
    std::uint32_t layer_step_;
    std::vector<std::uint32_t> starts_;
    std::unique_ptr<Point[]> points_;  ///< Not a vector, which would clear it on one thread first.
};

}  // namespace scan
