#include "formats/io/files.h"
#include "formats/level_file/parts.h"
#include "level/floors.h"
#include "level/parts.h"

#include <QJsonArray>
#include <QObject>

#include <set>

namespace waypaint {
namespace {

JsonOut floorsJson(const Level& level) {
    JsonOut floors = JsonOut::array();
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        JsonOut json = JsonOut::object({{"id", floorId(level, floor)}});
        if (const std::string name = givenFloorName(level, floor); !name.empty())
            json.add("name", name);
        floors.append(std::move(json));
    }
    return floors;
}

void readFloors(const JsonIn& json, Level& level) {
    if (!json)
        return;
    if (const qsizetype count = json.raw().toArray().size(); count < 1 || count > navlib::kMaxFloors)
        json.fail(QObject::tr("must list from 1 to %1 floors").arg(navlib::kMaxFloors));
    std::set<Id> ids;
    for (const JsonIn& floor : json.items()) {
        floor.allowOnly({"id", "name"});
        level.floorLabels.push_back({floor["name"].text(""), floor["id"].text("")});
        level.grid.floors = countOf(level.floorLabels);
        if (countOf(level.floorLabels.back().name) > navlib::kMaxNameBytes)
            floor["name"].fail(QObject::tr("is longer than %1 bytes").arg(navlib::kMaxNameBytes));
        if (const Id id = floorId(level, level.grid.floors - 1); !ids.insert(id).second)
            floor.fail(QObject::tr("two floors have the id '%1'").arg(QString::fromStdString(id)));
    }
    tidyFloorLabels(level);
}

template <class Enum, std::size_t Count>
void readOptionalEnum(const JsonIn& json, const EnumNames<Enum, Count>& names, Enum& value) {
    if (json)
        value = readEnum(json, names);
}

} // namespace

Cell readShift(const JsonIn& json) {
    const Cell shift = json ? json.cell() : Cell{};
    if (!Rect::of({}).grown(kMaxShift).contains(shift))
        json.fail(QObject::tr("must be at most 100 million"));
    return shift;
}

void writeSettings(LineWriter& out, const Level& level, const QString& path) {
    const navlib::Grid& grid = level.grid;
    const auto setting = [&](const char* key, const JsonOut& value) {
        out.member(key, value);
        out.gap();
    };
    out.member("width", grid.width);
    out.member("height", grid.height);
    out.member("shape", kShapeNames[grid.shape]);
    setting("shift", level.shift);
    setting("floors", floorsJson(level));
    if (level.lattice().isHex() || grid.hexSide != navlib::Grid().hexSide)
        out.member("hexSide", grid.hexSide);
    setting("cellSize", grid.cellSize);
    out.member("projection", kProjectionNames[grid.projection]);
    out.member("yUp", grid.yUp);
    setting("origin", grid.origin);
    if (level.metric == navlib::Metric::Custom || level.diagonal != std::numbers::sqrt2)
        out.member("diagonal", level.diagonal);
    setting("metric", kMetricNames[level.metric]);
    setting("pay", kPayNames[level.pay]);
    setting("wallsView", viewJson(level.wallsView));
    setting("terrainView", viewJson(level.terrainView));
    setting("objectsView", viewJson(level.objectsView));
    if (level.reference)
        setting("reference", referenceJson(*level.reference, path));
}

Level readSettings(const JsonIn& json, int layerCount) {
    const int width = json["width"].integer();
    const int height = json["height"].integer();
    orFailIn(json.file(), navlib::checkSize(width, height, layerCount));
    Level level(width, height);
    navlib::Grid& grid = level.grid;
    readOptionalEnum(json["shape"], kShapeNames, grid.shape);
    readFloors(json["floors"], level);
    orFailIn(json.file(), navlib::checkSize(grid, layerCount));
    level.shift = readShift(json["shift"]);
    grid.hexSide = json["hexSide"].number(grid.hexSide);
    grid.cellSize = json["cellSize"].point();
    readOptionalEnum(json["projection"], kProjectionNames, grid.projection);
    grid.yUp = json["yUp"].flag(false);
    grid.origin = json["origin"].point();
    level.metric = readEnum(json["metric"], kMetricNames);
    if (json["diagonal"] || level.metric == navlib::Metric::Custom)
        level.diagonal = json["diagonal"].numberIn(1, 2);
    readOptionalEnum(json["pay"], kPayNames, level.pay);
    level.wallsView = readView(json["wallsView"]);
    level.terrainView = readView(json["terrainView"]);
    level.objectsView = readView(json["objectsView"]);
    if (json["reference"])
        level.reference = readReference(json["reference"]);
    return level;
}

} // namespace waypaint
