#include "cli/query/session.h"

#include "cli/nav_input.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "formats/number_text.h"
#include "level/keys.h"
#include "pipeline/to_world.h"

#include <charconv>

namespace waypaint::cli {
namespace {

using navlib::Cell;

std::pair<std::string, QString> splitSetting(const std::string& text, const std::string& flag) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos)
        throw UserError(flag + ": '" + text + "' is not NAME=NUMBER");
    return {text.substr(0, equals), qt(text.substr(equals + 1))};
}

void changeWorld(navlib::World& world, const QueryOptions& options) {
    for (const std::string& key : options.keys) {
        if (key.empty() || std::ranges::count(world.doors, key, keyOf<navlib::Door>) == 0)
            failIn(qt(options.file), "no door has the key '" + qt(key) + "'");
        for (navlib::Door& door : world.doors)
            door.open = door.open || keyOf(door) == key;
    }
    for (const bool open : {true, false}) {
        for (const std::string& name : open ? options.openDoors : options.shutDoors)
            world.doors[static_cast<std::size_t>(requireName(world.doors, name, "door", options.file))].open =
                open;
    }
    navlib::Profile& profile = world.profiles.front();
    for (const std::string& text : options.layerWeights) {
        const auto [name, weight] = splitSetting(text, "--weight");
        profile.layerWeights[requireName(world.layers, name, "layer", options.file)] =
            parseNumber(weight, "--weight");
    }
    for (const std::string& text : options.terrainCosts) {
        const auto [name, cost] = splitSetting(text, "--terrain-cost");
        profile.terrainCosts[requireName(world.terrains, name, "terrain", options.file)] =
            cost == "impassable" ? navlib::kImpassable : parseNumber(cost, "--terrain-cost");
    }
}

/// A level knows who walks a patrol, but a nav file does not.
int patrolsProfile(const QueryOptions& options, const navlib::World& world) {
    requireName(world.patrols, options.patrol, "patrol", options.file);
    if (world.profiles.size() == 1)
        return 0;
    if (!isLevelPath(options.file))
        failIn(qt(options.file),
               "a nav file does not say who walks a patrol; name one of its profiles with --profile");
    const Level level = loadLevel(qt(options.file));
    return std::ranges::find_if(
               level.routes,
               [&](const Route& route) { return route.exported && route.name == options.patrol; })
        ->profile;
}

navlib::World loadWorld(const QueryOptions& options) {
    navlib::World world = readWorld(options.file);
    if (!options.profile.empty())
        keepOnlyProfile(world, requireName(world.profiles, options.profile, "profile", options.file));
    else
        keepOnlyProfile(world, options.question == Question::Patrol ? patrolsProfile(options, world) : 0);
    changeWorld(world, options);
    return world;
}

/// A path gets the index even if it is the only one, since that is the path and the time of a game. On a
/// vast level that would take seconds.
navlib::BakeOptions bakeOptionsFor(const QueryOptions& options, const QueryPlaces& places,
                                   const navlib::Grid& grid) {
    constexpr std::size_t kVastCells = std::size_t{2048} * 2048;
    constexpr std::size_t kSearchesWorthAnIndex = 4;
    const navlib::PathRequest& request = options.request;
    const bool largeTable =
        options.question == Question::Table && places.starts.size() >= kSearchesWorthAnIndex;
    const bool isVast = grid.cellCount() > kVastCells && !options.hasBudget;
    const bool findsPaths =
        ((options.question == Question::Path || options.question == Question::Patrol) && !isVast) ||
        options.question == Question::Scenario || largeTable;
    navlib::BakeOptions bake = options.bake;
    if (!findsPaths || request.engine != navlib::Engine::Auto || request.heuristic ||
        request.strategy.kind != navlib::Strategy::Kind::AStar)
        bake.memoryBudget = 0;
    return bake;
}

Cell parsePlace(const std::string& text, const std::string& flag, const navlib::World& world,
                bool inWorldUnits) {
    const QStringList parts = qt(text).split(',');
    const navlib::Point point{numberOrNan(parts.value(0)), numberOrNan(parts.value(1))};
    const double floor = parts.size() == 3 ? numberOrNan(parts[2]) : 0;
    if (parts.size() > 3 || !std::isfinite(point.x + point.y + floor)) {
        const int marker = navlib::indexOfName(world.markers, text);
        if (marker < 0)
            throw UserError(flag + ": '" + text + "' is neither X,Y nor X,Y,FLOOR nor the name of a marker");
        return world.markers[static_cast<std::size_t>(marker)].cell;
    }
    const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -1e9, 1e9)); };
    if (floor != std::floor(floor))
        throw UserError(flag + ": the floor of '" + text + "' is not a whole number");
    if (inWorldUnits)
        return world.grid.cellAt(point, whole(floor));
    if (point.x != std::floor(point.x) || point.y != std::floor(point.y))
        throw UserError(flag + ": '" + text + "' is not a cell; for the game's own units, add --world");
    return {whole(point.x), whole(point.y), whole(floor)};
}

