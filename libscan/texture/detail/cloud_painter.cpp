#include <atomic>
#include <cmath>

#include "libscan/core/detail/parallel.hpp"
#include "libscan/mesh/detail/surface_colours.hpp"
#include "libscan/texture/detail/canvas.hpp"
#include "libscan/texture/detail/cloud_fit.hpp"
#include "libscan/texture/detail/painter.hpp"
#include "libscan/texture/detail/point_grid.hpp"

// Points are thrown at charts, since a search for each texel is many times slower. First every chart claims the points
// near it with their distance; then each takes those that no other is much nearer to. So the two sides of a thin wall
// keep their own colours.
namespace scan {
namespace {

/// Texels are this share of the points' mean spacing, since scans are denser where it matters.
constexpr float texel_share = 0.65F;

/// How many points a texel's surroundings count for: in its colour, and in its height for a normal map.
constexpr float colour_smoothing = 0.5F;
constexpr float height_smoothing = 12;

/// About this many points are sorted at a time, which bounds the memory.
constexpr double batch_points = 3e6;

constexpr float furthest_claim = 254;

/// A point as a patch sees it.
struct Hit {
    Vec2 spot;     ///< Texels.
    float height;  ///< Metres in front of the surface.
    Rgb colour;
};

class CloudPainter final : public Painter {
public:
    CloudPainter(const Mesh& mesh, const Cloud& cloud) : mesh_(mesh), cloud_(cloud), fit_(measure_fit(mesh, cloud)) {}

    [[nodiscard]] float detail() const override { return texel_share * fit_.spacing; }
    [[nodiscard]] double coverage() const override { return fit_.coverage; }

    void prepare(const Unwrapped& layout, bool /*with_normals*/) override {
        layout_ = &layout;
        margin_ = std::max(fit_.reach, padding_texels * layout.texel);
    }

    void paint(const Atlas& atlas, Painting& painting) const override {
        std::vector<const Chart*> charts;
        std::vector<float> points;
        double total = 0;
        for (const Patch& patch : atlas.patches) {
            const float spacings_per_block = block_texels * patch.texel / fit_.spacing;
            charts.push_back(patch.chart);
            total +=
                points.emplace_back(static_cast<float>(patch.block_count) * spacings_per_block * spacings_per_block);
        }
        total = std::min(total, static_cast<double>(cloud_.points.size()));
        for (const Part& batch : group_charts(charts, points, static_cast<std::size_t>(total / batch_points) + 1)) {
            paint_batch(atlas, batch, painting);
        }
    }

private:
    [[nodiscard]] Box widened(const Box& box) const {
        return {box.min() - Vec3::Constant(margin_), box.max() + Vec3::Constant(margin_)};
    }

    void paint_batch(const Atlas& atlas, Part batch, Painting& painting) const {
        Box box;
        for (const std::uint32_t member : batch) box.extend(widened(atlas.patches[member].chart->bounds));
        const PointGrid grid(cloud_, fit_.shift, box, 2 * margin_);
        std::vector<std::vector<std::uint32_t>> buckets;
        for (const Atlas& other : layout_->atlases) {
            auto found = claim_points(other, grid, box);
            if (&other == &atlas) buckets = std::move(found);
        }
        for_each_patch(atlas, std::move(batch), [&](std::uint32_t i) {
            painting.painted[i] =
                paint_patch(atlas.patches[i], find_hits(atlas.patches[i], grid, buckets[i]), painting);
        });
    }

    /// Returns, per patch, the buckets near it.
    [[nodiscard]] std::vector<std::vector<std::uint32_t>> claim_points(const Atlas& atlas, const PointGrid& grid,
                                                                       const Box& box) const {
        std::vector<std::vector<std::uint32_t>> buckets(atlas.patches.size());
        for_each_chunk(atlas.patches.size(), 32, [&](std::size_t begin, std::size_t end) {
            PointGrid::Search search(grid);
            for (std::size_t i = begin; i < end; ++i) {
                const Patch& patch = atlas.patches[i];
                if (!box.intersects(widened(patch.chart->bounds))) continue;
                for (const std::uint32_t triangle : patch.chart->triangles) {
                    const auto [a, b, c] = mesh_.triangles[triangle];
                    search.add(mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c], margin_);
                }
                buckets[i] = search.take();
                for_each_near(patch, grid, buckets[i], false, [&](PointGrid::Point& point, const Vec2&, float height) {
                    const std::atomic_ref claim(point.claim);
                    const auto ours = static_cast<std::uint8_t>(claim_for(height));
                    std::uint8_t held = claim.load(std::memory_order_relaxed);
                    while (ours < held && !claim.compare_exchange_weak(held, ours, std::memory_order_relaxed)) {
                    }
                });
            }
        });
        return buckets;
    }

    [[nodiscard]] float claim_for(float height) const { return std::abs(height) * (furthest_claim / fit_.reach); }

