#include "cli/nav_input.h"
#include "formats/io/files.h"
#include "formats/io/json_out.h"
#include "formats/level_file.h"
#include "formats/number_text.h"
#include "level/keys.h"
#include "pipeline/export_nav.h"
#include "pipeline/to_world.h"

#include <QDir>
#include <QLocale>

#include <bit>

namespace waypaint::cli {
namespace {

constexpr EnumNames<navlib::IndexKind, 3> kIndexNames{{"none", "reduced", "full"}};

struct InfoOptions {
    std::string file;
    std::string against;
    navlib::BakeOptions bake;
    bool json = false;
};

struct FileFacts {
    navlib::World world;
    std::optional<std::size_t> routes = {}; ///< Only of a level.
    std::string source = {};
    navlib::MemoryUse memory = {};
    std::string counterpart = {}; ///< The level of a `.nav`, or the reverse.
    bool stale = false;

    std::size_t walls() const {
        return world.walls.size() - static_cast<std::size_t>(std::ranges::count(world.walls, 0));
    }

    std::size_t thinWalls() const {
        std::size_t count = 0;
        for (const std::uint8_t sides : world.thinWalls)
            count += static_cast<std::size_t>(std::popcount(sides));
        return count;
    }
};

FileFacts factsOf(const std::string& path) {
    if (!isLevelPath(path))
        return {readWorld(path)};
    const Level level = loadLevel(qt(path));
    FileFacts facts{toWorld(level), level.routes.size(), level.source ? level.source->path : ""};
    facts.world.sourceHash = sourceHashOf(level);
    return facts;
}

void compareWithCounterpart(FileFacts& facts, const InfoOptions& options) {
    const QFileInfo file(qt(options.file));
    const QString beside =
        file.dir().filePath(file.completeBaseName() + (facts.routes ? ".nav" : ".waylevel"));
    if (options.against.empty() && !QFileInfo::exists(beside))
        return;
    const std::string other =
        options.against.empty() ? QDir::cleanPath(beside).toStdString() : options.against;
    try {
        facts.stale = facts.world.sourceHash !=
                      (isLevelPath(other) ? sourceHashOf(loadLevel(qt(other))) : readWorld(other).sourceHash);
        facts.counterpart = other;
    } catch (const UserError&) {
        // A neighbour that nobody asked about must not stand in the way.
        if (!options.against.empty())
            throw;
    }
}

JsonOut factsJson(const FileFacts& facts) {
    const navlib::World& world = facts.world;
    JsonOut profiles = JsonOut::array();
    for (std::size_t i = 0; i < world.profiles.size(); ++i) {
        const navlib::Profile& profile = world.profiles[i];
        const navlib::ProfileMemory& memory = facts.memory.profiles[i];
        profiles.append(JsonOut::object({{"name", profile.name},
                                         {"size", profile.size},
                                         {"moves", std::popcount(world.lattice().directions(profile.moves))},
                                         {"corners", kCornersNames[profile.corners]},
                                         {"turnCost", profile.turnCost},
                                         {"wallCost", profile.wallCost},
                                         {"wallRange", profile.wallRange},
                                         {"graphBytes", memory.graphBytes},
                                         {"indexBytes", memory.indexBytes},
                                         {"index", kIndexNames[memory.index]}}));
    }
    const auto terrain = [](const auto& t) { return JsonOut::object({{"name", t.name}, {"cost", t.cost}}); };
    const auto layer = [](const auto& l) {
        return JsonOut::object({{"name", l.name}, {"weight", l.weight}});
    };
    JsonOut json = JsonOut::object({{"width", world.grid.width},
                                    {"height", world.grid.height},
                                    {"floors", world.grid.floors},
                                    {"shape", kShapeNames[world.grid.shape]},
                                    {"walls", facts.walls()},
                                    {"thinWalls", facts.thinWalls()},
                                    {"cellSize", world.grid.cellSize},
                                    {"origin", world.grid.origin},
                                    {"projection", kProjectionNames[world.grid.projection]},
                                    {"yUp", world.grid.yUp},
                                    {"hexSide", world.grid.hexSide},
                                    {"metric", kMetricNames[world.metric]},
                                    {"diagonal", world.lattice().diagonalLength()},
                                    {"pay", kPayNames[world.pay]},
                                    {"terrains", JsonOut::arrayOf(world.terrains, terrain)},
                                    {"layers", JsonOut::arrayOf(world.layers, layer)},
                                    {"profiles", profiles},
                                    {"markers", world.markers.size()},
                                    {"links", world.links.size()},
                                    {"doors", world.doors.size()},
                                    {"memoryBytes", facts.memory.total()},
                                    {"sourceHash", QString::number(world.sourceHash, 16).toStdString()}});
    json.add("zones", JsonOut::arrayOf(world.zones, [](const navlib::Zone& zone) {
                 return JsonOut::object(
                     {{"name", zone.name}, {"tag", zone.tag}, {"cells", zone.cells.size()}});
             }));
    json.add("patrols", JsonOut::arrayOf(world.patrols, [](const navlib::Patrol& patrol) {
                 return JsonOut::object({{"name", patrol.name},
                                         {"waypoints", patrol.waypoints.size()},
                                         {"looped", patrol.looped}});
             }));
    json.add("keys", JsonOut::arrayOf(keysIn(world)));
    if (facts.routes)
        json.add("routes", *facts.routes);
    if (!facts.source.empty())
        json.add("importedFrom", facts.source);
    if (!facts.counterpart.empty()) {
        json.add("comparedWith", facts.counterpart);
        json.add("stale", facts.stale);
    }
    return json;
}

void printGrid(const navlib::World& world, std::ostream& out) {
    const navlib::Grid& grid = world.grid;
    out << "Grid      " << grid.width << " x " << grid.height;
    if (world.lattice().isHex())
        out << ", " << kShapeNames[grid.shape] << " hexagons";
    if (grid.projection == navlib::Projection::Isometric)
        out << ", isometric";
    if (grid.floors > 1)
        out << ", " << grid.floors << " floors";
    out << ", cells of " << grid.cellSize.x << " x " << grid.cellSize.y << " from " << grid.origin.x << ","
        << grid.origin.y << (grid.yUp ? " with y up" : "");
    if (world.metric == navlib::Metric::Custom)
        out << ", diagonals of " << world.diagonal;
    else
        out << ", metric " << kMetricNames[world.metric];
    out << (world.pay == navlib::Pay::Entering ? ", paid on entering\n" : "\n");
}

void printRules(const navlib::Profile& profile, const navlib::Lattice& lattice, std::ostream& out) {
    out << "size " << profile.size << ", " << std::popcount(lattice.directions(profile.moves))
        << " directions";
    if (!lattice.isHex())
        out << ", corners " << kCornersNames[profile.corners];
    out << ", turn cost " << profile.turnCost;
    if (profile.wallCost != 0)
        out << ", wall cost " << profile.wallCost << " within " << profile.wallRange;
}

void printPlaces(const navlib::World& world, std::ostream& out) {
    for (const navlib::Zone& zone : world.zones) {
        out << "Zone      " << zone.name << ": " << counted(zone.cells.size(), "cell")
            << (zone.tag.empty() ? "" : ", tag ") << zone.tag << '\n';
    }
    for (const navlib::Patrol& patrol : world.patrols) {
        out << "Patrol    " << patrol.name << ": " << counted(patrol.waypoints.size(), "waypoint")
            << (patrol.looped ? ", looped\n" : "\n");
    }
    for (const std::string& key : keysIn(world))
        out << "Key       " << key << '\n';
}

void printFacts(const FileFacts& facts, std::ostream& out) {
    const navlib::World& world = facts.world;
    const auto size = [](std::size_t bytes) {
        return QLocale::c().formattedDataSize(static_cast<qint64>(bytes), 1);
    };
    printGrid(world, out);
    out << "Walls     " << facts.walls()
        << (facts.thinWalls() > 0 ? ", and " + counted(facts.thinWalls(), "thin wall") : QString()) << '\n';
    for (const auto& terrain : world.terrains)
        out << "Terrain   " << terrain.name << ": cost " << terrain.cost << '\n';
    for (const auto& layer : world.layers)
        out << "Layer     " << layer.name << ": weight " << layer.weight << '\n';
    for (std::size_t i = 0; i < world.profiles.size(); ++i) {
        const navlib::Profile& profile = world.profiles[i];
        const navlib::ProfileMemory& memory = facts.memory.profiles[i];
        out << "Profile   " << profile.name << ": ";
        printRules(profile, world.lattice(), out);
        out << "; graph " << size(memory.graphBytes) << ", index " << size(memory.indexBytes) << " ("
            << kIndexNames[memory.index] << ")\n";
    }
    printPlaces(world, out);
    out << "Objects   " << counted(world.markers.size(), "marker") << ", "
        << counted(world.links.size(), "link") << ", " << counted(world.doors.size(), "door")
        << (facts.routes ? ", " + counted(*facts.routes, "route") : QString()) << '\n'
        << "Memory    " << size(facts.memory.total()) << " once loaded in a game\n";
    if (!facts.source.empty())
        out << "Source    " << facts.source << '\n';
    if (!facts.counterpart.empty()) {
        out << "Export    " << (facts.stale ? "STALE: it does not match " : "current: it matches ")
            << facts.counterpart << '\n';
    }
}

void runInfo(const InfoOptions& options, Console& console) {
    FileFacts facts = factsOf(options.file);
    facts.memory = orFailIn(qt(options.file), navlib::estimateMemory(facts.world, options.bake));
    compareWithCounterpart(facts, options);
    if (options.json)
        console.out << factsJson(facts).toText();
    else
        printFacts(facts, console.out);
}

} // namespace

void addInfo(CLI::App& app, Console& console) {
    const auto options = std::make_shared<InfoOptions>();
    CLI::App& command =
        *app.add_subcommand("info", "Say what a level or .nav holds, and what it takes in memory");
    command.add_option("FILE", options->file, "A .waylevel or .nav file")->required();
    command
        .add_option("--against", options->against,
                    "The level or .nav that it should match [the one beside it]")
        ->type_name("FILE");
    addMemoryBudget(command, options->bake);
    command.add_flag("--json", options->json, "Print one JSON object");
    command.callback([options, &console] { runInfo(*options, console); });
}

} // namespace waypaint::cli
