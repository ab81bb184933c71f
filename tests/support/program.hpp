#pragma once

#include <string>
#include <vector>

#include "pipelines/support/json.hpp"
#include "tests/support/places.hpp"

namespace scan2scene::test {

struct Ran {
    int status = 0;  ///< 128 plus the signal, if one ended it.
    std::string out;
    std::string err;

    /// Stdout, which must be one JSON value.
    [[nodiscard]] Json json() const;
};

/// Runs `scan2scene` with these arguments, in `folder`. Its per-user cache is inside that folder too.
[[nodiscard]] Ran run(const TempDir& folder, const std::vector<std::string>& arguments);

}  // namespace scan2scene::test
