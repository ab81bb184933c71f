#include "pipelines/demo/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace scan2scene::demo {
namespace {

constexpr float tile = 0.06F;
constexpr float sky = 20;
constexpr float most_height = 1.2F;  // Plans cut away what is higher.

void add_tile(scan::Mesh& mesh, const Vec3& middle, const Rgb& colour) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const float x : {-tile / 2, tile / 2}) {
        for (const float z : {-tile / 2, tile / 2}) {
            mesh.vertices.emplace_back(middle.x() + x, std::min(middle.y(), most_height + middle.y() / sky),
                                       middle.z() + z);
            mesh.colours.push_back(colour);
        }
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first + 1, first + 3, first + 2});
}

}  // namespace

scan::Mesh sketch(const Solids& solids) {
    scan::Mesh mesh;
    for (const Solid& solid : solids) {
        const scan::Box reach = scan::Box(-solid.half_size, solid.half_size).transformed(solid.to_own.inverse());
        const Eigen::Array3i low = (reach.min().array() / tile).floor().cast<int>();
        const Eigen::Array3i high = (reach.max().array() / tile).ceil().cast<int>();
        for (int row = low.z(); row < high.z(); ++row) {
            for (int column = low.x(); column < high.x(); ++column) {
                const Vec3 above((column + 0.5F) * tile, sky, (row + 0.5F) * tile);
                const std::optional<float> drop = entry_distance(solid, above, -Vec3::UnitY());
                if (!drop) continue;
                const Vec3 top = above - *drop * Vec3::UnitY();
                add_tile(mesh, top, solid.paint.at(top));
            }
        }
    }
    return mesh;
}

}  // namespace scan2scene::demo
