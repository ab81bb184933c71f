#include <gtest/gtest.h>

#include "libscan/core/error.hpp"
#include "libscan/mesh/collision.hpp"
#include "libscan/mesh/crop.hpp"
#include "libscan/mesh/inspect.hpp"
#include "libscan/mesh/isolate.hpp"
#include "tests/libscan/mesh/fine_shapes.hpp"

namespace scan {
namespace {

using namespace scan2scene::test;

/// From (-2, -2) to (2, 2).
Mesh floor_patch(std::uint32_t cuts = 30) {
    return sheet_mesh({-2, 0, -2}, {0, 0, 4}, {4, 0, 0}, cuts);
}

Mesh back_wall() {
    return sheet_mesh({-2, 0, -2}, {4, 0, 0}, {0, 2.5F, 0}, 30);
}

void expect_bounds(const Mesh& mesh, const Vec3& low, const Vec3& high, float tolerance = 1e-4F) {
    EXPECT_LT((bounds(mesh).min() - low).norm(), tolerance) << bounds(mesh).min().transpose();
    EXPECT_LT((bounds(mesh).max() - high).norm(), tolerance) << bounds(mesh).max().transpose();
}

bool encloses(const std::vector<Mesh>& hulls, const Vec3& spot) {
    return std::ranges::any_of(hulls, [&](const Mesh& hull) {
        return std::ranges::all_of(hull.triangles, [&](const Triangle& face) {
            return area_normal(hull, face).normalized().dot(spot - hull.vertices[face[0]]) < 1e-3F;
        });
    });
}

TEST(Crop, CutsTrianglesAndTheirTextureAtTheBox) {
    Mesh floor = floor_patch(1);
    floor.origin = {1000, -0.01, 0};
    const auto uv_at = [](const Vec3& spot) { return Vec2(spot.x(), spot.z()); };
    for (const auto& [a, b, c] : floor.triangles) {
        floor.uvs.push_back({uv_at(floor.vertices[a]), uv_at(floor.vertices[b]), uv_at(floor.vertices[c])});
    }
    const Mesh kept = crop(floor, {Eigen::Vector3d(999, 0, -0.5), Eigen::Vector3d(1005, 2, 1)});
    expect_bounds(kept, {-1, 0, -0.5F}, {2, 0, 1});
    EXPECT_NEAR(area(kept), 4.5, 1e-4);
    EXPECT_EQ(inspect(kept).holes.count, 1U);
    for (std::size_t i = 0; i < 3 * kept.triangles.size(); ++i) {
        EXPECT_LT((kept.uvs[i / 3][i % 3] - uv_at(kept.vertices[kept.triangles[i / 3][i % 3]])).norm(), 1e-5);
    }
    EXPECT_TRUE(crop(floor, {Eigen::Vector3d(0, 0, 0), Eigen::Vector3d(1, 1, 1)}).triangles.empty());
}

TEST(CutOut, RemovesAPasserByAndMendsTheFloor) {
    for (const Degrees turn : {0.0, 30.0, 90.0}) {
        const Mesh under_feet = punched(floor_patch(), Box(Vec3(0.3F, -1, 0.3F), Vec3(0.7F, 1, 0.7F)));
        Mesh mesh = joined({under_feet, fine_box({0.3F, 0, 0.3F}, {0.7F, 1.8F, 0.7F}, 4)});
        EXPECT_TRUE(cut_out(mesh, {{0.5, 0, 0.5}, {1, 2, 1.5}, turn}));
        expect_bounds(mesh, {-2, 0, -2}, {2, 0, 2});
        EXPECT_NEAR(area(mesh), 16, 1e-3);
        EXPECT_NEAR(filled_area(mesh), 1.5, 1e-3);
        const Inspection found = inspect(mesh);
        EXPECT_EQ(found.holes.count, 1U) << "only the outer rim, at a turn of " << turn;
        EXPECT_EQ(found.flipped_edges.count, 0U);
    }
}

TEST(CutOut, TurnsAnticlockwiseAndLaysNoFloorInTheAir) {
    Cloud cloud{.points = {{0.7F, 1, -0.7F}, {0.7F, 1, 0.7F}}};
    cut_out(cloud, {{0, 0, 0}, {3, 2, 0.2}, 45});
    EXPECT_EQ(cloud.points, (std::vector<Vec3>{{0.7F, 1, 0.7F}}));

    Mesh wall = back_wall();
    EXPECT_FALSE(cut_out(wall, {{0, 0, 1}, {1, 1, 1}}));
    EXPECT_TRUE(cut_out(wall, {{0, 1, -2}, {1, 1, 1}}));
    EXPECT_EQ(filled_area(wall), 0);
}

TEST(Isolate, KeepsTheMachineAndItsStoolButNotWallOrClutter) {
    const Mesh machine = fine_box({-1, 0, -1.9F}, {0.5F, 1.5F, -0.5F}, 12);
    const Mesh stool = fine_box({-0.4F, 0, -0.3F}, {0, 0.5F, 0.1F}, 4);
    const Mesh clutter = fine_box({1.6F, 0, 1.6F}, {2, 0.6F, 2}, 4);
    const Mesh side_wall = sheet_mesh({-2, 0, 2}, {0, 0, -4}, {0, 2.5F, 0}, 30);
    const Mesh alone = isolate(weld(joined({floor_patch(), back_wall(), side_wall, machine, stool, clutter})));
    expect_bounds(alone, {-1, 0, -1.9F}, {0.5F, 1.5F, 0.1F});
}

TEST(Isolate, KeepsTheBackPanelOfAShelf) {
    const Mesh shelf = inside_out(punched(fine_box({-1, 0, -0.3F}, {1, 2, 0.3F}, 12),
                                          [](const Vec3& spot) { return spot.z() > 0.299F || spot.y() < 1e-3F; }));
    const Mesh alone = isolate(joined({floor_patch(), shelf}));
    expect_bounds(alone, {-1, 0, -0.3F}, {1, 2, 0.3F});
    EXPECT_NEAR(area(alone), area(shelf), 0.01);
}

TEST(Isolate, RefusesABareFloor) {
    EXPECT_THROW((void)isolate(floor_patch()), InputError);
}

TEST(Collision, HullsLeaveTheSpaceUnderATable) {
    Mesh table = fine_box({0, 0.9F, 0}, {2, 1, 1}, 6);
    for (const float x : {0.0F, 1.9F}) {
        for (const float z : {0.0F, 0.9F}) append(table, fine_box({x, 0, z}, {x + 0.1F, 0.9F, z + 0.1F}, 3));
    }
    const std::vector<Mesh> hulls = convex_hulls(table);
    EXPECT_LE(hulls.size(), 8U);
    EXPECT_FALSE(encloses(hulls, {1, 0.4F, 0.5F}));
    for (const Vec3& vertex : table.vertices) ASSERT_TRUE(encloses(hulls, vertex));
    const std::vector<Mesh> single = convex_hulls(table, {1});
    ASSERT_EQ(single.size(), 1U);
    EXPECT_NEAR(signed_volume(single[0]), 2, 1e-4);
}

TEST(Collision, AHullIsLightClosedAndNeverFlat) {
    for (const Mesh& mesh : {fine_ball(12), floor_patch()}) {
        const std::vector<Mesh> hulls = convex_hulls(mesh);
        ASSERT_EQ(hulls.size(), 1U);
        EXPECT_LE(hulls[0].triangles.size(), 255U);
        EXPECT_EQ(inspect(hulls[0]).boundary_edges.count, 0U);
        EXPECT_GT(signed_volume(hulls[0]), 0.1);
    }
}

TEST(Collision, AMeshIsLightAndBare) {
    Mesh box = fine_box({0, 0, 0}, {1, 1, 1}, 20);
    box.colours.assign(box.vertices.size(), {1, 2, 3});
    const Mesh collider = collision_mesh(box);
    EXPECT_LT(collider.triangles.size(), 200U);
    EXPECT_TRUE(collider.colours.empty());
    expect_bounds(collider, {0, 0, 0}, {1, 1, 1}, 0.02F);
}

}  // namespace
}  // namespace scan
