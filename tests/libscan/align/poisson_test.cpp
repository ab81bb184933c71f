#include "libscan/cloud/poisson.hpp"

#include <gtest/gtest.h>

#include "libscan/core/error.hpp"
#include "pipelines/demo/sites.hpp"

namespace scan {
namespace {

namespace demo = scan2scene::demo;

TEST(Poisson, MeshesARoomInColourFacingInwardWithItsDoorwayOpen) {
    const demo::Site site = demo::small_room();
    Cloud cloud = demo::scan_site(site);
    cloud.origin = {500'000, 0, 4'000'000};
    cloud.points.emplace_back(1e6F, 0, 0);
    cloud.colours.emplace_back();
    const Mesh mesh = reconstruct_poisson(cloud, {.cell = 0.1}).mesh;
    EXPECT_EQ(mesh.origin, cloud.origin);
    EXPECT_NEAR(area(mesh), 112, 15);

    const Box doorway(Vec3(3.7F, 0.2F, 1.7F), Vec3(4.3F, 1.9F, 2.3F));
    const Box cabinet_front(Vec3(0.3F, 0.3F, 0.4F), Vec3(0.9F, 1.5F, 0.6F));
    const std::vector<Vec3> normals = vertex_normals(mesh);
    double right = 0;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3& vertex = mesh.vertices[i];
        ASSERT_FALSE(doorway.contains(vertex));
        ASSERT_TRUE(!cabinet_front.contains(vertex) || mesh.colours.at(i)[2] > 2 * mesh.colours.at(i)[0]);
        right += std::abs(signed_distance(site.solids, vertex)) < 0.05F &&
                 signed_distance(site.solids, vertex + 0.06F * normals[i]) > 0;
    }
    EXPECT_GT(right / mesh.vertices.size(), 0.95);
}

TEST(Poisson, IsRepeatable) {
    const Cloud cloud = demo::scan_site(demo::small_room(), {.points = 20'000});
    EXPECT_EQ(reconstruct_poisson(cloud, {.cell = 0.25}).mesh.vertices,
              reconstruct_poisson(cloud, {.cell = 0.25}).mesh.vertices);
}

TEST(Poisson, RefusesWhatWouldCrashTheSolver) {
    for (const std::size_t count : {0, 1, 5000}) {
        EXPECT_THROW(std::ignore = reconstruct_poisson({.points = std::vector<Vec3>(count, Vec3::Ones())}), InputError);
    }
    EXPECT_THROW(std::ignore = reconstruct_poisson(demo::scan_site(demo::small_room(), {.points = 5000}), {.cell = 10}),
                 InputError);
}

}  // namespace
}  // namespace scan
