# find_package(scan2scene) gives scan2scene::scan and goap::goap.
if(NOT TARGET scan2scene::scan)
  find_package(goap REQUIRED PATHS ${CMAKE_CURRENT_LIST_DIR}/..)
  include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
endif()
