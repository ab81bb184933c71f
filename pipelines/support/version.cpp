#include "pipelines/support/version.hpp"

namespace scan2scene {

std::string_view version() {
    return SCAN2SCENE_VERSION;
}

}  // namespace scan2scene
