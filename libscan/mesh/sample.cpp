#include "libscan/mesh/sample.hpp"

#include <algorithm>
#include <optional>

#include "libscan/core/detail/parallel.hpp"
#include "libscan/mesh/detail/area_samples.hpp"
#include "libscan/mesh/detail/closest_point.hpp"
#include "libscan/mesh/detail/surface_colours.hpp"

namespace scan {

bool has_colour(const Mesh& mesh) {
    const auto is_tinted = [](const Material& material) { return material.colour != Material().colour; };
    return is_textured(mesh) || !mesh.colours.empty() || std::ranges::any_of(mesh.materials, is_tinted);
}

Cloud sample_surface(const Mesh& mesh, const SampleOptions& options) {
    std::vector<double> running_area;
    running_area.reserve(mesh.triangles.size());
    double total = 0;
    for (const Triangle& triangle : mesh.triangles) {
        total += area_normal(mesh, triangle).norm();
        running_area.push_back(total);
    }
    Cloud cloud{.origin = mesh.origin};
    if (!(total > 0)) return cloud;

    std::optional<SurfaceColours> colours;
    if (options.colours && has_colour(mesh)) colours.emplace(mesh);
    cloud.points.resize(options.points);
    cloud.normals.resize(options.points);
    cloud.colours.resize(colours ? options.points : 0);
    parallel_for(options.points, [&](std::size_t i) {
        const double area_before = total * (static_cast<double>(i) + 0.5) / static_cast<double>(options.points);
        const auto index = std::ranges::lower_bound(running_area, area_before) - running_area.begin();
        const Triangle& triangle = mesh.triangles[index];
        const Vec3 weights = spread_weights(i);
        cloud.points[i] = position_on(mesh, triangle, weights);
        cloud.normals[i] = area_normal(mesh, triangle).normalized();
        if (colours) cloud.colours[i] = to_rgb(colours->at(index, weights));
    });
    return cloud;
}

}  // namespace scan
