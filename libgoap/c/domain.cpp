#include "c/boundary.hpp"
#include "goap/saved.hpp"

using namespace goap;

goap_status goap_domain_parse(const goap_source* sources, size_t count, goap_domain** domain) {
    return guarded([&] {
        *required(domain) = nullptr;
        std::vector<Source> copies;
        for (const goap_source& source : items(sources, count)) {
            const std::span<const char> text = items(source.text, source.length);
            copies.push_back({source.name == nullptr ? "" : source.name, {text.begin(), text.end()}});
        }
        *domain = new goap_domain{std::make_shared<const Domain>(parse_domain(copies))};
    });
}

void goap_domain_free(goap_domain* domain) {
    delete domain;
}

const char* goap_action_name(const goap_domain* domain, uint32_t action) {
    if (domain == nullptr || action >= domain->domain->actions.size()) return nullptr;
    return domain->domain->actions[action].name.c_str();
}

const char* goap_goal_name(const goap_domain* domain, uint32_t goal) {
    if (domain == nullptr || goal >= domain->domain->goals.size()) return nullptr;
    return domain->domain->goals[goal].name.c_str();
}

goap_status goap_plan_save(const goap_domain* domain, const uint32_t* steps, size_t length, const char** text) {
    return guarded([&] { *required(text) = hand_out(save_plan(*required(domain)->domain, items(steps, length))); });
}

goap_status goap_plan_load(const goap_domain* domain, const char* text, uint32_t* steps, size_t capacity,
                           size_t* length, const char** missing) {
    return guarded([&] {
        const LoadedPlan plan = load_plan(*required(domain)->domain, required(text));
        const goap_status status = copy_steps(plan.steps, steps, capacity, length);
        if (status != GOAP_OK) return status;
        std::string names;
        for (const MissingStep& step : plan.missing) names += step.action + '\n';
        if (missing != nullptr) *missing = hand_out(names);
        return names.empty() ? GOAP_OK : GOAP_PARTLY_LOADED;
    });
}
