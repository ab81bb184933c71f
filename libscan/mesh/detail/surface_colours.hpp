#pragma once

#include <vector>

#include "libscan/core/mesh.hpp"

namespace scan {

/// The unlit colours that a viewer shows on a mesh, which must outlive this. May be read on many threads.
class SurfaceColours {
public:
    /// Decodes the textures.
    explicit SurfaceColours(const Mesh& mesh);

    /// sRGB levels, from 0 to 255, at barycentric `weights` of a triangle.
    [[nodiscard]] Vec3 at(std::uint32_t triangle, const Vec3& weights) const;

private:
    const Mesh& mesh_;
    std::vector<std::shared_ptr<const Image>> images_;  ///< Per material; null where it has no texture.
};

[[nodiscard]] inline Vec3 to_levels(const Rgb& colour) {
    return {static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])};
}

/// `levels` are from 0 to 255.
[[nodiscard]] inline Rgb to_rgb(const Vec3& levels) {
    const Eigen::Vector3i whole = (levels.array() + 0.5F).cast<int>();
    return {static_cast<std::uint8_t>(whole[0]), static_cast<std::uint8_t>(whole[1]),
            static_cast<std::uint8_t>(whole[2])};
}

[[nodiscard]] inline std::uint32_t material_of(const Mesh& mesh, std::size_t triangle) {
    return mesh.material_ids.empty() ? 0 : mesh.material_ids[triangle];
}

/// Whether a mesh has a texture, vertex colours or a material that is not white.
[[nodiscard]] bool shows_colour(const Mesh& mesh);

}  // namespace scan
