#pragma once

#include "planner/range.hpp"
#include "planner/relevance.hpp"

namespace goap {

/// Finds, forwards from the start, the values that each variable might ever take, looking at each variable alone.
/// It may find too many, never too few: what it rules out is impossible. It never allocates after construction.
class Reach {
public:
    explicit Reach(const Model& model);

    /// With `only`, effects on variables that cannot matter are left out, and their ranges mean nothing.
    void find(Facts start, std::span<const Index> actions, const Relevance* only = nullptr);

    [[nodiscard]] const Range& range(Index variable) const { return ranges_[variable]; }

    /// By action: 1 unless it was among those given and might apply.
    [[nodiscard]] const Flags& unusable() const { return unusable_; }

    [[nodiscard]] bool might_hold(std::span<const Condition> conditions);

private:
    [[nodiscard]] bool is_tracked(Index variable) const { return only_ == nullptr || only_->has_variable(variable); }
    [[nodiscard]] bool has_listed_value(const Condition& condition) const;
    [[nodiscard]] Range local(const Operand& operand) const;
    void load(const Action& action);
    bool narrow(std::span<const Condition> conditions);
    bool run(const Action& action);
    bool try_action(Index index);
    void repeat_at_will(const Action& action, Index variable, bool rising);
    bool extend(Index variable, const Range& values);

    const Model& model_;
    Facts start_;
    const Relevance* only_ = nullptr;
    std::vector<Range> ranges_;
    std::vector<Range> locals_;  ///< The ranges as one action sees and changes them.
    std::vector<Flags> listed_;  ///< For each listed variable, the values that it gets.
    Flags unusable_;
    Flags growths_;  ///< By variable.

    struct Growth {
        Index variable;
        bool rising;
    };
    std::vector<Growth> counting_;  ///< The counters that the action in hand has just pushed further.
};

}  // namespace goap
