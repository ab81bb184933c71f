#pragma once

#include <functional>

#include "planner/problem.hpp"

namespace goap {

/// Why an action is `forbidden`, to follow its name: "is not among the actions of Worker".
using Excuse = std::function<std::string(Index action)>;

/// For a problem with no plan: the chain down to a condition that nothing can meet, or the conditions that cannot
/// hold together. It begins with `wanter`: "Rich wants Money >= 100; ...". Travel is left out of account.
[[nodiscard]] std::string explain_impossible(const Domain& domain, const Problem& problem, std::string_view wanter,
                                             const Excuse& excuse, std::size_t most_nodes);

[[nodiscard]] std::string explain_limit(std::size_t most_nodes);

}  // namespace goap
