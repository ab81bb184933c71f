#include "planner/range.hpp"

#include <array>
#include <cstdlib>
#include <numeric>

namespace goap {
namespace {

Range spanning(const std::array<Wide, 4>& corners, Wide stride) {
    const auto [low, high] = std::ranges::minmax(corners);
    return {low, high, low == high ? 0 : stride};
}

Range product(const Range& left, const Range& right) {
    Wide stride = 1;
    if (right.is_single()) stride = left.stride * std::abs(right.low);
    if (left.is_single()) stride = right.stride * std::abs(left.low);
    return spanning({left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high},
                    stride);
}

/// `right` has one sign.
Range quotient(const Range& left, const Range& right) {
    if (right.is_empty()) return right;
    return spanning({left.low / right.low, left.low / right.high, left.high / right.low, left.high / right.high}, 1);
}

Range unbounded_result(const Range& left, Operation operation, const Range& right) {
    switch (operation) {
        case Operation::assign:
            return right;
        case Operation::add:
            return {left.low + right.low, left.high + right.high, std::gcd(left.stride, right.stride)};
        case Operation::subtract:
            return {left.low - right.high, left.high - right.low, std::gcd(left.stride, right.stride)};
        case Operation::multiply:
            return product(left, right);
        case Operation::divide:
            break;
    }
    return joined(quotient(left, right.within(least_value, -1)), quotient(left, right.within(1, most_value)));
}

}  // namespace

Range Range::within(Wide least, Wide most) const {
    if (is_empty() || least > high || most < low) return none();
    const Wide first = least <= low ? low : low + ((least - low - 1) / stride + 1) * stride;
    const Wide last = most >= high ? high : low + (most - low) / stride * stride;
    return first > last ? none() : Range{first, last, first == last ? 0 : stride};
}

Range Range::without_floor() const {
    return stride == 0 ? *this : Range{low - (low - least_value) / stride * stride, high, stride};
}

Range Range::without_ceiling() const {
    return stride == 0 ? *this : Range{low, high + (most_value - high) / stride * stride, stride};
}

Range joined(const Range& first, const Range& second) {
    if (first.is_empty() || second.is_empty()) return first.is_empty() ? second : first;
    const Wide stride = first.stride == 1 ? 1 : std::gcd(std::gcd(first.stride, second.stride), first.low - second.low);
    return {std::min(first.low, second.low), std::max(first.high, second.high), stride};
}

Range operate(const Range& left, Operation operation, const Range& right) {
    return unbounded_result(left, operation, right).within(least_value, most_value);
}

Range narrowed(const Range& left, Comparison comparison, const Range& right) {
    if (left.is_empty() || right.is_empty()) return Range::none();
    switch (comparison) {
        case Comparison::less:
            return left.within(least_value, right.high - 1);
        case Comparison::at_most:
            return left.within(least_value, right.high);
        case Comparison::greater:
            return left.within(right.low + 1, most_value);
        case Comparison::at_least:
            return left.within(right.low, most_value);
        case Comparison::unequal:
            if (right.is_single() && left.low == right.low) return left.within(left.low + 1, most_value);
            if (right.is_single() && left.high == right.low) return left.within(least_value, left.high - 1);
            return left;
        case Comparison::equal:
            break;
    }
    const Wide common = std::gcd(left.stride, right.stride);
    if (common != 0 && (left.low - right.low) % common != 0) return Range::none();
    return left.within(right.low, right.high);
}

Comparison mirrored(Comparison comparison) {
    switch (comparison) {
        case Comparison::less:
            return Comparison::greater;
        case Comparison::at_most:
            return Comparison::at_least;
        case Comparison::greater:
            return Comparison::less;
        case Comparison::at_least:
            return Comparison::at_most;
        default:
            return comparison;
    }
}

}  // namespace goap
