#include <cstdlib>

#include "goap/saved.hpp"
#include "goap/shift.hpp"

namespace {

constexpr std::size_t pool = 64;
constexpr std::size_t most_goals = 4;

void plan_goals(const goap::Domain& domain) {
    for (std::size_t goal = 0; goal < std::min(most_goals, domain.goals.size()); ++goal) {
        goap::Planner planner(domain, {.max_nodes = pool});
        planner.want(domain.goals[goal].name);
        const bool found = planner.solve() == goap::Status::found;
        if (planner.why().empty() != found) std::abort();
        if (goap::load_plan(domain, goap::save_plan(domain, planner.steps())).steps.size() != planner.steps().size())
            std::abort();
        if (!goap::load_facts(domain, goap::save_facts(domain, planner.facts())).dropped.empty()) std::abort();
    }
}

void work_a_shift(const goap::Domain& domain) {
    goap::Site site{{{"start", "Start"}}, {}, {}};
    for (const goap::Tag& tag : domain.tags) site.zones.push_back({tag.name, tag.name});
    site.seconds.assign(site.zones.size() * site.zones.size(), 2);
    std::vector<goap::Group> groups(domain.roles.size());
    for (goap::Index role = 0; role < groups.size(); ++role) groups[role] = {role, 0, 2};
    std::ignore = goap::check_goals(domain, site, groups, pool);
    std::ignore =
        goap::run_shift(domain, site, groups, {.length = 30, .runtime = {.max_nodes = pool}, .timeline = true});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        const goap::Domain domain = goap::parse_domain(std::string_view(reinterpret_cast<const char*>(data), size));
        plan_goals(domain);
        work_a_shift(domain);
    } catch (const goap::Error&) {
        return 0;
    }
    return 0;
}
