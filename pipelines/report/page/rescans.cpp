#include "pipelines/report/page/rescans.hpp"

#include <ranges>

namespace scan2scene {

std::vector<Rescan> find_rescans(const Validation& validation) {
    constexpr std::size_t most_per_asset = 4;
    const std::vector<scan::Node>& nodes = validation.scene.nodes;
    const std::vector<scan::Transform> transforms = scan::world_transforms(validation.scene);
    std::vector<Rescan> rescans;
    for (const AssetFigures& asset : validation.world.assets) {
        const auto placed = std::ranges::find(validation.world.placed, asset.name, &PlacedAsset::asset);
        if (placed == validation.world.placed.end()) continue;
        const auto node = std::ranges::find(nodes, placed->name, &scan::Node::name);
        if (node == nodes.end()) continue;
        for (scan::Gap gap : asset.gaps | std::views::take(most_per_asset)) {
            gap.position = transforms[node - nodes.begin()] * gap.position;
            rescans.push_back({&asset, gap});
        }
    }
    return rescans;
}

}  // namespace scan2scene
