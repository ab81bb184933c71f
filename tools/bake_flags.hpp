#pragma once

#include <optional>

#include "libscan/texture/bake.hpp"
#include "pipelines/support/options.hpp"

namespace scan2scene {

/// The flags of the commands that bake a texture.
class BakeFlags {
public:
    void declare(OptionSet& options) {
        options.add("texture-size", texture_size_, value::count(64, 8192),
                    "The texture's longest side, in pixels; without --texel, everything goes in one texture");
        options.add("texel", texel_, value::length(), "A texel's side on the surface (default: as fine as the scan)");
        options.add_switch("normal-map", normal_map_, "Also bake the scan's relief into a normal map");
    }

    [[nodiscard]] scan::BakeOptions options() const {
        scan::BakeOptions options{.texel = texel_, .normal_map = normal_map_};
        if (texture_size_) options.texture_size = static_cast<int>(*texture_size_);
        return options;
    }

private:
    std::optional<std::size_t> texture_size_;
    std::optional<scan::Metres> texel_;
    bool normal_map_ = false;
};

}  // namespace scan2scene
