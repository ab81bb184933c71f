#pragma once

#include "agents/agent.hpp"

namespace goap {

/// Agents on standby for joint actions, first come first served.
class Rendezvous {
public:
    Rendezvous(const Domain& domain, const Places& places, const Agents& agents);

    /// For the agent's present step.
    void join(Agent& agent);
    void leave(const Agent& agent);

    /// The leading actions that an action takes part in, itself included if it leads.
    [[nodiscard]] const std::vector<Index>& leads_of(Index action) const { return leads_[action]; }

    /// A leader and then one agent per partner, who can all reach each other; or nobody.
    [[nodiscard]] std::vector<AgentId> find_party(Index lead) const;

    /// The actions for which the joint actions that `action` takes part in lack agents.
    [[nodiscard]] std::vector<Index> lacking(Index action) const;

private:
    [[nodiscard]] bool is_short_of(Index lead, Index action) const;

    const Domain& domain_;
    const Places& places_;
    const Agents& agents_;
    std::vector<Line> ready_;                ///< By action.
    std::vector<std::vector<Index>> leads_;  ///< By action.
};

/// How many agents of a joint action do `action`.
[[nodiscard]] std::size_t parts_for(const Domain& domain, Index lead, Index action);

}  // namespace goap
