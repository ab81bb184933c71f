#include "goap/planner.hpp"

#include <algorithm>

#include "c/boundary.hpp"
#include "goap/saved.hpp"

using namespace goap;

// NOLINTNEXTLINE(readability-identifier-naming)
struct goap_planner {
    std::shared_ptr<const Domain> domain;
    Planner planner;
};

namespace {

goap_status c_status(Status status) {
    switch (status) {
        case Status::found:
            return GOAP_OK;
        case Status::impossible:
            return GOAP_IMPOSSIBLE;
        case Status::limit:
            return GOAP_LIMIT;
        case Status::searching:
            break;
    }
    return GOAP_SEARCHING;
}

}  // namespace

goap_status goap_planner_create(const goap_domain* domain, const char* role, size_t max_nodes, goap_planner** planner) {
    return guarded([&] {
        *required(planner) = nullptr;
        Planner made(*required(domain)->domain, {max_nodes, role == nullptr ? "" : role});
        *planner = new goap_planner{domain->domain, std::move(made)};
    });
}

void goap_planner_free(goap_planner* planner) {
    delete planner;
}

goap_status goap_planner_set(goap_planner* planner, const char* effects) {
    return guarded([&] { required(planner)->planner.set(required(effects)); });
}

goap_status goap_planner_set_value(goap_planner* planner, const char* variable, int32_t value) {
    return guarded([&] { required(planner)->planner.set(required(variable), value); });
}

goap_status goap_planner_get_value(const goap_planner* planner, const char* variable, int32_t* value) {
    return guarded([&] { *required(value) = required(planner)->planner.get(required(variable)); });
}

goap_status goap_planner_get_text(const goap_planner* planner, const char* variable, const char** text) {
    return guarded([&] {
        const Value value = required(planner)->planner.get(required(variable));
        *required(text) = hand_out(value_text(*planner->domain, variable, value));
    });
}

goap_status goap_planner_want(goap_planner* planner, const char* conditions_or_goal) {
    return guarded([&] { required(planner)->planner.want(required(conditions_or_goal)); });
}

goap_status goap_planner_clear_goal(goap_planner* planner) {
    return guarded([&] { required(planner)->planner.clear_goal(); });
}

goap_status goap_planner_set_cost(goap_planner* planner, const char* action, int64_t cost) {
    return guarded([&] { required(planner)->planner.set_cost(required(action), cost); });
}

goap_status goap_planner_forbid(goap_planner* planner, const char* action) {
    return guarded([&] { required(planner)->planner.set_cost(required(action), std::nullopt); });
}

goap_status goap_planner_reset_costs(goap_planner* planner) {
    return guarded([&] { required(planner)->planner.reset_costs(); });
}

goap_status goap_planner_solve(goap_planner* planner) {
    return guarded([&] { return c_status(required(planner)->planner.solve()); });
}

goap_status goap_planner_begin(goap_planner* planner) {
    return guarded([&] { required(planner)->planner.begin(); });
}

goap_status goap_planner_resume(goap_planner* planner, size_t expansions) {
    return guarded([&] { return c_status(required(planner)->planner.resume(expansions)); });
}

goap_status goap_planner_steps(const goap_planner* planner, uint32_t* steps, size_t capacity, size_t* length) {
    return guarded([&] { return copy_steps(required(planner)->planner.steps(), steps, capacity, length); });
}

goap_status goap_planner_cost(const goap_planner* planner, int64_t* cost) {
    return guarded([&] { *required(cost) = required(planner)->planner.cost(); });
}

goap_status goap_planner_why(const goap_planner* planner, const char** text) {
    return guarded([&] { *required(text) = hand_out(required(planner)->planner.why()); });
}

goap_status goap_planner_save_facts(const goap_planner* planner, const char** text) {
    return guarded([&] {
        const std::span<const Value> facts = required(planner)->planner.facts();
        *required(text) = hand_out(save_facts(*planner->domain, facts));
    });
}

goap_status goap_planner_load_facts(goap_planner* planner, const char* text, const char** dropped) {
    return guarded([&] {
        const LoadedFacts loaded = load_facts(*required(planner)->domain, required(text));
        std::ranges::copy(loaded.facts, planner->planner.facts().begin());
        if (dropped != nullptr) *dropped = hand_out(as_lines(loaded.dropped));
        return loaded.dropped.empty() ? GOAP_OK : GOAP_PARTLY_LOADED;
    });
}
