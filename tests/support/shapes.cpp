#include "tests/support/shapes.hpp"

namespace scan2scene::test {

scan::Mesh box_mesh(const scan::Vec3& low, const scan::Vec3& high) {
    scan::Mesh mesh;
    for (int i = 0; i < 8; ++i) {
        mesh.vertices.emplace_back((i & 1 ? high : low).x(), (i & 2 ? high : low).y(), (i & 4 ? high : low).z());
    }
    mesh.triangles = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                      {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    return mesh;
}

scan::Mesh sheet_mesh(const scan::Vec3& corner, const scan::Vec3& across, const scan::Vec3& along, std::uint32_t cuts) {
    scan::Mesh mesh;
    const auto share = [&](std::uint32_t step) { return static_cast<float>(step) / static_cast<float>(cuts); };
    for (std::uint32_t row = 0; row <= cuts; ++row) {
        for (std::uint32_t column = 0; column <= cuts; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.emplace_back(corner + across * share(column) + along * share(row));
            if (row == cuts || column == cuts) continue;
            mesh.triangles.push_back({here, here + 1, here + cuts + 2});
            mesh.triangles.push_back({here, here + cuts + 2, here + cuts + 1});
        }
    }
    return mesh;
}

}  // namespace scan2scene::test
