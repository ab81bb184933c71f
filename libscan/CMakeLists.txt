file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/modules/[^/]*$")
add_library(scan STATIC ${sources})
add_library(scan2scene::scan ALIAS scan)
target_include_directories(scan PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(scan PUBLIC cxx_std_20)
target_link_libraries(scan
  PUBLIC Eigen3::Eigen
  PRIVATE
    assimp::assimp draco::draco embree fmt::fmt libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
    nanoflann::nanoflann nlohmann_json::nlohmann_json PNG::PNG TBB::tbb
    third_party::cgal third_party::recast third_party::zip ${CMAKE_DL_LIBS})
precompile(scan)
set_property(SOURCE mesh/detail/cgal_patches.cpp mesh/detail/cgal_surfaces.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

# See core/detail/module.hpp.
foreach(name open3d pdal)
  add_library(scan_${name} MODULE modules/${name}.cpp)
  target_include_directories(scan_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(scan_${name} PRIVATE Eigen3::Eigen fmt::fmt TBB::tbb third_party::${name})
  if(NOT SCAN2SCENE_SANITIZE)
    target_link_options(scan_${name} PRIVATE LINKER:--no-undefined)
  endif()
  add_dependencies(scan scan_${name})
endforeach()
set_property(SOURCE core/detail/module.cpp PROPERTY COMPILE_DEFINITIONS ${built_modules})
target_link_options(scan INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib>")
