#include "planner/projection.hpp"

namespace goap {
namespace {

using Move = Projection::Workspace::Move;

unsigned bits_of(const Field& field) {
    return static_cast<unsigned>(std::popcount(field.mask));
}

/// Calls `visit` with every index below `size` that has these bits.
template <class Visit>
void for_matches(const Bits& bits, std::size_t size, const Visit& visit) {
    const Word open = (size - 1) & ~bits.mask;
    Word choice = 0;
    do {
        visit(choice | bits.value);
        choice = (choice - open) & open;
    } while (choice != 0);
}

template <class Visit>
void for_transitions(const Move& move, std::size_t size, const Visit& visit) {
    for_matches(move.needs, size, [&](Word from) { visit(from, (from & ~move.sets.mask) | move.sets.value); });
}

}  // namespace

Projection::Workspace::Workspace(const Model& model) : votes(model.variables.size()) {
    moves.reserve(model.actions.size());
}

const Projection::Part* Projection::part_of(Index variable) const {
    const auto parts = std::span(parts_).first(part_count_);
    const auto found = std::ranges::find(parts, variable, &Part::variable);
    return found == parts.end() ? nullptr : &*found;
}

bool Projection::is_changed_by(const Action& action) const {
    return std::ranges::any_of(action.effects,
                               [&](const Effect& effect) { return part_of(effect.variable) != nullptr; });
}

std::optional<Index> Projection::best_addition(unsigned room, const Model& model, const Task& task,
                                               Workspace& workspace) const {
    std::ranges::fill(workspace.votes, 0);
    std::optional<Index> best;
    for (const Step& step : task.steps()) {
        const Action& action = model.domain.actions[step.action];
        if (!is_changed_by(action)) continue;
        for (const Condition& condition : action.requirements) {
            const Index variable = condition.variable;
            if (part_of(variable) != nullptr || !task.mask_of(condition) || bits_of(task.layout()[variable]) > room)
                continue;
            if (++workspace.votes[variable] > (best ? workspace.votes[*best] : 0)) best = variable;
        }
    }
    return best;
}

void Projection::choose(Index variable, unsigned bits, const Model& model, const Task& task, Workspace& workspace) {
    part_count_ = 0;
    bits_ = 0;
    if (bits_of(task.layout()[variable]) > bits) return;
    for (std::optional<Index> next = variable; next; next = best_addition(bits - bits_, model, task, workspace)) {
        const Field& field = task.layout()[*next];
        parts_[part_count_++] = {field.mask, *next, field.word, field.shift, bits_};
        bits_ += bits_of(field);
    }
}

/// Conditions that are not masks count as met.
Bits Projection::project(std::span<const Condition> conditions, const Task& task) const {
    Bits projected;
    for (const Condition& condition : conditions) {
        const Part* const part = part_of(condition.variable);
        const std::optional<Bits> bits = part == nullptr ? std::nullopt : task.mask_of(condition);
        if (!bits) continue;
        projected.mask |= part->mask << part->offset;
        projected.value |= bits->value >> part->shift << part->offset;
    }
    return projected;
}

Move Projection::project(Index step, const Model& model, const Task& task) const {
    const Index index = task.steps()[step].action;
    const Action& action = model.domain.actions[index];
    Move move{step, project(action.requirements, task), {}};
    for (std::size_t at = 0; at < action.effects.size(); ++at) {
        const Part* const part = part_of(action.effects[at].variable);
        if (part == nullptr) continue;
        const Word mask = part->mask << part->offset;
        move.sets.mask |= mask;
        move.sets.value = (move.sets.value & ~mask) | Word{model.actions[index].assignments[at].code} << part->offset;
    }
    return move;
}

void Projection::solve(Cost* table, std::span<const Condition> goal, std::span<Cost> budgets, const Model& model,
                       const Task& task, Workspace& workspace) {
    table_ = table;
    workspace.moves.clear();
    for (Index step = 0; step < task.steps().size(); ++step) {
        const Move move = project(step, model, task);
        if (move.sets.mask != 0) workspace.moves.push_back(move);
    }
    std::fill_n(table, size(), forbidden);
    for_matches(project(goal, task), size(), [&](Word index) { table[index] = 0; });
    for (bool changed = true; changed;) {
        changed = false;
        for (const Move& move : workspace.moves) {
            for_transitions(move, size(), [&, cost = budgets[move.step]](Word from, Word to) {
                if (table[to] + cost >= table[from]) return;
                table[from] = table[to] + cost;
                changed = true;
            });
        }
        // Sweeping both ways settles a chain quickly whichever way it was written.
        std::ranges::reverse(workspace.moves);
    }
    for (const Move& move : workspace.moves) {
        Cost used = 0;
        for_transitions(move, size(), [&](Word from, Word to) { used = std::max(used, table[from] - table[to]); });
        budgets[move.step] -= used;
    }
}

}  // namespace goap
