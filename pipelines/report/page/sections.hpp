#pragma once

#include "pipelines/report/survey.hpp"

/// The parts of the page that are plain HTML, and read without a script. One with nothing to say is empty.
namespace scan2scene {

inline constexpr std::size_t most_page_findings = 200;

[[nodiscard]] std::string verdict_section(const Validation& validation, const Survey& survey);
[[nodiscard]] std::string findings_section(const Report& report);

/// Waits and utilisation per zone and per tag, and what each role got done.
[[nodiscard]] std::string shift_sections(const Validation& validation, const Survey& survey);

[[nodiscard]] std::string assets_section(const Validation& validation);

/// "passed", "failed" or "unchecked".
[[nodiscard]] std::string_view verdict_word(const Report& report, const Survey& survey);

/// To the precision that a reader cares for: "45 s", "3 min 20 s", "1 h 5 min".
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace scan2scene
