#include "formats/level_file/plane_json.h"

#include "formats/level_file/common_json.h"
#include "level/floors.h"
#include "level/rearrangement.h"
#include "level/thin_walls.h"

#include <QJsonObject>
#include <QObject>

namespace waypaint {
namespace {

/// A row of one floor.
struct PlaneRow {
    Rect area;
    int floor = 0;

    template <class Value> std::vector<Value> of(const BasicPlane<Value>& plane) const {
        return plane.read(area, floor);
    }
    template <class Value> void write(BasicPlane<Value>& plane, const std::vector<Value>& values) const {
        plane.write(area, values, floor);
    }
};

/// "walls 12", or at most "walls 12 floor k3j2h9x1.4 rearranged 1 shift 2,0".
std::string rowKey(const std::string& plane, int y, const Id& floor, const Level& level) {
    std::string key = plane + ' ' + std::to_string(y);
    if (floor != kFirstFloorId)
        key.append(" floor ").append(floor);
    if (const int number = lastRearrangementOf(level, {0, y, level.grid.width, 1}))
        key.append(" rearranged ").append(std::to_string(number));
    if (level.shift == Cell{})
        return key;
    return key + " shift " + std::to_string(level.shift.x) + ',' + std::to_string(level.shift.y);
}

/// By id, so that no row moves in the file when its floor does in the level.
std::map<Id, int> floorsById(const Level& level) {
    std::map<Id, int> floors;
    for (int floor = 0; floor < level.grid.floors; ++floor)
        floors[floorId(level, floor)] = floor;
    return floors;
}

/// `textOf(row)` gives a row's JSON.
template <class TextOf>
void writeRows(LineWriter& out, const std::string& plane, const Level& level, const TextOf& textOf) {
    for (const auto& [id, floor] : floorsById(level)) {
        for (int y = 0; y < level.grid.height; ++y) {
            // The first hundred rows line up, so that a small level looks like its map.
            out.line(LineWriter::textOf(rowKey(plane, y, id, level)) + (y < 10 ? ":  " : ": ") +
                     textOf(PlaneRow{{0, y, level.grid.width, 1}, floor}));
            out.gap();
        }
    }
}

/// Calls `read(json, row)` for each row. A whole floor may be absent, as from a layer that one branch added
/// while the other added the floor.
template <class Read>
void readRows(const JsonIn& json, const std::string& plane, const Level& level, const Read& read) {
    if (!json)
        return;
    const QString hint = QObject::tr("; a merge of branches of which one resized the level, moved a map or "
                                     "removed a floor can cause this");
    const auto rowAt = [&](int y, const Id& floor) {
        return json[QString::fromStdString(rowKey(plane, y, floor, level))];
    };
    std::map<Id, int> floors = floorsById(level);
    const qsizetype rows = json.raw().toObject().size();
    if (rows != qsizetype{level.grid.height} * level.grid.floors)
        std::erase_if(floors, [&](const auto& floor) { return !rowAt(0, floor.first); });
    if (floors.empty() || rows != level.grid.height * std::ssize(floors)) {
        const QString each = level.grid.floors > 1 ? QObject::tr(" on each floor") : "";
        json.fail(QObject::tr("has %1 rows, but the level is %2 high").arg(rows).arg(level.grid.height) +
                  each + hint);
    }
    for (const auto& [id, floor] : floors) {
        for (int y = 0; y < level.grid.height; ++y) {
            const JsonIn row = rowAt(y, id);
            if (!row)
                row.fail(QObject::tr("is missing") + hint);
            read(row, PlaneRow{{0, y, level.grid.width, 1}, floor});
        }
    }
}

/// Rows often repeat, so it keeps the last one with its text.
class RowQuoter {
public:
    explicit RowQuoter(RowKind kind) : kind_(kind) {}

