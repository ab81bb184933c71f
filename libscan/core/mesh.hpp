#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libscan/core/geometry.hpp"
#include "libscan/core/image.hpp"

namespace scan {

/// Vertex indices, anticlockwise when seen from the front, which is the side of free space.
using Triangle = std::array<std::uint32_t, 3>;

/// Texture coordinates of a triangle's corners. (0, 0) is the image's top left, as in glTF.
using CornerUvs = std::array<Vec2, 3>;

struct Material {
    std::string name;
    Rgb colour{255, 255, 255};  ///< Multiplies the texture and the vertex colours, in linear light.
    std::shared_ptr<const Texture> texture;
    std::shared_ptr<const Texture> normal_map;  ///< Tangent space, +Y up, as in glTF.
};

/// Triangles in metres. Each optional array is empty or has one entry per vertex or per triangle. Texture
/// coordinates belong to corners, so welding loses no seam.
struct Mesh {
    Eigen::Vector3d origin = Eigen::Vector3d::Zero();  ///< A vertex lies at `origin + vertices[i]`.
    std::vector<Vec3> vertices;
    std::vector<Rgb> colours;  ///< Per vertex.

    std::vector<Triangle> triangles;
    std::vector<CornerUvs> uvs;               ///< Per triangle.
    std::vector<std::uint32_t> material_ids;  ///< Per triangle; when empty, all use the first material, if any.
    std::vector<std::uint8_t> filled;         ///< Per triangle: 1 where the surface was guessed, not scanned.

    std::vector<Material> materials;
};

/// Of the offsets, without `origin`.
[[nodiscard]] Box bounds(const Mesh& mesh);

[[nodiscard]] bool is_textured(const Mesh& mesh);

/// The direction of a triangle's front, with twice its area as length.
[[nodiscard]] inline Vec3 area_normal(const Mesh& mesh, const Triangle& triangle) {
    const Vec3& first = mesh.vertices[triangle[0]];
    return (mesh.vertices[triangle[1]] - first).cross(mesh.vertices[triangle[2]] - first);
}

/// Square metres.
[[nodiscard]] double area(const Mesh& mesh);

/// Unit normals weighted by area; +Y for a vertex that no triangle with an area uses.
[[nodiscard]] std::vector<Vec3> vertex_normals(const Mesh& mesh);

/// Moves the vertices; fronts stay fronts under a mirror. `origin` becomes zero unless the result lies far from it.
void apply(const Transform& transform, Mesh& mesh);

/// Turns one triangle over, with its texture coordinates.
void flip(Mesh& mesh, std::size_t triangle);

/// Adds `more` to `mesh`, with its materials. An attribute that only one of them has gets neutral values in the other.
void append(Mesh& mesh, const Mesh& more);

/// The triangles whose entry in `keep` is not zero, in order, and only the vertices that they use, in order.
[[nodiscard]] Mesh select_triangles(const Mesh& mesh, const std::vector<std::uint8_t>& keep);

}  // namespace scan
