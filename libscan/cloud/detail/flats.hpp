#pragma once

#include "libscan/cloud/detail/block_grid.hpp"

namespace scan {

/// A plane that runs through a block and well beyond it, fitted to some hundred samples: far steadier than a fit to a
/// sample's neighbours, and not rounded where it meets another.
struct Flat {
    Vec3 normal = Vec3::UnitY();
    Vec3 point = Vec3::Zero();

    [[nodiscard]] float height_of(const Vec3& spot) const { return normal.dot(spot - point); }
};

struct BlockFlats {
    std::array<Flat, 3> flats;
    std::uint8_t count = 0;
    bool is_plain = false;  ///< The first flat fills the block and its margin, and nothing else is in the block.
};

/// How far from a flat its samples may lie. `noise` and the result are in cells.
[[nodiscard]] inline float flat_tolerance(float noise) {
    return std::max(0.25F, 2.5F * noise);
}

[[nodiscard]] std::vector<BlockFlats> find_flats(const Blocks& blocks, const PerBlock<Sample>& samples, float noise);

/// Replaces the samples of each plain block by a few, since no later step needs more there.
[[nodiscard]] PerBlock<Sample> thin_plain_blocks(const Blocks& blocks, const PerBlock<Sample>& samples,
                                                 const std::vector<BlockFlats>& flats, float noise);

}  // namespace scan
