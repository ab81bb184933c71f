#include "libscan/cloud/detail/stance.hpp"

#include "libscan/cloud/detail/storeys.hpp"

namespace scan {

Stance find_stance(const Survey& survey, const Box& bulk, std::optional<Axis> up) {
    const std::vector<Facet> facets = facets_of(survey);
    if (facets.empty()) throw_no_surface();
    Ground ground = find_ground(facets, {.up = up});
    if (ground.floor) refine_plane(facets, ground.up, *ground.floor);

    const GridFrame& frame = survey.frame;
    const auto in_cells = [&](const std::optional<float>& height) -> std::optional<float> {
        if (!height) return std::nullopt;
        return (*height - frame.anchor.dot(ground.up)) / frame.cell;
    };
    return {ground.up, in_cells(ground.floor), in_cells(ground.ceiling),
            Box(frame.to_grid(bulk.min()), frame.to_grid(bulk.max())), 1 / frame.cell};
}

}  // namespace scan
