#pragma once

#include <string>

#include <gmock/gmock.h>

#include "libscan/core/error.hpp"
#include "libscan/io/read.hpp"
#include "tests/support/places.hpp"

namespace scan::test {

using scan2scene::test::shared_file;
using scan2scene::test::TempDir;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The bytes of some numbers, in order.
template <class... Numbers>
std::string packed(Numbers... numbers) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
    return bytes;
}

[[nodiscard]] Scan scan_of(std::string_view name, std::string_view bytes);
[[nodiscard]] Cloud cloud_of(std::string_view name, std::string_view bytes);
[[nodiscard]] Mesh mesh_of(std::string_view name, std::string_view bytes);

/// The message that reading fails with, from the file's name on; empty if it is read.
[[nodiscard]] std::string error_of(std::string_view name, std::string_view bytes);

/// Coloured points on a spiral.
[[nodiscard]] Cloud spiral(std::size_t count, const Eigen::Vector3d& origin = {0, 0, 0});

/// A box of 1 x 2 x 3 m with a texture, a second plain material, vertex colours and two filled triangles.
[[nodiscard]] Mesh painted_box();

/// ASCII text as UTF-16.
[[nodiscard]] std::string widened(std::string_view text, bool big_endian = false);

/// An archive whose members are stored as they are.
[[nodiscard]] std::string zip_of(const std::vector<std::pair<std::string, std::string>>& members);

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace scan::test
