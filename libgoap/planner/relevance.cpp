#include "planner/relevance.hpp"

namespace goap {

Relevance::Relevance(const Model& model)
    : model_(model), kept_(model.actions.size()), needs_(model.variables.size()), seen_(model.conditions.size()) {
    actions_.reserve(kept_.size());
    variables_.reserve(needs_.size());
    read_variables_.reserve(needs_.size());
    conditions_.reserve(seen_.size());
}

inline bool Relevance::mark(Index variable, Need need) {
    const std::uint8_t before = needs_[variable];
    if (before == 0) {
        variables_.push_back(variable);
        has_counters_ = has_counters_ || !model_.is_listed(variable);
    }
    needs_[variable] = before | need;
    return (before & need) == 0;
}

inline void Relevance::keep(Index action) {
    if (kept_[action] != 0 || costs_[action] == forbidden) return;
    if (!options_.unusable.empty() && options_.unusable[action] != 0) return;
    kept_[action] = 1;
    actions_.push_back(action);
}

void Relevance::need_read(Index variable) {
    if (mark(variable, read)) read_variables_.push_back(variable);
}

void Relevance::need_moved(Index variable, Need direction) {
    if (!mark(variable, direction)) return;
    for (const Writer& writer : model_.variables[variable].writers) {
        const Wide step = increase(writer.effect);
        const bool helps = direction == raised ? step > 0 : step < 0;
        if (helps || writer.effect.operation == Operation::assign) keep(writer.action);
    }
}

void Relevance::need(const Condition& condition) {
    if (!options_.ignored.empty()) {
        bool ignored = false;
        for_variables(condition, [&](Index variable) { ignored = ignored || options_.ignored[variable] != 0; });
        if (ignored) return;
    }
    const VariableModel& variable = model_.variables[condition.variable];
    const Comparison comparison = condition.comparison;
    if (condition.operand.variable || variable.motion == Motion::free) {
        for_variables(condition, [&](Index each) { need_read(each); });
    } else if (variable.motion == Motion::linear) {
        if (comparison != Comparison::less && comparison != Comparison::at_most) need_moved(condition.variable, raised);
        if (comparison != Comparison::greater && comparison != Comparison::at_least)
            need_moved(condition.variable, lowered);
    } else {
        mark(condition.variable, tested);
        for (const Writer& writer : variable.writers) {
            if (compares(writer.effect.operand.constant, comparison, condition.operand.constant)) keep(writer.action);
        }
    }
}

void Relevance::follow_action(Index action) {
    for (const Index condition : model_.actions[action].conditions) {
        if (seen_[condition] != 0) continue;
        seen_[condition] = 1;
        conditions_.push_back(condition);
        const std::optional<std::vector<Index>>& setters = model_.setters[condition];
        if (setters) {
            mark(model_.conditions[condition].variable, tested);
            for (const Index setter : *setters) keep(setter);
        } else {
            need(model_.conditions[condition]);
        }
    }
    if (!options_.exact) return;
    for (const Effect& effect : model_.domain.actions[action].effects) {
        if (effect.operation != Operation::assign) need_read(effect.variable);
    }
}

void Relevance::follow_variable(Index variable) {
    for (const Writer& writer : model_.variables[variable].writers) {
        keep(writer.action);
        if (has_action(writer.action) && writer.effect.operand.variable) need_read(*writer.effect.operand.variable);
    }
}

void Relevance::take_all(const Problem& problem) {
    find({problem.facts, {}, problem.costs}, {});
    for (Index variable = 0; variable < needs_.size(); ++variable) mark(variable, read);
    for (Index action = 0; action < kept_.size(); ++action) keep(action);
    for (const Index action : actions_) follow_action(action);
}

void Relevance::find(const Problem& problem, const Options& options) {
    for (const Index action : actions_) kept_[action] = 0;
    for (const Index variable : variables_) needs_[variable] = 0;
    for (const Index condition : conditions_) seen_[condition] = 0;
    actions_.clear();
    variables_.clear();
    conditions_.clear();
    read_variables_.clear();
    has_counters_ = false;
    costs_ = problem.costs;
    options_ = options;

    for (const Condition& condition : problem.goal) need(condition);
    // Both lists grow while they are worked through.
    for (std::size_t action = 0, variable = 0; action < actions_.size() || variable < read_variables_.size();) {
        while (action < actions_.size()) follow_action(actions_[action++]);
        while (variable < read_variables_.size()) follow_variable(read_variables_[variable++]);
    }
    for (Index action = 0, count = 0; count < actions_.size(); ++action) {
        actions_[count] = action;
        count += kept_[action];
    }
}

}  // namespace goap