    const QByteArray& operator()(std::vector<std::uint8_t> row) {
        if (row != last_) {
            text_ = "\"";
            appendRowText(text_, row, kind_);
            text_ += '"';
            last_ = std::move(row);
        }
        return text_;
    }

private:
    RowKind kind_;
    std::vector<std::uint8_t> last_;
    QByteArray text_;
};

template <class TextOf>
void writePlane(LineWriter& out, const char* key, const Level& level, const TextOf& textOf) {
    out.openObject(key);
    writeRows(out, key, level, textOf);
    out.close();
}

/// A row's numbers count among the terrains that it lists, so it holds whatever becomes of the others.
void writeTerrainPlane(LineWriter& out, const Level& level) {
    std::vector<QByteArray> ids;
    ids.reserve(level.terrains.size());
    for (const TerrainType& terrain : level.terrains)
        ids.push_back(", " + LineWriter::textOf(idOf(terrain)));
    RowQuoter quoted(RowKind::Bytes);
    writePlane(out, "terrain", level, [&](PlaneRow place) {
        std::vector<std::uint8_t> row = place.of(level.terrain);
        std::array<int, 256> places{}; // From 1.
        int count = 0;
        QByteArray listed;
        for (std::uint8_t& cell : row) {
            if (places[cell] == 0) {
                places[cell] = ++count;
                listed += ids.at(cell);
            }
            cell = static_cast<std::uint8_t>(places[cell] - 1);
        }
        return QByteArray('[' + quoted(std::move(row)) + listed + ']');
    });
}

void readTerrainRow(const JsonIn& json, PlaneRow place, Level& level) {
    const std::vector<JsonIn> items = json.items();
    if (items.size() < 2 || items.size() > navlib::kMaxTerrains + 1)
        json.fail(QObject::tr("must be a row, and then the terrains that its numbers stand for"));
    std::vector<std::uint8_t> terrains;
    for (const JsonIn& id : std::span(items).subspan(1))
        terrains.push_back(static_cast<std::uint8_t>(requireId(level.terrains, id.text(), id, "terrain")));
    std::vector<std::uint8_t> row =
        readRow(items[0], place.area.width, RowKind::Bytes, static_cast<int>(terrains.size()) - 1);
    for (std::uint8_t& cell : row)
        cell = terrains[cell];
    place.write(level.terrain, row);
}

void readThinWallRow(const JsonIn& json, PlaneRow place, Level& level) {
    const std::vector<std::uint8_t> row = readRow(json, place.area.width, RowKind::Bytes);
    const unsigned stored = level.lattice().storedSides();
    if (std::ranges::any_of(row, [&](unsigned sides) { return (sides & ~stored) != 0; }))
        json.fail(QObject::tr("holds a value with other bits than those of %1, the sides that a cell stores")
                      .arg(stored));
    place.write(level.thinWalls, row);
}

void readCostRow(const JsonIn& json, PlaneRow place, Level& level) {
    std::vector<double> row(place.area.area());
    if (!parseRowText(json.string().toLatin1(), row))
        json.fail(QObject::tr("is not a row of %1 cells").arg(place.area.width));
    if (!std::ranges::all_of(row, [](double cost) { return cost >= 0 && cost <= navlib::kMaxCost; }))
        json.fail(QObject::tr("holds a cost that is not from 0 to a million"));
    place.write(level.costs, row);
}

} // namespace

std::vector<std::uint8_t> readRow(const JsonIn& text, int width, RowKind kind, int highest) {
    std::vector<std::uint8_t> row(static_cast<std::size_t>(width));
    if (!parseRowText(text.string().toLatin1(), row, kind))
        text.fail(QObject::tr("is not a row of %1 cells").arg(width));
    if (highest < 255 && std::ranges::max(row) > highest)
        text.fail(QObject::tr("holds a value above %1").arg(highest));
    return row;
}

void writePlanes(LineWriter& out, const Level& level) {
    RowQuoter mask(RowKind::Mask);
    RowQuoter bytes(RowKind::Bytes);
    writePlane(out, "walls", level, [&](PlaneRow place) { return mask(place.of(level.walls)); });
    writeTerrainPlane(out, level);
    // Even if all are 0, so that the first thin walls or one-way cells of two branches merge.
    writePlane(out, "thinWalls", level, [&](PlaneRow place) { return bytes(place.of(level.thinWalls)); });
    writePlane(out, "exits", level, [&](PlaneRow place) { return bytes(place.of(level.exits)); });
    if (level.costs.isAllZero())
        return;
    writePlane(out, "costs", level, [&](PlaneRow place) {
        QByteArray text = "\"";
        appendRowText(text, place.of(level.costs));
        return text.append('"');
    });
}

void readPlanes(const JsonIn& json, Level& level) {
    readRows(json["walls"], "walls", level, [&](const JsonIn& row, PlaneRow place) {
        place.write(level.walls, readRow(row, place.area.width, RowKind::Mask));
    });
    readRows(json["terrain"], "terrain", level,
             [&](const JsonIn& row, PlaneRow place) { readTerrainRow(row, place, level); });
    readRows(json["thinWalls"], "thinWalls", level,
             [&](const JsonIn& row, PlaneRow place) { readThinWallRow(row, place, level); });
    dropOuterThinWalls(level);
    readRows(json["exits"], "exits", level, [&](const JsonIn& row, PlaneRow place) {
        place.write(level.exits, readRow(row, place.area.width, RowKind::Bytes));
    });
    readRows(json["costs"], "costs", level,
             [&](const JsonIn& row, PlaneRow place) { readCostRow(row, place, level); });
}

void writeLayerRows(LineWriter& out, const CostLayer& layer, const Level& level) {
    RowQuoter bytes(RowKind::Bytes);
    RowQuoter mask(RowKind::Mask);
    // The mask shares the line, since it says what the paint means.
    const bool hasMask = layer.followsWalls() || !layer.corrected.isAllZero();
    writeRows(out, idOf(layer), level, [&](PlaneRow place) -> QByteArray {
        const QByteArray& values = bytes(place.of(layer.painted));
        return hasMask ? QByteArray('[' + values + ", " + mask(place.of(layer.corrected)) + ']') : values;
    });
}

void readLayerRows(const JsonIn& json, CostLayer& layer, const Level& level) {
    if (json["corrected"])
        json["corrected"].fail(QObject::tr("no such key is known"));
    readRows(json["values"], idOf(layer), level, [&](const JsonIn& row, PlaneRow place) {
        const std::vector<JsonIn> texts = row.raw().isArray() ? row.items() : std::vector{row};
        if (texts.empty() || texts.size() > 2)
            row.fail(QObject::tr("must be a row of values, or that and a mask"));
        place.write(layer.painted, readRow(texts[0], place.area.width, RowKind::Bytes));
        if (texts.size() == 2)
            place.write(layer.corrected, readRow(texts[1], place.area.width, RowKind::Mask));
    });
}

} // namespace waypaint
