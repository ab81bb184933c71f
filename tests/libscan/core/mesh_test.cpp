#include "libscan/core/mesh.hpp"

#include <gmock/gmock.h>

#include "tests/support/shapes.hpp"

namespace scan {
namespace {

using scan2scene::test::box_mesh;

TEST(Mesh, FrontsStayOutsideUnderAMirror) {
    Mesh box = box_mesh({-1, -1, -1}, {1, 1, 1});
    apply(Transform(Eigen::Scaling(-1.0, 1.0, 1.0)), box);
    for (const Triangle& triangle : box.triangles) {
        EXPECT_GT(area_normal(box, triangle).dot(box.vertices[triangle[0]]), 0);
    }
}

TEST(Mesh, AMoveToMapCoordinatesKeepsMillimetres) {
    Mesh box = box_mesh({0, 0, 0}, {0.001F, 1, 1});
    apply(Transform(Eigen::Translation3d(4'000'000.25, 0, 0)), box);
    EXPECT_NEAR(bounds(box).sizes().x(), 0.001, 1e-6);
    EXPECT_NEAR(box.origin.x() + bounds(box).min().x(), 4'000'000.25, 1e-6);
}

TEST(Mesh, AppendingKeepsEachPartsMaterialAndSelectingDropsUnusedVertices) {
    Mesh both = box_mesh({0, 0, 0}, {1, 1, 1});
    Mesh red = box_mesh({2, 0, 0}, {3, 1, 1});
    red.materials = {{.name = "red", .colour = {255, 0, 0}}};
    append(both, red);
    std::vector<std::uint8_t> keep(24, 1);
    std::fill_n(keep.begin(), 12, 0);
    const Mesh second = select_triangles(both, keep);
    EXPECT_EQ(second.vertices, red.vertices);
    EXPECT_EQ(second.triangles, red.triangles);
    EXPECT_EQ(second.materials[second.material_ids[0]].name, "red");
    EXPECT_EQ(both.materials[both.material_ids[0]].name, "");
}

TEST(Colour, EveryLevelSurvivesLinearLight) {
    EXPECT_NEAR(to_linear(128), 0.216, 5e-4);
    for (int level = 0; level < 256; ++level) EXPECT_EQ(to_srgb(to_linear(level)), level);
}

}  // namespace
}  // namespace scan
