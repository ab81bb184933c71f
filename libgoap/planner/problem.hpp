#pragma once

#include "language/rules.hpp"

namespace goap {

using Word = std::uint64_t;
inline constexpr unsigned word_bits = 64;

/// The cost of what cannot be done. Sums of real costs stay far below it.
inline constexpr Cost forbidden = Cost{1} << 61;

/// Adds walking to a search. Where the agent stands becomes part of each state, as words that only this class reads.
class Travel {
public:
    virtual ~Travel() = default;

    virtual void start(Word* position) const = 0;

    /// Moves `position` to where the action is done, and returns the cost of getting there, or `forbidden`.
    [[nodiscard]] virtual Cost go(Index action, Word* position) const = 0;
};

/// What to solve. All that it refers to must stay as it is until the solve ends.
struct Problem {
    Facts facts;
    std::span<const Condition> goal;
    std::span<const Cost> costs;  ///< One per action, from 0 to 2^31 - 1, or `forbidden`.
    const Travel* travel = nullptr;
};

}  // namespace goap
