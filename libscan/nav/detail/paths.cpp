#include "libscan/nav/detail/paths.hpp"

#include <algorithm>
#include <climits>

#include "libscan/core/error.hpp"
#include "libscan/nav/detail/voxels.hpp"

namespace scan::nav {
namespace {

constexpr std::size_t most_nodes = 65'534;  // Detour's limit.
constexpr int most_restarts = 16;
constexpr int most_tightenings = 6;
constexpr float least_gain = 0.002F;
constexpr float height_spacing = 0.5F;
constexpr float sideways_error = 0.002F;
constexpr float height_error = 0.08F;

/// Appends a polygon, or cuts off the loop that ends in it.
void extend(std::vector<dtPolyRef>& corridor, dtPolyRef polygon) {
    const auto earlier = std::ranges::find(corridor, polygon);
    if (earlier == corridor.end()) {
        corridor.push_back(polygon);
    } else {
        corridor.erase(earlier + 1, corridor.end());
    }
}

/// Drops the points that lie on the line between those that are kept.
std::vector<Vec3> corners_of(const std::vector<Vec3>& points) {
    std::vector<Vec3> corners{points.front()};
    std::size_t last = 0;
    for (std::size_t end = 2; end < points.size(); ++end) {
        const Vec3 chord = points[end] - points[last];
        const Vec3 level(chord.x(), 0, chord.z());
        const auto strays = [&](const Vec3& point) {
            const Vec3 offset = point - points[last];
            const Vec3 error = offset - chord * (offset.dot(level) / std::max(level.squaredNorm(), 1e-12F));
            return std::abs(error.y()) > height_error || std::hypot(error.x(), error.z()) > sideways_error;
        };
        if (std::ranges::none_of(std::span(points).subspan(last + 1, end - last - 1), strays)) continue;
        last = end - 1;
        corners.push_back(points[last]);
    }
    corners.push_back(points.back());
    return corners;
}

}  // namespace

PathFinder::PathFinder(const Navmesh::Parts& parts) : parts_(parts) {
    std::size_t polygons = 0;
    for (const auto& tile : parts.island_of_polygon) polygons += tile.size();
    // A polygon at a tile's edge takes a node for each side that it is entered from.
    buffer_.resize(std::min(most_nodes, 3 * polygons + 64));
    require(dtStatusSucceed(query_.init(&parts.detour, static_cast<int>(buffer_.size()))));
}

bool PathFinder::add_if_in_sight(const Footing& from, const Footing& to, Corridor& corridor) {
    dtRaycastHit hit{.path = buffer_.data(), .maxPath = static_cast<int>(buffer_.size())};
    query_.raycast(from.polygon, from.spot.data(), to.spot.data(), &parts_.filter, 0, &hit);
    if (hit.t < 1 || hit.pathCount == 0 || hit.path[hit.pathCount - 1] != to.polygon) return false;
    for (int i = 0; i < hit.pathCount; ++i) extend(corridor, hit.path[i]);
    return true;
}

PathFinder::Corridor PathFinder::search_any_angle(const Footing& from, const Footing& to) {
    query_.initSlicedFindPath(from.polygon, to.polygon, from.spot.data(), to.spot.data(), &parts_.filter,
                              DT_FINDPATH_ANY_ANGLE);
    query_.updateSlicedFindPath(INT_MAX, nullptr);
    int count = 0;
    query_.finalizeSlicedFindPath(buffer_.data(), &count, static_cast<int>(buffer_.size()));
    Corridor corridor;
    for (int i = 0; i < count; ++i) extend(corridor, buffer_[i]);
    return corridor;
}

/// A search that runs out of nodes goes on from the best that it reached.
PathFinder::Corridor PathFinder::search_by_edges(const Footing& from, const Footing& to) {
    Corridor corridor{from.polygon};
    for (int i = 0; i < most_restarts && corridor.back() != to.polygon; ++i) {
        Vec3 start = from.spot;
        if (i > 0) query_.closestPointOnPoly(corridor.back(), to.spot.data(), start.data(), nullptr);
        int count = 0;
        query_.findPath(corridor.back(), to.polygon, start.data(), to.spot.data(), &parts_.filter, buffer_.data(),
                        &count, static_cast<int>(buffer_.size()));
        for (int j = 0; j < count; ++j) extend(corridor, buffer_[j]);
    }
    return corridor;
}

/// Nothing if the corridor is broken or falls short, both of which Detour calls success.
std::optional<PathFinder::Line> PathFinder::pull_taut(const Footing& from, const Footing& to,
                                                      const Corridor& corridor) const {
    if (corridor.empty() || corridor.front() != from.polygon || corridor.back() != to.polygon) return std::nullopt;
    const int room = 2 * static_cast<int>(corridor.size()) + 2;
    std::vector<Vec3> points(room);
    Corridor polygons(room);
    int count = 0;
    const dtStatus status = query_.findStraightPath(from.spot.data(), to.spot.data(), corridor.data(),
                                                    static_cast<int>(corridor.size()), points[0].data(), nullptr,
                                                    polygons.data(), &count, room, DT_STRAIGHTPATH_ALL_CROSSINGS);
    if (status != DT_SUCCESS) return std::nullopt;
    Line line{{from}};
    for (int i = 0; i < count; ++i) {
        line.length += (points[i] - line.footings.back().spot).norm();
        line.footings.push_back({polygons[i] == 0 ? to.polygon : polygons[i], points[i]});
    }
    line.footings.push_back(to);
    return line;
}

/// The search measures between the middles of edges, so its corridor may bend round a vertex in open floor.
PathFinder::Corridor PathFinder::cut_corners(const Line& line, const Corridor& corridor) {
    std::vector<Footing> stops{line.footings.front()};
    std::vector<Corridor::const_iterator> places{corridor.begin()};
    for (std::size_t i = 1; i < line.footings.size(); ++i) {
        const Footing& footing = line.footings[i - 1];
        const auto place = std::find(places.back(), corridor.end(), footing.polygon);
        if (place == corridor.end()) continue;
        stops.push_back({footing.polygon, (footing.spot + line.footings[i].spot) / 2});
        places.push_back(place);
    }
    stops.push_back(line.footings.back());
    places.push_back(corridor.end() - 1);

    Corridor shorter;
    for (std::size_t i = 0, leap = 0; i + 1 < stops.size(); i += leap) {
        leap = stops.size() - 1 - i;
        while (leap > 1 && !add_if_in_sight(stops[i], stops[i + leap], shorter)) leap = leap * 2 / 3;
        if (leap == 1)
            std::for_each(places[i], places[i + 1] + 1, [&](dtPolyRef polygon) { extend(shorter, polygon); });
    }
    return shorter;
}

/// A polygon may span a flight of stairs, so heights come from its detail.
std::vector<Vec3> PathFinder::follow_floor(const Line& line) const {
    std::vector<Vec3> points;
    for (std::size_t i = 0; i + 1 < line.footings.size(); ++i) {
        const Footing& start = line.footings[i];
        const Vec3 leg = line.footings[i + 1].spot - start.spot;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        parts_.detour.getTileAndPolyByRefUnsafe(start.polygon, &tile, &polygon);
        const bool is_plain = tile->detailMeshes[polygon - tile->polys].vertCount == 0;
        const int steps = is_plain ? 1 : 1 + static_cast<int>(leg.norm() / height_spacing);
        for (int step = 0; step < steps; ++step) {
            const Vec3 spot = start.spot + leg * static_cast<float>(step) / static_cast<float>(steps);
            Vec3& point = points.emplace_back(spot);
            if (is_plain) continue;
            Vec3 on_floor = spot;
            query_.closestPointOnPoly(start.polygon, spot.data(), on_floor.data(), nullptr);
            point.y() = on_floor.y();
        }
    }
    points.push_back(line.footings.back().spot);
    return points;
}

std::optional<PathFinder::Line> PathFinder::tighten(const Footing& from, const Footing& to, Corridor corridor) {
    std::optional<Line> line = pull_taut(from, to, corridor);
    for (int i = 0; i < most_tightenings && line; ++i) {
        corridor = cut_corners(*line, corridor);
        std::optional<Line> tighter = pull_taut(from, to, corridor);
        if (!tighter || tighter->length > line->length - least_gain) break;
        line = std::move(tighter);
    }
    return line;
}

std::vector<Vec3> PathFinder::walk(const Footing& from, const Footing& to) {
    Corridor straight;
    std::optional<Line> best = add_if_in_sight(from, to, straight) ? pull_taut(from, to, straight) : std::nullopt;
    const auto consider = [&](Corridor corridor) {
        std::optional<Line> line = tighten(from, to, std::move(corridor));
        if (line && (!best || line->length < best->length)) best = std::move(line);
    };
    if (!best) {
        // Each search may pass an obstacle on its longer side, but seldom do both.
        consider(search_any_angle(from, to));
        const Corridor back = search_any_angle(to, from);
        consider({back.rbegin(), back.rend()});
    }
    if (!best) consider(search_by_edges(from, to));
    if (!best) throw InputError("the floor is too large and too winding to find a route on; split the site");
    return corners_of(follow_floor(*best));
}

}  // namespace scan::nav
