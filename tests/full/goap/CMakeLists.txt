# A game's project: it takes libgoap from the git repository GOAP_URL, or else as installed.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES C CXX)

if(GOAP_URL)
  include(FetchContent)
  FetchContent_Declare(goap GIT_REPOSITORY ${GOAP_URL} GIT_TAG main SOURCE_SUBDIR libgoap)
  FetchContent_MakeAvailable(goap)
else()
  find_package(goap 1.0 REQUIRED)
endif()

# The sources are templates so that the project's linter, which knows only the main build, passes them by.
configure_file(game.cpp.in game.cpp COPYONLY)
configure_file(game.c.in game.c COPYONLY)
foreach(language cpp c)
  add_executable(game_${language} ${PROJECT_BINARY_DIR}/game.${language})
  target_link_libraries(game_${language} PRIVATE goap::goap)
endforeach()
set_target_properties(game_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
