#pragma once

#include "goap/domain.hpp"

namespace goap {

/// SplitMix64. The standard library's distributions differ from one maker to the next; these draws do not.
class Random {
public:
    /// Each stream of a seed is independent, so what one agent draws never shifts another's luck.
    Random(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed) + stream)) {}

    /// From 0 to just below 1.
    double fraction() {
        state_ += 0x9E3779B97F4A7C15;
        return static_cast<double>(mixed(state_) >> 11) * 0x1p-53;
    }

    bool happens(double probability) { return probability >= 1 || fraction() < probability; }

    Seconds time(const TimeRange& range) {
        return range.least == range.most ? range.least : range.least + (range.most - range.least) * fraction();
    }

private:
    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

}  // namespace goap
