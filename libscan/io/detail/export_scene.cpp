#include "libscan/io/detail/export_scene.hpp"

#include "libscan/io/detail/keys.hpp"

namespace scan::io {
namespace {

/// Per node, whether a child, a skin or a clip depends on its frame.
std::vector<std::uint8_t> depended_on(const Scene& scene) {
    std::vector<std::uint8_t> needed(scene.nodes.size(), 0);
    for (const Node& node : scene.nodes) {
        if (node.parent) needed[*node.parent] = 1;
    }
    for (const Skin& skin : scene.skins) {
        for (const std::size_t joint : skin.joints) needed[joint] = 1;
    }
    for (const Clip& clip : scene.clips) {
        for (const Track& track : clip.tracks) needed[track.node] = 1;
    }
    return needed;
}

}  // namespace

std::vector<Node> nodes_for_export(const Scene& scene) {
    std::vector<Node> nodes = scene.nodes;
    const std::vector<std::uint8_t> needed = depended_on(scene);
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh || scene.meshes[*node.mesh].triangles.empty()) {
            nodes[i].mesh = nodes[i].skin = std::nullopt;
            continue;
        }
        const Eigen::Vector3d& origin = scene.meshes[*node.mesh].origin;
        if (!node.skin && origin.isZero()) continue;
        if (needed[i]) {
            nodes[i].mesh = nodes[i].skin = std::nullopt;
            nodes.push_back({.name = node.name + "_mesh", .parent = i, .mesh = node.mesh, .skin = node.skin});
        }
        Node& holder = needed[i] ? nodes.back() : nodes[i];
        if (holder.skin) {
            holder.parent.reset();
            holder.pose = {};
        } else {
            holder.pose.translation = to_transform(holder.pose) * origin;
        }
    }
    return nodes;
}

Transform inverse_bind(const Skin& skin, std::size_t joint, const Mesh& mesh) {
    return skin.inverse_binds[joint] * Eigen::Translation3d(mesh.origin);
}

Influence tidied(const Influence& influence) {
    Influence tidy;
    for (std::size_t k = 0; k < influence.joints.size(); ++k)
        add_weight(tidy, influence.joints[k], influence.weights[k]);
    normalise(tidy);
    return tidy;
}

Vec3 linear_colour(const Rgb& colour) {
    static const auto levels = [] {
        std::array<float, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) table[level] = to_linear(level);
        return table;
    }();
    return {levels[colour[0]], levels[colour[1]], levels[colour[2]]};
}

}  // namespace scan::io
