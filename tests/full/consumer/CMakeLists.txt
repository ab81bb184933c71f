cmake_minimum_required(VERSION 3.29)
project(consumer LANGUAGES C CXX)

find_package(scan2scene 1.0 REQUIRED)
add_executable(floor_height floor_height.cpp)
set_target_properties(floor_height PROPERTIES CXX_SCAN_FOR_MODULES OFF)
target_link_libraries(floor_height PRIVATE scan2scene::scan goap::goap)
