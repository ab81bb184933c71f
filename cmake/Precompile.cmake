# Parsing Eigen and the standard library is nearly half of compiling or linting a source, so a target does it once.
#   precompile(<target> [<further header>...])
function(precompile target)
  set(headers algorithm cmath filesystem functional map memory numeric optional set span variant vector
    Eigen/Geometry fmt/format.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${headers})
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  # GCC's precompiled file differs each time that it is made; ccache goes by this instead.
  file(SHA256 ${PROJECT_SOURCE_DIR}/environment.yml versions)
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.gch.sum CONTENT "${versions} ${headers}")
endfunction()
