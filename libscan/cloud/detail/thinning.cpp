#include "libscan/cloud/detail/thinning.hpp"

#include <meshoptimizer.h>

namespace scan {

Piece thin(Piece piece, const FloorPatches& patches, double kept_share) {
    if (piece.triangles.empty()) return piece;
    std::vector<unsigned char> locked(piece.vertices.size());
    for (std::size_t i = 0; i < locked.size(); ++i) locked[i] = piece.keys[i] != Piece::no_key;
    (void)patches;
    auto* idx = piece.triangles.front().data();
    const std::size_t n = meshopt_simplifyWithAttributes(
        idx, idx, piece.triangles.size() * 3, piece.vertices[0].data(), piece.vertices.size(), 12, nullptr, 0, nullptr,
        0, locked.data(), piece.triangles.size() * 3 * kept_share, 0.08F, meshopt_SimplifyErrorAbsolute, nullptr);
    piece.triangles.resize(n / 3);
    return piece;
}

}  // namespace scan
