file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(scan2scene ${sources})
target_link_libraries(scan2scene PRIVATE pipelines CLI11::CLI11 TBB::tbb)
precompile(scan2scene nlohmann/json.hpp)