    /// Calls `visit(point, spot, height)` for the points that are within reach, in front of the patch or behind it.
    template <class Visit>
    void for_each_near(const Patch& patch, const PointGrid& grid, const std::vector<std::uint32_t>& buckets,
                       bool with_padding, const Visit& visit) const {
        const Owners owners(mesh_, patch, with_padding);
        const Vec3 axis = patch.chart->down.cross(patch.chart->across);
        std::vector<std::pair<Vec3, Vec3>> planes;
        planes.reserve(patch.chart->triangles.size());
        for (const std::uint32_t index : patch.chart->triangles) {
            const Triangle& triangle = mesh_.triangles[index];
            const Vec3 normal = area_normal(mesh_, triangle);
            planes.emplace_back(mesh_.vertices[triangle[0]], normal.isZero(0) ? axis : normal.normalized());
        }
        const Vec2 size = Eigen::Vector2i(owners.width, owners.height).cast<float>();
        for (const std::uint32_t bucket : buckets) {
            for (PointGrid::Point& point : grid.points(bucket)) {
                const Vec2 spot = patch.to_texels(point.position);
                if (!(spot.x() >= 0 && spot.y() >= 0 && spot.x() < size.x() && spot.y() < size.y())) continue;
                const std::uint32_t owner = owners.at(static_cast<int>(spot.x()), static_cast<int>(spot.y()));
                if (owner == Owners::none) continue;
                const auto& [on_plane, normal] = planes[owner % Owners::in_padding];
                const float height = (point.position - on_plane).dot(normal);
                if (std::abs(height) < fit_.reach) visit(point, spot, height);
            }
        }
    }

    /// The points that colour a patch: those that are its own, in the layer that is nearest to it.
    [[nodiscard]] std::vector<Hit> find_hits(const Patch& patch, const PointGrid& grid,
                                             const std::vector<std::uint32_t>& buckets) const {
        const float tie = 1 + claim_for(3 * fit_.closeness + 0.05F * fit_.spacing);
        const float areas_per_texel = std::min(1.0F, patch.texel / (4 * fit_.spacing));
        const auto area_along = [&](float texels) { return static_cast<int>(texels * areas_per_texel); };
        Grid<float> nearest(area_along(patch.width()) + 1, area_along(patch.height()) + 1, fit_.reach);
        const auto nearest_at = [&](const Vec2& spot) -> float& {
            return nearest.at(area_along(spot.x()), area_along(spot.y()));
        };

        std::vector<Hit> hits;
        for_each_near(patch, grid, buckets, true, [&](const PointGrid::Point& point, const Vec2& spot, float height) {
            if (claim_for(height) > static_cast<float>(point.claim) + tie) return;
            hits.push_back({spot, height, point.colour});
            nearest_at(spot) = std::min(nearest_at(spot), std::abs(height));
        });
        const float layer = std::max(fit_.spacing, 10 * fit_.closeness);
        std::erase_if(hits, [&](const Hit& hit) { return std::abs(hit.height) > 1.5F * nearest_at(hit.spot) + layer; });
        return hits;
    }

    static bool paint_patch(const Patch& patch, const std::vector<Hit>& hits, Painting& painting) {
        if (hits.empty()) return false;
        Canvas canvas(patch.width(), patch.height());
        for (const Hit& hit : hits) canvas.splat(hit.spot, to_levels(hit.colour));
        if (!canvas.resolve(colour_smoothing)) return false;
        canvas.copy_to(patch, painting.colours);
        if (painting.normals) paint_relief(patch, hits, *painting.normals);
        return true;
    }

    /// The slope of the points' height above the surface.
    static void paint_relief(const Patch& patch, const std::vector<Hit>& hits, Image& atlas) {
        Canvas heights(patch.width(), patch.height());
        for (const Hit& hit : hits) heights.splat(hit.spot, Vec3::Constant(hit.height / patch.texel));
        if (!heights.resolve(height_smoothing)) return;
        const auto height_at = [&](int x, int y) {
            return heights.at(std::clamp(x, 0, patch.width() - 1), std::clamp(y, 0, patch.height() - 1)).x();
        };
        for (int y = 0; y < patch.height(); ++y) {
            for (int x = 0; x < patch.width(); ++x) {
                if (!patch.blocks.at(x / block_texels, y / block_texels)) continue;
                const Vec3 normal(height_at(x - 1, y) - height_at(x + 1, y), height_at(x, y + 1) - height_at(x, y - 1),
                                  2);
                atlas.at(patch.place.x() + x, patch.place.y() + y) = to_rgb(normal_levels(normal.normalized()));
            }
        }
    }

    const Mesh& mesh_;
    const Cloud& cloud_;
    CloudFit fit_;
    const Unwrapped* layout_ = nullptr;
    float margin_ = 0;  ///< How far from a chart its points may lie.
};

}  // namespace

std::unique_ptr<Painter> make_painter(const Mesh& mesh, const Cloud& source) {
    return std::make_unique<CloudPainter>(mesh, source);
}

}  // namespace scan
