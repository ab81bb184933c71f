#include <benchmark/benchmark.h>

#include "goap/shift.hpp"
#include "pipelines/support/embedded.hpp"
#include "tests/libgoap/agents/sites.hpp"

namespace goap::test {
namespace {

void run_shifts(benchmark::State& state, bool only_supervisors) {
    const Domain domain = parse_domain(*scan2scene::embedded_file("roles/factory.goap"));
    const auto agents = static_cast<Index>(state.range(0));
    const Index crews = only_supervisors ? agents / 2 : (agents + 12) / 13;
    const Site site = factory_site(crews);
    std::vector<Group> groups = factory_crews(domain, crews);
    if (only_supervisors) groups.resize(1);
    std::size_t goals = 0;
    while (state.KeepRunning()) {
        goals = 0;
        for (const RoleTally& role : run_shift(domain, site, groups).roles) {
            for (const GoalTally& goal : role.goals) goals += goal.met;
        }
    }
    state.counters["goals_met"] = static_cast<double>(goals);
}

/// Eight hours of so many staff. The whole factory also sees nearly twice as many customers.
BENCHMARK_CAPTURE(run_shifts, factory, false)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_shifts, supervisors, true)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goap::test
