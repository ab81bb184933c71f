#pragma once

#include <string_view>

namespace scan2scene {

/// The program's version, such as "1.0.0".
[[nodiscard]] std::string_view version();

}  // namespace scan2scene