std::vector<Cell> cellsOfZones(const QueryOptions& options, const navlib::World& world) {
    std::vector<Cell> cells;
    for (const navlib::Zone& zone : world.zones) {
        if (zone.name == options.zone || zone.tag == options.zone)
            cells.insert(cells.end(), zone.cells.begin(), zone.cells.end());
    }
    if (cells.empty())
        failIn(qt(options.file), "no zone has the name or the tag '" + qt(options.zone) + "'");
    return cells;
}

std::vector<Cell> stopsOfPatrol(const QueryOptions& options, const navlib::World& world) {
    const int index = requireName(world.patrols, options.patrol, "patrol", options.file);
    const navlib::Patrol& patrol = world.patrols[static_cast<std::size_t>(index)];
    if (patrol.waypoints.empty())
        failIn(qt(options.file), "patrol '" + qt(options.patrol) + "' has no waypoints");
    std::vector<Cell> stops = patrol.waypoints;
    if (patrol.looped || stops.size() == 1)
        stops.push_back(patrol.waypoints.front());
    return stops;
}

QueryPlaces readPlaces(const QueryOptions& options, const navlib::World& world) {
    const auto parse = [&](const std::vector<std::string>& texts, const char* flag) {
        std::vector<Cell> cells(texts.size());
        std::ranges::transform(texts, cells.begin(), [&](const std::string& text) {
            return parsePlace(text, flag, world, options.world);
        });
        return cells;
    };
    QueryPlaces places{
        parse(options.from, "--from"), parse(options.to, "--to"), parse(options.blocked, "--blocked"), {}};
    places.allies = parse(options.allies, "--ally");
    places.newWalls = parse(options.newWalls, "--cut-by");
    if (options.question == Question::Scenario)
        places.scenario = readScenario(qt(options.scenario), world.grid);
    places.via =
        options.question == Question::Patrol ? stopsOfPatrol(options, world) : parse(options.via, "--via");
    for (const std::string& cost : options.goalCosts)
        places.goalCosts.push_back(parseNumber(qt(cost), "--goal-cost"));
    if (!places.goalCosts.empty() && places.goalCosts.size() != places.goals.size())
        throw UserError("give one --goal-cost for each --to");
    if (!options.zone.empty())
        places.goals = cellsOfZones(options, world);
    if (options.tag.empty())
        return places;
    for (const navlib::Marker& marker : world.markers) {
        if (marker.tag == options.tag)
            places.goals.push_back(marker.cell);
    }
    if (places.goals.empty())
        failIn(qt(options.file), "no marker has the tag '" + qt(options.tag) + "'");
    return places;
}

} // namespace

QuerySession::QuerySession(const QueryOptions& given, std::ostream& output)
    : QuerySession(given, output, loadWorld(given)) {}

QuerySession::QuerySession(const QueryOptions& given, std::ostream& output, navlib::World loaded)
    : QueryPlaces(readPlaces(given, loaded)),
      options(given),
      out(output),
      bake(bakeOptionsFor(given, *this, loaded.grid)),
      map(orFailIn(qt(given.file), navlib::NavMap::bake(std::move(loaded), bake))),
      query(map) {}

void QuerySession::print(const JsonOut& json) const {
    json.writeTo([&](QByteArrayView bytes) { out.write(bytes.data(), bytes.size()); });
}

JsonOut QuerySession::placeJson(Cell cell) const {
    if (!options.world)
        return cell;
    JsonOut json = world().grid.centreOf(cell);
    if (cell.floor != 0)
        json.append(cell.floor);
    return json;
}

std::string QuerySession::placeText(Cell cell) const {
    const navlib::Point point = world().grid.centreOf(cell);
    std::string text = options.world ? (numberText(point.x) + ',' + numberText(point.y)).toStdString()
                                     : std::to_string(cell.x) + ',' + std::to_string(cell.y);
    if (cell.floor != 0)
        text.append(",").append(std::to_string(cell.floor));
    return text;
}

std::string costText(double cost, int digits) {
    if (std::isinf(cost))
        return "unreachable";
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(&text.front(), &text.back(), cost, std::chars_format::general, digits).ptr};
}

} // namespace waypaint::cli
