#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace scan {

/// Calls `body(begin, end)` for each run of `chunk` indices below `count`, on all threads. The runs are the same
/// whatever the number of threads, so results that are kept per run and joined in order are too.
void for_each_chunk(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& body);

/// Calls `body(i)` for each index below `count`, on all threads.
template <class Body>
void parallel_for(std::size_t count, const Body& body, std::size_t chunk = 2048) {
    for_each_chunk(count, chunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) body(i);
    });
}

/// All that `body(i, results)` appends for each index below `count`, in the order of the indices.
template <class Result, class Body>
[[nodiscard]] std::vector<Result> parallel_collect(std::size_t count, const Body& body, std::size_t chunk = 2048) {
    std::vector<std::vector<Result>> parts((count + chunk - 1) / chunk);
    for_each_chunk(count, chunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) body(i, parts[begin / chunk]);
    });
    std::size_t total = 0;
    for (const auto& part : parts) total += part.size();
    std::vector<Result> results;
    results.reserve(total);
    for (auto& part : parts) {
        std::ranges::move(part, std::back_inserter(results));
        part = std::vector<Result>();
    }
    return results;
}

}  // namespace scan
