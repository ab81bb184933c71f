#pragma once

#include "agents/engine.hpp"

namespace goap {

/// A goal that was pending for over half the shift.
struct Neglect {
    AgentId agent = 0;
    Index role = 0;
    Index need = 0;
    Seconds length = 0;
    bool stalled = false;  ///< As in Need.
    std::string cause;
};

/// Turns what an engine's agents do into the figures and the timeline of a shift.
class Recorder : public Observer {
public:
    Recorder(const Domain& domain, const Site& site, const ShiftOptions& options);

    /// Call before any agent is added.
    void attach(const Engine& engine);

    /// Call for each agent, in order, as it is added.
    void enrol(const Agent& agent, Index group);

    void ordered(const Agent& agent) override;
    void goal_arose(const Agent& agent, Index need) override;
    void goal_met(const Agent& agent, Index need) override;
    void queue_joined(Index tag, std::size_t length) override;
    void queue_abandoned(Index tag, Seconds waited) override;
    void place_taken(Index zone, Seconds waited) override;
    void place_released(Index zone) override;

    /// Closes all that is open. Every role has a tally, and the troubles are left to the caller.
    [[nodiscard]] Shift finish();

    /// After `finish`. For each role and goal, the worst that was stalled and the worst that was not.
    [[nodiscard]] std::vector<Neglect> neglected() const;

private:
    /// What an agent has been doing since its last order.
    struct Stint {
        Seconds start = 0;
        Activity activity = Activity::gone;
        Index from = 0;
        Index to = 0;
    };

    [[nodiscard]] bool is_over() const { return engine_->now() >= options_.length; }
    void close_stint(const Agent& agent);
    void open_span(const Agent& agent);
    void note_neglect(const Agent& agent, Index need);
    [[nodiscard]] std::string cause_of_neglect(const Agent& agent, Index need) const;
    void sum_up_places();

    const Domain& domain_;
    const Site& site_;
    ShiftOptions options_;
    const Engine* engine_ = nullptr;
    Shift shift_;
    std::vector<TagUsage> tags_;  ///< Numbered as by Places.
    std::vector<Seconds> held_;   ///< By zone: place-seconds, counting each place as held until the end.
    std::vector<Stint> stints_;   ///< By agent.
    std::map<std::pair<Index, Index>, std::size_t> trips_;
    std::map<std::tuple<Index, Index, bool>, Neglect> neglected_;
};

}  // namespace goap
