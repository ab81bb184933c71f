#!/usr/bin/env bash
# libgoap builds and installs alone as a shared library, which C, C++ and C# programs then use.
# apt: mono-mcs
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly() { "$@" > "$work/log" 2>&1 || { cat "$work/log"; exit 1; }; }

quietly cmake -S libgoap -B "$work/library" -G Ninja -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --build "$work/library"
quietly cmake --install "$work/library" --prefix "$work/prefix"

others=$(objdump -p "$work/prefix/lib/libgoap.so" | awk '$1 == "NEEDED" && $2 !~ /^(lib(c|m|gcc_s|stdc\+\+|pthread)\.|ld-)/')
[ -z "$others" ] || { echo "libgoap.so needs more than the standard library: $others"; exit 1; }

quietly cmake -S tests/full/goap -B "$work/game" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
quietly cmake --build "$work/game"
"$work/game/game_cpp"
"$work/game/game_c"

mcs -warnaserror -codepage:utf8 -out:"$work/Game.exe" libgoap/csharp/*.cs tests/full/goap/Game.cs
# The compiler's own C++ runtime, which may be newer than the system's.
runtime=$(dirname "$(realpath "$(c++ -print-file-name=libstdc++.so)")")
export LD_LIBRARY_PATH="$work/prefix/lib:$runtime"
mono "$work/Game.exe"

# The script of the Unity page gives what the page says.
# shellcheck disable=SC2016
sed -n '/```csharp/,/```$/p' docs/unity-planner.md | grep -v '```' > "$work/Worker.cs"
mcs -out:"$work/Worker.exe" libgoap/csharp/*.cs tests/full/goap/Engine.cs "$work/Worker.cs"
grep -q -F "shows \`$(mono "$work/Worker.exe")\`" docs/unity-planner.md
