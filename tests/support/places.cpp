#include "tests/support/places.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace scan2scene::test {

namespace fs = std::filesystem;

fs::path source_file(std::string_view relative) {
    return fs::path(SCAN2SCENE_SOURCE) / relative;
}

fs::path program() {
    return SCAN2SCENE_PROGRAM;
}

bool has_shared() {
    const char* const folder = std::getenv("SCAN2SCENE_SHARED");
    return folder != nullptr && *folder != '\0';
}

fs::path shared_file(std::string_view relative) {
    if (!has_shared()) throw std::logic_error("SCAN2SCENE_SHARED is not set");
    return fs::absolute(std::getenv("SCAN2SCENE_SHARED")) / relative;
}

TempDir::TempDir() {
    std::string pattern = fs::temp_directory_path() / "scan2scene-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempDir::write(std::string_view name, std::string_view bytes) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string TempDir::read(std::string_view name) const {
    const std::ifstream in(path_ / name, std::ios::binary);
    if (!in) throw std::runtime_error("no file " + (path_ / name).string());
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return bytes.str();
}

}  // namespace scan2scene::test
