cmake_minimum_required(VERSION 3.29)
project(scan2scene VERSION 1.0.0 LANGUAGES C CXX) # PCL's package needs C.

option(SCAN2SCENE_SANITIZE "Build with sanitizers, and build the fuzzers (needs Clang)" OFF)
option(SCAN2SCENE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# No contraction into fused multiply-adds: every instruction set gives the same bytes.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
add_link_options(LINKER:--as-needed)
if(SCAN2SCENE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

if(EXISTS ${PROJECT_SOURCE_DIR}/libgoap/CMakeLists.txt)
  add_subdirectory(libgoap)
endif()
add_subdirectory(libscan)
add_subdirectory(pipelines)
add_subdirectory(tools)
if(SCAN2SCENE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
