file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pipelines STATIC ${sources})
target_link_libraries(pipelines
  PUBLIC scan goap fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE embedded Freetype::Freetype TBB::tbb third_party::xxhash yaml-cpp::yaml-cpp)
precompile(pipelines nlohmann/json.hpp)
set_property(SOURCE support/version.cpp PROPERTY COMPILE_DEFINITIONS SCAN2SCENE_VERSION="${PROJECT_VERSION}")

# Pairs of name and path. Each file under configs/ goes by its path there.
set(embedded "")
file(GLOB_RECURSE configs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/configs ${PROJECT_SOURCE_DIR}/configs/*)
foreach(name IN LISTS configs)
  list(APPEND embedded ${name} ${PROJECT_SOURCE_DIR}/configs/${name})
endforeach()
include(report/Assets.cmake)
add_library(embedded STATIC)
target_include_directories(embedded PRIVATE ${PROJECT_SOURCE_DIR})
embed_files(embedded ${embedded})
