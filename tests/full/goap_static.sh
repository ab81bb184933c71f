#!/usr/bin/env bash
# Another CMake project takes libgoap alone from a git URL, and links it statically into a C and a C++ program.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A repository of the files as they are now, with a top build that fails if it is ever read.
mkdir "$work/origin"
cp -r libgoap "$work/origin"
echo 'message(FATAL_ERROR "libgoap must not need the top build")' > "$work/origin/CMakeLists.txt"
git -C "$work/origin" init --quiet --initial-branch main
git -C "$work/origin" add .
git -C "$work/origin" -c user.name=test -c user.email=test@example.invalid commit --quiet --message test

cmake -S tests/full/goap -B "$work/game" -G Ninja -DGOAP_URL="file://$work/origin" -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DCMAKE_C_FLAGS="-Wall -Wextra -Wpedantic -Werror" \
  -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror -D_GLIBCXX_ASSERTIONS" > /dev/null
cmake --build "$work/game" > "$work/log" || { cat "$work/log"; exit 1; }
test -f "$work/game/_deps/goap-build/libgoap.a"
"$work/game/game_cpp"
"$work/game/game_c"
