file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scan STATIC ${sources})
add_library(scan2scene::scan ALIAS scan)
target_include_directories(scan PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(scan PUBLIC cxx_std_20)
target_link_libraries(scan
  PUBLIC Eigen3::Eigen
  PRIVATE
    assimp::assimp draco::draco embree fmt::fmt libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
    nanoflann::nanoflann nlohmann_json::nlohmann_json PNG::PNG TBB::tbb
    third_party::cgal third_party::open3d third_party::pdal third_party::recast third_party::zip)
precompile(scan)
set_property(SOURCE mesh/detail/cgal_patches.cpp mesh/detail/cgal_surfaces.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
