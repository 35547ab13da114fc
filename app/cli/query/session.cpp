#include "cli/query/session.h"

#include "cli/nav_input.h"
#include "formats/io/files.h"
#include "formats/source_map.h"
#include "pipeline/to_world.h"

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

bool mayUseIndex(const QueryOptions& options) {
    const navlib::PathRequest& request = options.request;
    const bool findsPaths = options.question == Question::Path || options.question == Question::Scenario ||
                            options.question == Question::Table;
    return findsPaths && request.engine == navlib::Engine::Auto && !request.heuristic &&
           request.strategy.kind == navlib::Strategy::Kind::AStar;
}

navlib::NavMap loadMap(const QueryOptions& options) {
    navlib::World world = readWorld(options.file);
    keepOnlyProfile(world, options.profile.empty()
                               ? 0
                               : requireName(world.profiles, options.profile, "profile", options.file));
    changeWorld(world, options);
    navlib::BakeOptions bake = options.bake;
    if (!mayUseIndex(options))
        bake.memoryBudget = 0;
    return orFailIn(qt(options.file), navlib::NavMap::bake(std::move(world), bake));
}

Cell parsePlace(const std::string& text, const std::string& flag, const navlib::World& world,
                bool inWorldUnits) {
    const QStringList parts = qt(text).split(',');
    bool hasX = false;
    bool hasY = false;
    const navlib::Point point{parts.value(0).toDouble(&hasX), parts.value(1).toDouble(&hasY)};
    if (parts.size() != 2 || !hasX || !hasY || !std::isfinite(point.x + point.y)) {
        const int marker = navlib::indexOfName(world.markers, text);
        if (marker < 0)
            throw UserError(flag + ": '" + text + "' is neither X,Y nor the name of a marker");
        return world.markers[static_cast<std::size_t>(marker)].cell;
    }
    if (inWorldUnits)
        return world.grid.cellAt(point);
    if (point.x != std::floor(point.x) || point.y != std::floor(point.y))
        throw UserError(flag + ": '" + text + "' is not a cell; for the game's own units, add --world");
    const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -1e9, 1e9)); };
    return {whole(point.x), whole(point.y)};
}

} // namespace

QuerySession::QuerySession(const QueryOptions& given, std::ostream& output)
    : options(given), out(output), map(loadMap(given)), query(map) {
    const auto parse = [&](const std::vector<std::string>& texts, const char* flag,
                           std::vector<Cell>& cells) {
        for (const std::string& text : texts)
            cells.push_back(parsePlace(text, flag, world(), options.world));
    };
    parse(options.from, "--from", starts);
    parse(options.to, "--to", goals);
    parse(options.blocked, "--blocked", blocked);
    if (options.tag.empty())
        return;
    for (const navlib::Marker& marker : world().markers) {
        if (marker.tag == options.tag)
            goals.push_back(marker.cell);
    }
    if (goals.empty())
        failIn(qt(options.file), "no marker has the tag '" + qt(options.tag) + "'");
}

JsonOut QuerySession::placeJson(Cell cell) const {
    return options.world ? JsonOut(world().grid.centreOf(cell)) : JsonOut(cell);
}

std::string QuerySession::placeText(Cell cell) const {
    const navlib::Point point =
        options.world ? world().grid.centreOf(cell) : navlib::Point{1.0 * cell.x, 1.0 * cell.y};
    return (numberText(point.x) + ',' + numberText(point.y)).toStdString();
}

std::string costText(double cost) {
    return std::isinf(cost) ? "unreachable" : QString::number(cost, 'g', 8).toStdString();
}

} // namespace waypaint::cli
