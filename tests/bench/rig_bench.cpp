#include <benchmark/benchmark.h>

#include "libscan/rig/clips.hpp"
#include "libscan/rig/rig.hpp"
#include "tests/support/people.hpp"

namespace {

/// From a noisy scan with holes, of a little over 50,000 triangles, to a skinned model with its three clips.
void rig_50k_triangles(benchmark::State& state) {
    const scan::Mesh mesh = scan2scene::test::make_person({.noise = 0.001F, .holes = 8, .cell = 0.0096F}).mesh;
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize(scan::make_clips(scan::rig_person(mesh).model));
    }
    state.counters["triangles"] = static_cast<double>(mesh.triangles.size());
}

}  // namespace

BENCHMARK(rig_50k_triangles)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
