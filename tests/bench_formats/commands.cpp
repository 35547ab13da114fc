#include "commands.h"

#include "bench/levels.h"

#include "formats/level_file.h"
#include "pipeline/to_world.h"

#include "level/world_objects.h"
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace {

struct TimedCommand {
    const char* name;
    const char* arguments;
    const char* setup = nullptr; ///< Another command's arguments, for the file that this one reads.
};

constexpr std::array kTimedCommands{
    TimedCommand{"bake", "bake level.waylevel -o out.nav"},
    TimedCommand{"info", "info level.waylevel"},
    TimedCommand{"path", "query level.waylevel --from A --to B"},
    TimedCommand{"astar", "query level.waylevel --from A --to B --engine astar"},
    TimedCommand{"reachable", "query level.waylevel --from A --to B --reachable"},
    TimedCommand{"table", "query level.waylevel --table --from A --tag spawn"},
    TimedCommand{"field", "query level.waylevel --field --to B --json"},
    TimedCommand{"range", "query level.waylevel --range 1e9 --from A --json"},
    TimedCommand{"check", "check level.waylevel"},
    TimedCommand{"diff", "diff level.waylevel level.waylevel"},
    TimedCommand{"render", "render level.waylevel -o out.png"},
    TimedCommand{"json", "export level.waylevel -o out.json"},
    TimedCommand{"tmx", "export level.waylevel -o out.tmx"},
    TimedCommand{"csv", "export level.waylevel -o out.csv"},
    TimedCommand{"png", "export level.waylevel -o out.png"},
    TimedCommand{"import", "import out.tmx -o out.waylevel --replace --walls Walls --terrains Terrain",
                 "export level.waylevel -o out.tmx"},
};

waypaint::Level levelOfWorld(const navlib::World& world) {
    waypaint::Level level(world.grid.width, world.grid.height);
    const auto write = [&](waypaint::Plane& plane, const navlib::BytePlane& values) {
        if (!values.empty())
            plane.write(plane.bounds(), values);
    };
    write(level.walls, world.walls);
    write(level.terrain, world.terrain);
    level.terrains.clear();
    for (const navlib::Terrain& terrain : world.terrains)
        level.terrains.push_back({.name = terrain.name, .cost = terrain.cost});
    for (const navlib::CostLayer& layer : world.layers)
        write(level.addLayer(layer.name, layer.weight).painted, layer.values);
    level.links = levelLinks(world.links);
    for (const navlib::Door& door : world.doors)
        level.doors.push_back({door.name, door.cells, door.open});
    return level;
}

/// Each has a route from A to B, and ten markers. "routes" is "terrain" with 300 routes, and "spawns" is
/// "terrain" with a route from any of 5000 markers.
waypaint::Level commandLevel(std::string_view kind, int side) {
    waypaint::Level level =
        levelOfWorld(bench::makeLevel(kind == "routes" || kind == "spawns" ? "terrain" : kind, side));
    const std::vector<bench::Trip> trips = bench::makeTrips(waypaint::bakeUnindexed(level), 5000);
    level.markers = {{"A", "", trips[0].start}, {"B", "", trips[0].goal}};
    for (std::size_t i = 2; i < (kind == "spawns" ? trips.size() : 10); ++i)
        level.markers.push_back({"Spawn " + std::to_string(i), "spawn", trips[i].start});
    for (std::size_t i = 0; i < (kind == "routes" ? 300U : 1U); ++i)
        level.routes.push_back({.name = std::to_string(i), .from = trips[i].start, .to = trips[i].goal});
    if (kind == "spawns")
        level.routes.front().from = waypaint::TagRef{"spawn"};
    return level;
}

/// Gives the peak memory in MB, or nothing if the command was refused.
std::optional<double> runCommand(const QTemporaryDir& folder, const char* arguments) {
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start("time",
                  QStringList{"-qf", "%M", WAYPAINT_CLI} + QProcess::splitCommand(QString(arguments)));
    if (!process.waitForFinished(-1) || process.exitCode() > 1)
        return std::nullopt;
    return process.readAllStandardError().trimmed().toDouble() * 1024 / 1e6;
}

void timeCommand(benchmark::State& state, const TimedCommand& command, std::string_view kind, int side) {
    static const QTemporaryDir folder;
    static std::pair<std::string_view, int> saved;
    if (std::exchange(saved, {kind, side}) != std::pair(kind, side))
        waypaint::saveLevel(commandLevel(kind, side), folder.filePath("level.waylevel"));
    if (command.setup != nullptr)
        runCommand(folder, command.setup);
    for ([[maybe_unused]] auto round : state) {
        if (const auto megabytes = runCommand(folder, command.arguments))
            state.counters["MB"] = *megabytes;
        else
            state.SkipWithError("the command failed, or GNU time is not installed");
    }
}

} // namespace

void registerCommandBenchmarks() {
    std::vector<std::string_view> kinds{"terrain", "routes", "spawns"};
    kinds.insert(kinds.end(), bench::kAwkwardKinds.begin(), bench::kAwkwardKinds.end());
    for (const std::string_view kind : kinds) {
        for (const int side : {32, 1024, 4096}) {
            for (const TimedCommand& command : kTimedCommands) {
                const std::string name =
                    "cli/" + std::string(command.name) + '/' + std::string(kind) + '/' + std::to_string(side);
                benchmark::RegisterBenchmark(name.c_str(), timeCommand, command, kind, side)
                    ->Iterations(1)
                    ->Unit(benchmark::kMillisecond)
                    ->UseRealTime();
            }
        }
    }
}
