find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_compile_options(-O1)  # Optimising the tests' own code further costs more time than it saves.

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC pipelines GTest::gmock rapidcheck TBB::tbb)
precompile(test_support nlohmann/json.hpp gmock/gmock.h)
set(places SCAN2SCENE_SOURCE="${PROJECT_SOURCE_DIR}" SCAN2SCENE_PROGRAM="${PROJECT_BINARY_DIR}/bin/scan2scene")
set_property(SOURCE support/places.cpp PROPERTY COMPILE_DEFINITIONS ${places})

# One program per folder: tests/libscan/io/*.cpp become build/tests/test_libscan_io.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" program test_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  if(folder MATCHES "^libgoap" AND SCAN2SCENE_SANITIZE)
    target_link_libraries(${program} PRIVATE readers_test_support GTest::gmock_main)
  else()
    target_link_libraries(${program} PRIVATE test_support GTest::gmock_main)
    target_precompile_headers(${program} REUSE_FROM test_support)
  endif()
  if(folder MATCHES "^tools")
    add_dependencies(${program} scan2scene)
  endif()
  string(REGEX MATCH "^[^/]+" label ${folder})
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label})
endforeach()

# Built for real by tests/full/installs.sh; compiled here for the linter.
add_library(consumer OBJECT full/consumer/floor_height.cpp)
target_link_libraries(consumer PRIVATE scan)

# tests/bench/x_bench.cpp becomes build/tests/x_bench.
file(GLOB sources CONFIGURE_DEPENDS bench/*_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support benchmark::benchmark_main)
endforeach()

add_subdirectory(fuzz)
