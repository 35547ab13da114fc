#include "commands.h"
#include "formats/import.h"
#include "formats/level_file.h"
#include "pipeline/export_level.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

#include <random>

using namespace waypaint;

namespace {

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

/// Short runs of wall and of terrain everywhere, and for each layer noise in every cell.
Level busyLevel(int side, int layers) {
    std::mt19937 random(1);
    const auto plane = [&](unsigned values, std::size_t run) {
        std::vector<std::uint8_t> cells(Rect{0, 0, side, side}.area());
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = i % run == 0 ? static_cast<std::uint8_t>(random() % values) : cells[i - 1];
        return Plane(side, side, cells);
    };
    Level level(side, side);
    level.terrains.push_back({"Mud"});
    level.walls = plane(2, 5);
    level.terrain = plane(2, 7);
    for (int i = 0; i < layers; ++i)
        level.addLayer("Noise " + std::to_string(i), 1).painted = plane(256, 1);
    return level;
}

int sideOf(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void saving(benchmark::State& state) {
    const Level level = busyLevel(sideOf(state), 2);
    for ([[maybe_unused]] auto round : state)
        saveLevel(level, scratchPath("a.waylevel"));
}

void opening(benchmark::State& state) {
    saveLevel(busyLevel(sideOf(state), 2), scratchPath("a.waylevel"));
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(loadLevel(scratchPath("a.waylevel")));
}

void exporting(benchmark::State& state, const char* name) {
    const Level level = busyLevel(sideOf(state), 2);
    for ([[maybe_unused]] auto round : state)
        exportLevel(level, scratchPath(name));
}

/// Gives the path of a map with two layers of cells.
QString busyMap(const benchmark::State& state, const char* name) {
    exportLevel(busyLevel(sideOf(state), 0), scratchPath(name));
    return scratchPath(name);
}

void importing(benchmark::State& state, const char* name, const Mapping& mapping) {
    const QString path = busyMap(state, name);
    for ([[maybe_unused]] auto round : state)
        saveLevel(importLevel(path, mapping).level, scratchPath("a.waylevel"));
}

void convertingWithTiled(benchmark::State& state) {
    const QString path = busyMap(state, "a.tmx");
    for ([[maybe_unused]] auto round : state) {
        if (QProcess::execute("tiled", {"--export-map", "tmx", path, scratchPath("b.tmx")}) != 0) {
            state.SkipWithError("Tiled is not installed");
            break;
        }
    }
}

void sizes(benchmark::internal::Benchmark* bench) {
    bench->Arg(32)->Arg(4096)->Unit(benchmark::kMillisecond)->UseRealTime();
}

} // namespace

BENCHMARK(saving)->Apply(sizes);
BENCHMARK(opening)->Apply(sizes);
BENCHMARK_CAPTURE(importing, tmx, "a.tmx", Mapping{{{"Walls"}, {"Terrain", Role::Terrain}}})->Apply(sizes);
BENCHMARK(convertingWithTiled)->Apply(sizes);
BENCHMARK_CAPTURE(importing, csv, "a.csv", Mapping{{{"*", Role::CellCost}}})->Apply(sizes);
BENCHMARK_CAPTURE(importing, png, "a.png", Mapping{})->Apply(sizes);
BENCHMARK_CAPTURE(exporting, nav, "a.nav")->Apply(sizes);
BENCHMARK_CAPTURE(exporting, json, "a.json")->Apply(sizes);
BENCHMARK_CAPTURE(exporting, tmx, "a.tmx")->Apply(sizes);
BENCHMARK_CAPTURE(exporting, csv, "a.csv")->Apply(sizes);
BENCHMARK_CAPTURE(exporting, png, "a.png")->Apply(sizes);

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen"); // For Tiled.
    const QCoreApplication application(argc, argv);
    registerCommandBenchmarks();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
