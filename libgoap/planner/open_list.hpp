#pragma once

#include <array>
#include <bit>

#include "planner/buffer.hpp"
#include "planner/problem.hpp"

namespace goap {

using Node = std::uint32_t;
inline constexpr Node no_node = ~Node{0};

/// A radix heap of nodes, for keys that are never below the last one taken. The 64 keys around that one have a bucket
/// each; further keys share buckets by the highest bit in which they differ from it.
class OpenList {
public:
    explicit OpenList(std::size_t most_nodes) : keys_(most_nodes), next_(most_nodes) {}

    void clear() { base_ = near_.filled = far_.filled = 0; }
    [[nodiscard]] bool empty() const { return (near_.filled | far_.filled) == 0; }
    [[nodiscard]] Cost key(Node node) const { return keys_[node]; }

    /// Among equal keys the node comes last, unless `first`.
    void push(Node node, Cost key, bool first) {
        keys_[node] = key;
        const Word difference = static_cast<Word>(key) ^ base_;
        if (difference < word_bits) {
            link(near_, static_cast<unsigned>(difference), node, first);
        } else {
            link(far_, static_cast<unsigned>(std::bit_width(difference)), node, first);
        }
    }

    Node pop() {
        if (near_.filled == 0) spread_nearest_far_bucket();
        Bucket& bucket = near_.buckets[std::countr_zero(near_.filled)];
        const Node node = bucket.first;
        bucket.first = next_[node];
        if (bucket.first == no_node) near_.filled &= near_.filled - 1;
        return node;
    }

private:
    struct Bucket {
        Node first;
        Node last;
    };
    struct Tier {
        Word filled = 0;  ///< One bit per bucket. The others hold nothing valid.
        std::array<Bucket, word_bits> buckets{};
    };

    void link(Tier& tier, unsigned index, Node node, bool first) {
        Bucket& bucket = tier.buckets[index];
        next_[node] = no_node;
        if ((tier.filled >> index & 1) == 0) {
            tier.filled |= Word{1} << index;
            bucket = {node, node};
        } else if (first) {
            next_[node] = bucket.first;
            bucket.first = node;
        } else {
            next_[bucket.last] = node;
            bucket.last = node;
        }
    }

    void spread_nearest_far_bucket() {
        const Node first = far_.buckets[std::countr_zero(far_.filled)].first;
        far_.filled &= far_.filled - 1;
        Cost least = keys_[first];
        for (Node node = first; node != no_node; node = next_[node]) least = std::min(least, keys_[node]);
        base_ = static_cast<Word>(least) / word_bits * word_bits;
        for (Node node = first; node != no_node;) {
            const Node after = next_[node];
            push(node, keys_[node], false);
            node = after;
        }
    }

    Buffer<Cost> keys_;
    Buffer<Node> next_;
    Word base_ = 0;  ///< The key of the first near bucket.
    Tier near_, far_;
};

}  // namespace goap
