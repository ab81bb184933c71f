#pragma once

#include "pipelines/asset/detail/gather.hpp"

namespace scan2scene {

/// The stages of `process` that follow levelling. Each works on the asset's mesh, with the recipe's options.
class Stages {
public:
    /// `source` is the level scan. It is kept to bake colour from.
    Stages(const Recipe& recipe, Geometry source, Asset& asset, Journal& journal);

    [[nodiscard]] bool is_cloud() const;
    [[nodiscard]] bool is_too_heavy() const;
    [[nodiscard]] bool needs_colour() const;

    void reconstruct();
    void weld();
    void crop();
    void isolate();
    void repair();
    void decimate();
    void texture();
    void move_pivot();
    void make_lods();
    void make_colliders();

private:
    [[nodiscard]] std::optional<std::size_t> triangle_limit() const;
    void warn(const std::string& cause);

    const Recipe& recipe_;
    const AssetOptions& options_;
    Geometry source_;
    Asset& asset_;
    scan::Mesh& mesh_;
    Journal& journal_;
};

}  // namespace scan2scene
