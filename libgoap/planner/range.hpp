#pragma once

#include "language/rules.hpp"

namespace goap {

/// The values `low`, `low + stride`, ... `high`. Operations give a range that holds at least every true result.
struct Range {
    Wide low = 0;
    Wide high = 0;
    Wide stride = 0;  ///< 0 for a single value.

    [[nodiscard]] static Range of(Wide value) { return {value, value, 0}; }
    [[nodiscard]] static Range none() { return {1, 0, 0}; }

    [[nodiscard]] bool is_empty() const { return low > high; }
    [[nodiscard]] bool is_single() const { return low == high; }
    bool operator==(const Range&) const = default;

    [[nodiscard]] Range within(Wide least, Wide most) const;

    /// Carried on in its stride to the end of the 32-bit values.
    [[nodiscard]] Range without_floor() const;
    [[nodiscard]] Range without_ceiling() const;
};

[[nodiscard]] Range joined(const Range& first, const Range& second);

/// Leaves out results that overflow or divide by zero.
[[nodiscard]] Range operate(const Range& left, Operation operation, const Range& right);

/// The values of `left` for which the comparison can hold.
[[nodiscard]] Range narrowed(const Range& left, Comparison comparison, const Range& right);

/// The same comparison with its sides swapped.
[[nodiscard]] Comparison mirrored(Comparison comparison);

}  // namespace goap
