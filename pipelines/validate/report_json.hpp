#pragma once

#include "pipelines/support/json.hpp"
#include "pipelines/validate/validation.hpp"

namespace scan2scene {

/// The contents of report.json.
[[nodiscard]] Json report_json(const Report& report);

/// What each agent did, by name.
[[nodiscard]] Json timeline_json(const Validation& validation);

}  // namespace scan2scene
