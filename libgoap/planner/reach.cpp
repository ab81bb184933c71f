#include "planner/reach.hpp"

namespace goap {
namespace {

/// A range that grows more often than this is taken to have no end. Doubling gets to the end sooner.
constexpr std::uint8_t most_growths = 40;

}  // namespace

Reach::Reach(const Model& model)
    : model_(model),
      ranges_(model.variables.size()),
      locals_(ranges_.size()),
      unusable_(model.actions.size()),
      growths_(ranges_.size()) {
    for (const VariableModel& variable : model.variables) listed_.emplace_back(variable.values.size());
    counting_.reserve(2 * model.effect_count);
}

void Reach::find(Facts start, std::span<const Index> actions, const Relevance* only) {
    start_ = start;
    only_ = only;
    const auto reset = [&](Index variable) {
        ranges_[variable] = Range::of(start[variable]);
        std::ranges::fill(listed_[variable], 0);
        growths_[variable] = 0;
    };
    if (only == nullptr) {
        for (Index variable = 0; variable < ranges_.size(); ++variable) reset(variable);
    } else {
        for (const Index variable : only->variables()) reset(variable);
    }
    std::ranges::fill(unusable_, 1);
    for (bool changed = true; changed;) {
        changed = false;
        for (const Index action : actions) changed = try_action(action) || changed;
    }
}

bool Reach::has_listed_value(const Condition& condition) const {
    if (holds(condition, start_)) return true;
    const std::vector<Value>& values = model_.variables[condition.variable].values;
    const Flags& reached = listed_[condition.variable];
    for (std::size_t code = 0; code < values.size(); ++code) {
        if (reached[code] != 0 && compares(values[code], condition.comparison, condition.operand.constant)) return true;
    }
    return false;
}

Range Reach::local(const Operand& operand) const {
    return operand.variable ? locals_[*operand.variable] : Range::of(operand.constant);
}

void Reach::load(const Action& action) {
    const auto copy = [&](Index variable) { locals_[variable] = ranges_[variable]; };
    for (const Condition& condition : action.requirements) for_variables(condition, copy);
    for (const Effect& effect : action.effects) for_variables(effect, copy);
}

bool Reach::narrow(std::span<const Condition> conditions) {
    for (const Condition& condition : conditions) {
        const std::optional<Index> other = condition.operand.variable;
        if (!other && model_.is_listed(condition.variable) && !has_listed_value(condition)) return false;
        if (other == condition.variable && !compares(0, condition.comparison, 0)) return false;
        Range& left = locals_[condition.variable];
        left = narrowed(left, condition.comparison, local(condition.operand));
        if (left.is_empty()) return false;
        if (!other) continue;
        locals_[*other] = narrowed(locals_[*other], mirrored(condition.comparison), left);
        if (locals_[*other].is_empty()) return false;
    }
    return true;
}

bool Reach::might_hold(std::span<const Condition> conditions) {
    for (const Condition& condition : conditions) {
        for_variables(condition, [&](Index variable) { locals_[variable] = ranges_[variable]; });
    }
    // A comparison of two variables can use the bounds that later conditions give, so it takes a second pass.
    const bool relates =
        std::ranges::any_of(conditions, [](const Condition& each) { return each.operand.variable.has_value(); });
    return narrow(conditions) && (!relates || narrow(conditions));
}

/// Leaves the action's results in `locals_`; false if it cannot apply.
bool Reach::run(const Action& action) {
    if (!narrow(action.requirements)) return false;
    for (const Effect& effect : action.effects) {
        if (!is_tracked(effect.variable)) continue;
        Range& target = locals_[effect.variable];
        target = operate(target, effect.operation, local(effect.operand));
        if (target.is_empty()) return false;
    }
    return true;
}

bool Reach::extend(Index variable, const Range& values) {
    Range& range = ranges_[variable];
    Range wider = joined(range, values);
    if (wider == range) return false;
    if (growths_[variable] < most_growths) {
        ++growths_[variable];
    } else if (!model_.is_listed(variable)) {
        if (wider.low < range.low) wider = wider.without_floor();
        if (wider.high > range.high) wider = wider.without_ceiling();
    }
    range = wider;
    return true;
}

/// Takes a counter at once as far as the action's own requirements let it go.
void Reach::repeat_at_will(const Action& action, Index variable, bool rising) {
    load(action);
    locals_[variable] = rising ? ranges_[variable].without_ceiling() : ranges_[variable].without_floor();
    if (run(action)) extend(variable, locals_[variable]);
}

/// Whether anything new came of it.
bool Reach::try_action(Index index) {
    const ActionModel& model = model_.actions[index];
    if (unusable_[index] == 0 && !model.computes) return false;
    const Action& action = model_.domain.actions[index];
    load(action);
    if (!run(action)) return false;
    bool changed = unusable_[index] != 0;
    unusable_[index] = 0;
    counting_.clear();
    for (std::size_t at = 0; at < action.effects.size(); ++at) {
        const Effect& effect = action.effects[at];
        const Index variable = effect.variable;
        if (!is_tracked(variable)) continue;
        if (model_.is_listed(variable)) listed_[variable][model.assignments[at].code] = 1;
        if (effect.operation == Operation::add || effect.operation == Operation::subtract) {
            if (locals_[variable].high > ranges_[variable].high) counting_.push_back({variable, true});
            if (locals_[variable].low < ranges_[variable].low) counting_.push_back({variable, false});
        }
        changed = extend(variable, locals_[variable]) || changed;
    }
    for (const Growth& growth : counting_) repeat_at_will(action, growth.variable, growth.rising);
    return changed;
}

}  // namespace goap
