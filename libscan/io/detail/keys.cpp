#include "libscan/io/detail/keys.hpp"

#include <algorithm>
#include <numeric>

namespace scan::io {
namespace {

Vec3 blend(const Vec3& from, const Vec3& to, float part) {
    return from + part * (to - from);
}

Eigen::Quaternionf blend(const Eigen::Quaternionf& from, const Eigen::Quaternionf& to, float part) {
    return from.normalized().slerp(part, to.normalized()).normalized();
}

template <class Value>
std::vector<Value> sample(const Keys<Value>& keys, const std::vector<float>& times) {
    std::vector<Value> values;
    if (keys.times.empty()) return values;
    for (const float time : times) {
        const std::size_t next = std::ranges::upper_bound(keys.times, time) - keys.times.begin();
        const std::size_t before = next == 0 ? 0 : next - 1;
        const std::size_t after = std::min(next, keys.times.size() - 1);
        const float span = keys.times[after] - keys.times[before];
        values.push_back(
            blend(keys.values[before], keys.values[after], span > 0 ? (time - keys.times[before]) / span : 0));
    }
    return values;
}

}  // namespace

Track make_track(const Source& source, std::size_t node, const Keys<Vec3>& translations,
                 const Keys<Eigen::Quaternionf>& rotations) {
    constexpr float latest_second = 1e6;
    Track track{.node = node};
    for (const std::vector<float>* times : {&translations.times, &rotations.times}) {
        if (!std::ranges::all_of(*times, [](float time) { return std::abs(time) <= latest_second; }) ||
            !std::ranges::is_sorted(*times)) {
            source.fail_damaged("an animation's times are out of order or out of range");
        }
    }
    std::ranges::merge(translations.times, rotations.times, std::back_inserter(track.times));
    track.times.erase(std::ranges::unique(track.times).begin(), track.times.end());
    track.translations = sample(translations, track.times);
    track.rotations = sample(rotations, track.times);
    if (!std::ranges::all_of(track.translations, [](const Vec3& value) { return value.allFinite(); }) ||
        !std::ranges::all_of(track.rotations, [](const Eigen::Quaternionf& value) { return value.norm() > 0.5F; })) {
        source.fail_damaged("an animation has a key that is no position or rotation");
    }
    return track;
}

void add_weight(Influence& influence, std::uint16_t joint, float weight) {
    if (!(weight > 0) || !std::isfinite(weight)) return;
    for (std::size_t k = 0; k < influence.joints.size(); ++k) {
        if (influence.joints[k] == joint && influence.weights[k] > 0) {
            influence.weights[k] += weight;
            return;
        }
    }
    const std::size_t weakest = std::ranges::min_element(influence.weights) - influence.weights.begin();
    if (weight <= influence.weights[weakest]) return;
    influence.joints[weakest] = joint;
    influence.weights[weakest] = weight;
}

void normalise(Influence& influence) {
    const double sum = std::accumulate(influence.weights.begin(), influence.weights.end(), 0.0);
    if (sum > 0 && std::isfinite(sum)) {
        for (float& weight : influence.weights) weight = static_cast<float>(weight / sum);
    } else {
        influence = {.weights = {1, 0, 0, 0}};
    }
}

}  // namespace scan::io
