#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "pipelines/demo/palette.hpp"
#include "pipelines/demo/sites.hpp"

namespace scan2scene::demo {
namespace {

TEST(Solids, GiveTrueDistancesWhenTurnedAndMoved) {
    Solids solids;
    add(solids, {box({0, 0, 0}, {4, 1, 1}, colour::red), cylinder({0, 3, 0}, {4, 3, 0}, 0.5F, colour::red)}, {9, 0, 0},
        90);
    EXPECT_NEAR(signed_distance(solids, {9.5F, 0.5F, -6}), 2, 1e-5);
    EXPECT_NEAR(signed_distance(solids, {9, 3, -2}), -0.5, 1e-5);
    EXPECT_NEAR(entry_distance(solids[1], {9, 5, -2}, -Vec3::UnitY()).value(), 1.5, 1e-5);
    EXPECT_FALSE(entry_distance(solids[1], {9, 5, -2}, Vec3::UnitY()));
    EXPECT_TRUE(surface_normal(solids[1], {9, 3.5F, -2}).isApprox(Vec3::UnitY(), 1e-4F));
}

TEST(Scanner, PutsExactReturnsOnTheSurface) {
    for (const Site& site : {small_room(), machine_site(Machine::welder)}) {
        const scan::Cloud cloud = scan_site(site, {.points = 20'000, .noise = 0, .strays = 0});
        EXPECT_NEAR(cloud.points.size(), 20'000, 600);
        for (const Vec3& point : cloud.points) ASSERT_NEAR(signed_distance(site.solids, point), 0, 1e-4);
    }
}

TEST(Scanner, AddsNoiseAndStraysAsAsked) {
    const Site site = small_room();
    const scan::Cloud cloud = scan_site(site, {.points = 20'000, .noise = 0.01, .strays = 0.05});
    const auto share_beyond = [&](float distance) {
        const auto is_beyond = [&](const Vec3& at) { return std::abs(signed_distance(site.solids, at)) > distance; };
        return static_cast<double>(std::ranges::count_if(cloud.points, is_beyond)) / cloud.points.size();
    };
    EXPECT_NEAR(share_beyond(0.004F), 0.5, 0.15);
    EXPECT_NEAR(share_beyond(0.05F), 0.04, 0.01);
}

TEST(Scanner, DependsOnlyOnItsSeed) {
    const auto points = [](std::uint32_t seed) {
        return scan_site(small_room(), {.points = 5000, .seed = seed}).points;
    };
    EXPECT_EQ(points(1), points(1));
    EXPECT_NE(points(1), points(2));
}

}  // namespace
}  // namespace scan2scene::demo
