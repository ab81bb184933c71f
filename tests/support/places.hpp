#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace scan2scene::test {

/// A path in the checkout.
[[nodiscard]] std::filesystem::path source_file(std::string_view relative);

/// The built `scan2scene`.
[[nodiscard]] std::filesystem::path program();

/// Whether `SCAN2SCENE_SHARED` names the folder of public scans and planning tasks.
[[nodiscard]] bool has_shared();
[[nodiscard]] std::filesystem::path shared_file(std::string_view relative);

#define SKIP_WITHOUT_SHARED() \
    if (!::scan2scene::test::has_shared()) GTEST_SKIP() << "SCAN2SCENE_SHARED is not set"

/// A folder that lasts as long as this object.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Makes the file, and any folders above it.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

    /// Throws if there is no such file.
    [[nodiscard]] std::string read(std::string_view name) const;

private:
    std::filesystem::path path_;
};

}  // namespace scan2scene::test
