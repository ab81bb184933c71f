#include "planner/heuristic.hpp"

namespace goap {
namespace {

/// For all projections together.
constexpr std::size_t table_entries = std::size_t{1} << 16;

/// Keeps sums of gaps from overflowing, and from looking like `forbidden`.
constexpr Cost dearest_gap = Cost{1} << 40;

}  // namespace

Heuristic::Heuristic(const Model& model, const Task& task)
    : model_(model), task_(task), workspace_(model), tables_(table_entries) {
    budgets_.reserve(model.actions.size());
}

void Heuristic::reserve_goal(std::size_t conditions) {
    gaps_.reserve(2 * conditions);
    projections_.reserve(conditions);
}

void Heuristic::reset(std::span<const Condition> goal) {
    goal_ = goal;
    next_condition_ = 0;
    used_entries_ = 0;
    gaps_.clear();
    projections_.clear();
    budgets_.clear();
    for (const Step& step : task_.steps()) budgets_.push_back(step.cost);
}

bool Heuristic::grow() {
    if (next_condition_ == goal_.size()) return false;
    const Condition& condition = goal_[next_condition_++];
    if (task_.mask_of(condition)) add_projection(condition.variable);
    if (condition.operand.variable || model_.variables[condition.variable].motion != Motion::linear) return true;
    const Wide constant = condition.operand.constant;
    const Comparison comparison = condition.comparison;
    if (comparison == Comparison::greater) add_gap(condition.variable, 1, constant + 1);
    if (comparison == Comparison::less) add_gap(condition.variable, -1, constant - 1);
    if (comparison == Comparison::equal || comparison == Comparison::at_least) add_gap(condition.variable, 1, constant);
    if (comparison == Comparison::equal || comparison == Comparison::at_most) add_gap(condition.variable, -1, constant);
    return true;
}

Cost Heuristic::estimate(const Word* state) const {
    Cost sum = 0;
    for (const Projection& projection : projections_) sum = std::min(forbidden, sum + projection.estimate(state));
    for (const Gap& gap : gaps_) sum = std::min(forbidden, sum + gap.estimate(state));
    return sum;
}

bool Heuristic::pays() const {
    return estimate(task_.layout().start().data()) > task_.cheapest_step();
}

void Heuristic::add_projection(Index variable) {
    const std::size_t share = (table_entries - used_entries_) / (goal_.size() - next_condition_ + 1);
    if (share < 2) return;
    Projection projection;
    const auto bits = static_cast<unsigned>(std::bit_width(share) - 1);
    projection.choose(variable, std::min(bits, Projection::most_bits), model_, task_, workspace_);
    if (projection.size() == 1) return;
    Cost* const table = &tables_[used_entries_];
    projection.solve(table, goal_, budgets_, model_, task_, workspace_);
    if (*std::max_element(table, table + projection.size()) == 0) return;
    used_entries_ += projection.size();
    projections_.push_back(projection);
}

/// Nothing if the step's gain is not a constant that fits in a value.
std::optional<Wide> Heuristic::gain_of(const Step& step, Index variable, Wide direction) const {
    Wide gain = 0;
    for (const Effect& effect : model_.domain.actions[step.action].effects) {
        if (effect.variable != variable) continue;
        if (effect.operation == Operation::assign) return std::nullopt;
        gain += direction * increase(effect);
    }
    return gain > most_value ? std::nullopt : std::optional(gain);
}

void Heuristic::add_gap(Index variable, Wide direction, Wide target) {
    Gap gap{&task_.layout()[variable], direction, target};
    const std::span<const Step> steps = task_.steps();
    Wide largest_gain = 0;
    Cost least_cost = forbidden;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const std::optional<Wide> gain = gain_of(steps[step], variable, direction);
        if (!gain) return;
        if (*gain <= 0) continue;
        largest_gain = std::max(largest_gain, *gain);
        least_cost = std::min(least_cost, budgets_[step]);
        if (gap.gain == 0 || budgets_[step] * gap.gain < gap.cost * *gain) {
            gap.cost = budgets_[step];
            gap.gain = *gain;
        }
    }
    gap.whole_steps = gap.gain == largest_gain && gap.cost == least_cost;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const Wide gain = *gain_of(steps[step], variable, direction);
        if (gain > 0) budgets_[step] -= gap.price(gain);
    }
    gaps_.push_back(gap);
}

Cost Heuristic::Gap::estimate(const Word* state) const {
    const Wide distance = direction * (target - field->read(state));
    if (distance <= 0) return 0;
    return gain == 0 ? forbidden : std::min(dearest_gap, price(distance));
}

}  // namespace goap
