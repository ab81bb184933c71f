#include "libscan/mesh/detail/collapse_worker.hpp"

#include <algorithm>
#include <bit>

#include "libscan/mesh/detail/collapse_rules.hpp"

namespace scan {
namespace {

/// A move that has grown dearer by no more than this is made without queueing again.
constexpr float slack = 1.1F;

/// A vertex with at most this many neighbours may be a corner of a lone triangle or tetrahedron.
constexpr std::size_t scrap_neighbours = 3;

}  // namespace

CollapseState::CollapseState(Mesh mesh, const CollapseOptions& options)
    : live(std::move(mesh)),
      costs(live, options.weigh_colours),
      max_rms(options.max_rms),
      vertices(live.mesh().vertices.size()),
      regions(vertices.size(), 0) {
    if (options.original != nullptr) guard.emplace(live, *options.original, options.max_distance);
}

void CollapseWorker::list_moves(std::uint32_t vertex, std::uint32_t lowest_partner) {
    moves_.clear();
    if (!state_.live.gather(vertex, collapse_.kept)) {
        state_.vertices[vertex].hindered = true;
        return;
    }
    const std::vector<Neighbour>& ring = collapse_.kept.ring;
    const double weight = state_.costs.weight(vertex);
    const auto offer = [&](const Move& move, double its_weight) {
        if (!(move.cost > state_.max_rms * state_.max_rms * its_weight) && move.cost < CollapseState::never) {
            moves_.push_back(move);
        }
    };
    for (const Neighbour& neighbour : ring) {
        if (neighbour.vertex < lowest_partner) continue;
        const auto [position, cost] = state_.costs.price(vertex, neighbour.vertex);
        offer({cost, neighbour.vertex, position}, weight + state_.costs.weight(neighbour.vertex));
    }
    if (ring.empty() || ring.size() > scrap_neighbours || state_.guard) return;
    double loss = 0;
    for (const Neighbour& neighbour : ring) {
        const Vec3 edge = state_.live.position(neighbour.vertex) - state_.live.position(vertex);
        loss += (weight + state_.costs.weight(neighbour.vertex)) * edge.squaredNorm();
    }
    offer({static_cast<float>(loss), vertex, Vec3::Zero()}, weight);
}

float CollapseWorker::cheapest_move() const {
    return moves_.empty() ? CollapseState::never : std::ranges::min(moves_, {}, &Move::cost).cost;
}

void CollapseWorker::appraise(std::uint32_t vertex) {
    list_moves(vertex, vertex);  // One end speaks for each edge.
    state_.vertices[vertex].cost = cheapest_move();
}

void CollapseWorker::schedule(std::uint32_t vertex, float cost) {
    state_.vertices[vertex].cost = cost;
    if (cost <= threshold_) queue_.push(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | vertex);
}

void CollapseWorker::reconsider(std::uint32_t vertex) {
    state_.vertices[vertex].hindered = false;
    list_moves(vertex);
    schedule(vertex, cheapest_move());
}

std::size_t CollapseWorker::run(std::span<const std::uint32_t> vertices, std::size_t quota) {
    for (const std::uint32_t vertex : vertices) schedule(vertex, state_.vertices[vertex].cost);
    while (!queue_.empty() && removed_ < quota) {
        const std::uint64_t entry = queue_.top();
        queue_.pop();
        const auto vertex = static_cast<std::uint32_t>(entry);
        if (std::bit_cast<std::uint32_t>(state_.vertices[vertex].cost) == entry >> 32) act(vertex);
    }
    return removed_;
}

void CollapseWorker::act(std::uint32_t vertex) {
    CollapseState::Vertex& record = state_.vertices[vertex];
    const float refused_below = record.hindered ? record.cost : 0;
    list_moves(vertex);
    std::erase_if(moves_, [&](const Move& move) { return move.cost < refused_below; });
    while (!moves_.empty()) {
        const auto move = std::ranges::min_element(moves_, {}, &Move::cost);
        if (move->cost > slack * record.cost) break;
        if (!owns(collapse_.kept)) return;
        if ((move->partner == vertex ? try_removing_scrap() : try_merge(*move)) != Verdict::refused) return;
        record.hindered = true;
        moves_.erase(move);
    }
    schedule(vertex, cheapest_move());
}

bool CollapseWorker::owns(const Fan& fan) const {
    return std::ranges::all_of(fan.ring,
                               [&](const Neighbour& other) { return state_.regions[other.vertex] == region_; });
}

CollapseWorker::Verdict CollapseWorker::try_merge(const Move& move) {
    if (!state_.live.gather(move.partner, collapse_.gone)) return Verdict::refused;
    if (!owns(collapse_.gone)) return Verdict::out_of_reach;
    collapse_.position = move.position;
    collapse_.sort_wedges();
    if (!keeps_topology(collapse_) || !keeps_shape(state_.live, collapse_.staying, move.position))
        return Verdict::refused;
    if (state_.guard && !state_.guard->admit(collapse_)) return Verdict::refused;
    merge();
    return Verdict::done;
}

void CollapseWorker::merge() {
    const std::uint32_t kept = collapse_.kept.hub;
    const std::uint32_t gone = collapse_.gone.hub;
    if (!state_.live.mesh().colours.empty()) state_.live.set_colour(kept, state_.costs.mixed_colour(kept, gone));
    state_.costs.merge(kept, gone);
    state_.live.apply(collapse_);
    state_.vertices[kept].essential |= state_.vertices[gone].essential;
    state_.vertices[gone] = {};
    removed_ += collapse_.dying.size();

    reconsider(kept);
    waiting_.clear();
    for (const Neighbour& neighbour : collapse_.kept.ring) {
        if (state_.vertices[neighbour.vertex].hindered) waiting_.push_back(neighbour.vertex);
    }
    for (const std::uint32_t vertex : waiting_) reconsider(vertex);
}

CollapseWorker::Verdict CollapseWorker::try_removing_scrap() {
    const Fan& fan = collapse_.kept;
    const auto is_inside = [&](std::uint32_t vertex) { return vertex == fan.hub || fan.faces_toward(vertex) > 0; };
    std::vector<std::uint32_t> triangles;
    const auto collect = [&](const Wedge& wedge) {
        if (wedge.corner % 3 == 0) triangles.push_back(wedge.triangle());
        return is_inside(wedge.next) && is_inside(wedge.previous);
    };
    const auto can_go = [&](std::uint32_t vertex) {
        return !state_.vertices[vertex].essential && state_.live.for_each_wedge(vertex, collect);
    };
    if (!can_go(fan.hub) || !std::ranges::all_of(fan.ring, can_go, &Neighbour::vertex)) return Verdict::refused;
    for (const std::uint32_t triangle : triangles) state_.live.remove(triangle);
    for (const Neighbour& neighbour : fan.ring) state_.vertices[neighbour.vertex] = {};
    state_.vertices[fan.hub] = {};
    removed_ += triangles.size();
    return Verdict::done;
}

}  // namespace scan
