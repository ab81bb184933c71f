// Parsed once for the sanitizer build, which has no warm ccache to lean on.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include <Eigen/Geometry>
#include <fmt/format.h>
