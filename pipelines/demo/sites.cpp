#include "pipelines/demo/sites.hpp"

#include <cmath>

#include "pipelines/demo/palette.hpp"

namespace scan2scene::demo {

using namespace colour;

Site small_room(float door_width) {
    constexpr float height = 2.6F;
    const Paint floor([](const Vec3& point) { return std::abs(point.z() - 1.2F) < 0.05F ? yellow : concrete; });
    const Paint wall([](const Vec3& point) { return point.y() < 0.8F ? teal : plaster; });
    Site site;
    site.solids = {box({-1, -1, -1}, {7, 0, 5}, floor),
                   box({-1, height, -1}, {7, height + 1, 5}, white),
                   box({-1, 0, -1}, {0, height, 5}, wall),
                   box({6, 0, -1}, {7, height, 5}, wall),
                   box({-1, 0, -1}, {7, height, 0}, wall),
                   box({-1, 0, 4}, {7, height, 5}, wall),
                   box({3.94F, 0, 0}, {4.06F, height, 2 - door_width / 2}, wall),
                   box({3.94F, 0, 2 + door_width / 2}, {4.06F, height, 4}, wall),
                   box({3.94F, 2.1F, 0}, {4.06F, height, 4}, wall),
                   box({0, 0, 0}, {1.2F, 1.8F, 0.5F}, blue),
                   box({2.4F, 0, 3.2F}, {3.4F, 0.7F, 4}, wood),
                   cylinder({5.5F, 0, 0.5F}, {5.5F, 1.4F, 0.5F}, 0.3F, red)};
    site.standpoints = walk(site.solids, {0, 0}, {6, 4});
    site.standpoints.emplace_back(4, 1.5F, 2);
    return site;
}

Site machine_site(Machine kind) {
    constexpr float wall_z = -1.6F;
    constexpr float overhead = 2.9F;
    Site site{.solids = machine(kind), .focus = scan::Box(Vec3(-2.4F, -1, wall_z - 1), Vec3(2.4F, overhead, 1.8F))};
    site.solids.push_back(box({-9, -1, -9}, {9, 0, 9}, concrete));
    site.solids.push_back(box({-9, 0, wall_z - 1}, {9, 4, wall_z}, plaster));
    const auto stand = [&](float x, float z) {
        for (const float y : {0.7F, 1.5F, overhead}) site.standpoints.emplace_back(x, y, z);
    };
    for (const float x : {-1.8F, -0.9F, 0.0F, 0.9F, 1.8F}) {
        stand(x, 1.5F);
        stand(x, wall_z + 0.2F);
    }
    for (const float z : {-0.5F, 0.5F}) {
        stand(-2.1F, z);
        stand(2.1F, z);
    }
    return site;
}

}  // namespace scan2scene::demo
