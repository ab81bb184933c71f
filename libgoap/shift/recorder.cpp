#include "shift/recorder.hpp"

#include <cmath>

namespace goap {
namespace {

void add_wait(Usage& usage, Seconds waited) {
    usage.total_wait += waited;
    usage.max_wait = std::max(usage.max_wait, waited);
}

}  // namespace

Recorder::Recorder(const Domain& domain, const Site& site, const ShiftOptions& options)
    : domain_(domain), site_(site), options_(options), held_(site.zones.size()) {
    shift_.zones.resize(site.zones.size());
    for (Index role = 0; role < domain.roles.size(); ++role) {
        shift_.roles.emplace_back().role = role;
        for (const Index goal : domain.roles[role].goals) shift_.roles.back().goals.emplace_back().goal = goal;
    }
}

void Recorder::attach(const Engine& engine) {
    engine_ = &engine;
    tags_.resize(engine.places().tag_count());
}

void Recorder::enrol(const Agent& agent, Index group) {
    ++shift_.roles[agent.role].agents;
    stints_.emplace_back();
    if (options_.timeline) shift_.timeline.push_back({name_of(agent, domain_), agent.role, group, {}});
}

void Recorder::close_stint(const Agent& agent) {
    const Stint& stint = stints_[agent.id];
    const Seconds length = engine_->now() - stint.start;
    RoleTally& tally = shift_.roles[agent.role];
    if (stint.activity == Activity::wait) tally.waiting += length;
    if (stint.activity == Activity::act) tally.acting += length;
    if (stint.activity == Activity::walk) {
        tally.walking += length;
        const Seconds whole = engine_->places().seconds(stint.from, stint.to);
        const double metres = site_.metres.empty() ? 0 : site_.metres[stint.from * site_.zones.size() + stint.to];
        if (std::isfinite(metres))
            tally.metres += agent.zone == stint.to || whole == 0 ? metres : metres * length / whole;
    }
    if (!options_.timeline || stint.activity == Activity::gone) return;
    std::vector<Span>& spans = shift_.timeline[agent.id].spans;
    spans.back().end = engine_->now();
    // Steps that take no time would only clutter a timeline; a walk must stay, or the agent would jump.
    if (length == 0 && (stint.activity != Activity::walk || is_over())) spans.pop_back();
}

void Recorder::open_span(const Agent& agent) {
    const Order& order = agent.order;
    Span span{engine_->now(), engine_->now(), order.activity, agent.zone, order.zone,
              order.action,   order.goal,     order.leader,   {},         {}};
    // A long plan would fill the timeline with copies of itself.
    constexpr std::size_t longest_plan = 64;
    const std::span<const Index> rest = agent.rest_of_plan();
    span.plan.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(std::min(rest.size(), longest_plan)));
    engine_->rank_needs(agent, span.pending);
    for (Index& need : span.pending) need = agent.needs[need].goal;
    shift_.timeline[agent.id].spans.push_back(std::move(span));
}

void Recorder::ordered(const Agent& agent) {
    const Order& order = agent.order;
    close_stint(agent);
    stints_[agent.id] = {engine_->now(), order.activity, agent.zone, order.zone};
    if (order.activity == Activity::walk && !is_over()) ++trips_[{agent.zone, order.zone}];
    if (order.activity == Activity::gone) {
        ++shift_.roles[agent.role].left;
    } else if (options_.timeline) {
        open_span(agent);
    }
}

void Recorder::goal_arose(const Agent& agent, Index need) {
    ++shift_.roles[agent.role].goals[need].arose;
}

void Recorder::goal_met(const Agent& agent, Index need) {
    ++shift_.roles[agent.role].goals[need].met;
    note_neglect(agent, need);
}

void Recorder::queue_joined(Index tag, std::size_t length) {
    tags_[tag].longest_queue = std::max(tags_[tag].longest_queue, length);
}

void Recorder::queue_abandoned(Index tag, Seconds waited) {
    if (waited == 0) return;
    ++tags_[tag].usage.unserved;
    add_wait(tags_[tag].usage, waited);
}

void Recorder::place_taken(Index zone, Seconds waited) {
    const Index tag = engine_->places().tag_of(zone);
    if (is_over()) return queue_abandoned(tag, waited);
    held_[zone] += options_.length - engine_->now();
    for (Usage* usage : {&shift_.zones[zone], &tags_[tag].usage}) {
        ++usage->visits;
        add_wait(*usage, waited);
    }
}

void Recorder::place_released(Index zone) {
    held_[zone] -= options_.length - engine_->now();
}

std::string Recorder::cause_of_neglect(const Agent& agent, Index need) const {
    if (agent.needs[need].blocked) return "it has no plan from the facts as they stand";
    if (agent.current && *agent.current != need) {
        return "goal " + domain_.goals[agent.needs[*agent.current].goal].name + " comes first";
    }
    if (agent.phase == Phase::queued)
        return "it is still in the queue for " + domain_.tags[*domain_.actions[agent.action()].at].name;
    return "stronger goals, queues or its own actions took that long";
}

void Recorder::note_neglect(const Agent& agent, Index index) {
    const Need& need = agent.needs[index];
    const Seconds length = engine_->now() - need.since;
    if (length <= options_.length / 2) return;
    Neglect& worst = neglected_[{agent.role, index, need.stalled}];
    if (length > worst.length)
        worst = {agent.id, agent.role, index, length, need.stalled, cause_of_neglect(agent, index)};
}

void Recorder::sum_up_places() {
    const Places& places = engine_->places();
    const auto share = [&](Seconds held, std::size_t count) {
        return count == 0 || options_.length == 0
                   ? 0
                   : std::clamp(held / (static_cast<double>(count) * options_.length), 0.0, 1.0);
    };
    std::vector<Seconds> held(tags_.size());
    std::vector<Index> order;
    for (Index zone = 0; zone < site_.zones.size(); ++zone) {
        const Index tag = places.tag_of(zone);
        if (std::ranges::find(order, tag) == order.end()) order.push_back(tag);
        tags_[tag].places += site_.zones[zone].capacity;
        held[tag] += held_[zone];
        shift_.zones[zone].utilisation = share(held_[zone], site_.zones[zone].capacity);
    }
    for (const Index tag : order) {
        tags_[tag].tag = places.tag_name(tag);
        tags_[tag].usage.utilisation = share(held[tag], tags_[tag].places);
        shift_.tags.push_back(tags_[tag]);
    }
}

Shift Recorder::finish() {
    for (const Agent& agent : engine_->agents()) {
        close_stint(agent);
        if (agent.phase == Phase::queued)
            queue_abandoned(*domain_.actions[agent.action()].at, engine_->now() - agent.queued_at);
        for (Index need = 0; need < agent.needs.size(); ++need) {
            if (agent.needs[need].pending) note_neglect(agent, need);
        }
    }
    sum_up_places();
    for (const auto& [ends, count] : trips_) shift_.trips.push_back({ends.first, ends.second, count});
    return std::move(shift_);
}

std::vector<Neglect> Recorder::neglected() const {
    std::vector<Neglect> list;
    list.reserve(neglected_.size());
    for (const auto& [key, neglect] : neglected_) list.push_back(neglect);
    return list;
}

}  // namespace goap
