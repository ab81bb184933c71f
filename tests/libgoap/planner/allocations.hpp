#pragma once

#include <cstddef>

namespace goap::test {

/// How often this thread has called `new`.
[[nodiscard]] std::size_t allocations();

}  // namespace goap::test
