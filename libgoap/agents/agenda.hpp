#pragma once

#include <queue>

#include "goap/site.hpp"

namespace goap {

/// Events in order of time, and among equal times in order of adding.
template <class Event>
class Agenda {
public:
    void add(Seconds time, const Event& event) { entries_.push({time, ++added_, event}); }

    /// Infinite if there is none.
    [[nodiscard]] Seconds next_time() const {
        return entries_.empty() ? std::numeric_limits<Seconds>::infinity() : entries_.top().time;
    }

    Event take() {
        const Event event = entries_.top().event;
        entries_.pop();
        return event;
    }

private:
    struct Entry {
        Seconds time;
        std::uint64_t order;
        Event event;

        bool operator<(const Entry& other) const {
            return time != other.time ? time > other.time : order > other.order;
        }
    };

    std::priority_queue<Entry> entries_;
    std::uint64_t added_ = 0;
};

}  // namespace goap
