#include "libscan/mesh/detail/live_mesh.hpp"

#include <utility>

namespace scan {

void Collapse::sort_wedges() {
    staying.clear();
    dying.clear();
    for (const Wedge& wedge : kept.wedges) (wedge.touches(gone.hub) ? dying : staying).push_back(wedge);
    for (const Wedge& wedge : gone.wedges) {
        if (!wedge.touches(kept.hub)) staying.push_back(wedge);
    }
}

LiveMesh::LiveMesh(Mesh mesh)
    : mesh_(std::move(mesh)),
      first_(mesh_.vertices.size(), end),
      next_(3 * mesh_.triangles.size()),
      alive_(mesh_.triangles.size(), 1) {
    for (Side corner = 0; corner < next_.size(); ++corner) {
        next_[corner] = std::exchange(first_[tail(mesh_, corner)], corner);
    }
}

bool LiveMesh::gather(std::uint32_t hub, Fan& fan) const {
    constexpr std::size_t most_wedges = 96;
    fan.hub = hub;
    fan.wedges.clear();
    fan.ring.clear();
    const auto count = [&](std::uint32_t vertex) {
        for (Neighbour& neighbour : fan.ring) {
            if (neighbour.vertex != vertex) continue;
            ++neighbour.faces;
            return;
        }
        fan.ring.push_back({vertex, 1});
    };
    return for_each_wedge(hub, [&](const Wedge& wedge) {
        fan.wedges.push_back(wedge);
        count(wedge.next);
        count(wedge.previous);
        return fan.wedges.size() <= most_wedges;
    });
}

void LiveMesh::apply(const Collapse& collapse) {
    const std::uint32_t kept = collapse.kept.hub;
    mesh_.vertices[kept] = collapse.position;
    first_[kept] = first_[collapse.gone.hub] = end;
    for (const Wedge& wedge : collapse.dying) remove(wedge.triangle());
    for (const Wedge& wedge : collapse.staying) {
        mesh_.triangles[wedge.triangle()][wedge.corner % 3] = kept;
        next_[wedge.corner] = std::exchange(first_[kept], wedge.corner);
    }
}

}  // namespace scan
