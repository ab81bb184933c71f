# Everything that builds, runs and checks scan2scene, but for Recast, which comes from the system.
name: scan2scene
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - ccache=4.14
  - cmake=4.4.4
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - mold=2.40.4
  - ninja=1.13.2
  - nodejs=24
  - patchelf=0.17
  # Libraries
  - assimp=6.0.5
  - cgal-cpp=6.1.1
  - cli11=2.7.2
  - draco=1.5.7
  - eigen=3.4.0
  - embree=4.4.1
  - fmt=12.1.0
  - freetype=2.14.3
  - libjpeg-turbo=3.2.0
  - libpdal-core=2.10.2
  - libpdal-e57=2.10.2
  - libpng=1.6.59
  - libzip=1.12.1
  - meshoptimizer=1.0.1
  - nanoflann=1.6.1
  - nlohmann_json=3.12.0
  - open3d=0.19.0
  - pcl=1.15.1
  - tbb-devel=2023.1.0
  - xxhash=0.8.3
  - yaml-cpp=0.8.0
  # Tests, sanitizers, fuzzers and linters
  - benchmark=1.9.5
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - gmock=1.17.0
  - gtest=1.17.0
  - mypy=2.3.0
  - rapidcheck=2023.4.13
  - ruff=0.16.9
  - shellcheck=0.11.0
