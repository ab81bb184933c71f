#include "pipelines/asset/asset.hpp"

#include <fmt/format.h>

#include "libscan/io/visible.hpp"

namespace scan2scene {
namespace {

scan::Node& add_node(scan::Scene& scene, std::string name, scan::Mesh mesh, std::optional<std::size_t> parent) {
    scene.meshes.push_back(std::move(mesh));
    return scene.nodes.emplace_back(
        scan::Node{.name = std::move(name), .parent = parent, .mesh = scene.meshes.size() - 1});
}

}  // namespace

scan::Scene to_scene(Asset asset, const std::string& name) {
    scan::Scene scene;
    if (asset.lods.empty()) {
        add_node(scene, name, std::move(asset.mesh), std::nullopt);
    } else {
        scene.nodes.push_back({.name = name});
        add_node(scene, name + "_LOD0", std::move(asset.mesh), 0);
    }
    std::int64_t level = 0;
    // A name such as "pump_collision" would otherwise hide the asset itself.
    if (scan::is_helper_name(name)) scene.nodes.front().extras["lod"] = level;
    for (scan::Mesh& lod : asset.lods) {
        ++level;
        add_node(scene, fmt::format("{}_LOD{}", name, level), std::move(lod), 0).extras["lod"] = level;
    }
    const bool is_convex = asset.collision != Collision::mesh;
    // Unreal pairs a hull with the visible mesh whose name follows "UCX_".
    const std::string visible = scene.nodes[asset.lods.empty() ? 0 : 1].name;
    for (std::size_t i = 0; i < asset.colliders.size(); ++i) {
        std::string collider = is_convex ? fmt::format("UCX_{}_{:02}", visible, i) : name + "_collision-colonly";
        add_node(scene, std::move(collider), std::move(asset.colliders[i]), std::nullopt).extras["collision"] =
            std::string(is_convex ? "hull" : "mesh");
    }
    return scene;
}

}  // namespace scan2scene
