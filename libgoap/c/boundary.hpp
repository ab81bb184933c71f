#pragma once

#include <memory>

#include "goap/domain.hpp"
#include "goap/goap.h"

// NOLINTNEXTLINE(readability-identifier-naming)
struct goap_domain {
    std::shared_ptr<const goap::Domain> domain;
};

/// What every function of the C interface does with its arguments, results and exceptions.
namespace goap {

/// Call while handling an exception. Notes its message for `goap_last_error`.
goap_status current_failure() noexcept;

/// Runs `work`, which returns a status or nothing.
template <class Work>
goap_status guarded(const Work& work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return GOAP_OK;
        } else {
            return work();
        }
    } catch (...) {
        return current_failure();
    }
}

template <class T>
T* required(T* pointer) {
    if (pointer == nullptr) throw Error("an argument is null; only those that goap.h names may be");
    return pointer;
}

/// Throws if there should be items and there are none.
template <class T>
std::span<T> items(T* first, std::size_t count) {
    return {count == 0 ? first : required(first), count};
}

/// Keeps the text for this thread.
[[nodiscard]] const char* hand_out(std::string text);

[[nodiscard]] std::string as_lines(const std::vector<std::string>& lines);
[[nodiscard]] std::string value_text(const Domain& domain, std::string_view variable, Value value);

goap_status copy_steps(std::span<const Index> steps, std::uint32_t* buffer, std::size_t capacity, std::size_t* length);

}  // namespace goap
