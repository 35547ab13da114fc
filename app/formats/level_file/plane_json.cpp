#include "formats/level_file/plane_json.h"

#include "formats/level_file/common_json.h"

#include <QJsonObject>

namespace waypaint {
namespace {

/// "walls 12", or "walls 12 shift 2,0".
std::string rowKey(const std::string& plane, int y, const Level& level) {
    std::string key = plane + ' ' + std::to_string(y);
    if (level.shift == Cell{})
        return key;
    return key + " shift " + std::to_string(level.shift.x) + ',' + std::to_string(level.shift.y);
}

/// `textOf(row)` gives the JSON for the row's area.
template <class TextOf>
void writeRows(LineWriter& out, const std::string& plane, const Level& level, const TextOf& textOf) {
    for (int y = 0; y < level.grid.height; ++y) {
        // The first hundred rows line up, so that a small level looks like its map.
        out.line(LineWriter::textOf(rowKey(plane, y, level)) + (y < 10 ? ":  " : ": ") +
                 textOf(Rect{0, y, level.grid.width, 1}));
        out.gap();
    }
}

/// Calls `read(json, area)` for each row.
template <class Read>
void readRows(const JsonIn& json, const std::string& plane, const Level& level, const Read& read) {
    if (!json)
        return;
    const char* hint = "; a merge of branches of which one resized the level can cause this";
    if (const qsizetype rows = json.raw().toObject().size(); rows != level.grid.height)
        json.fail(QString("has %1 rows, but the level is %2 high").arg(rows).arg(level.grid.height) + hint);
    for (int y = 0; y < level.grid.height; ++y) {
        const JsonIn row = json[QString::fromStdString(rowKey(plane, y, level))];
        if (!row)
            row.fail(QString("is missing") + hint);
        read(row, Rect{0, y, level.grid.width, 1});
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
    writePlane(out, "terrain", level, [&](Rect area) {
        std::vector<std::uint8_t> row = level.terrain.read(area);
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

void readTerrainRow(const JsonIn& json, Rect area, Level& level) {
    const std::vector<JsonIn> items = json.items();
    if (items.size() < 2 || items.size() > navlib::kMaxTerrains + 1)
        json.fail("must be a row, and then the terrains that its numbers stand for");
    std::vector<std::uint8_t> terrains;
    for (const JsonIn& id : std::span(items).subspan(1))
        terrains.push_back(static_cast<std::uint8_t>(requireId(level.terrains, id.text(), id, "terrain")));
    std::vector<std::uint8_t> row =
        readRow(items[0], area.width, RowKind::Bytes, static_cast<int>(terrains.size()) - 1);
    for (std::uint8_t& cell : row)
        cell = terrains[cell];
    level.terrain.write(area, row);
}

void readCostRow(const JsonIn& json, Rect area, Level& level) {
    std::vector<double> row(area.area());
    if (!parseRowText(json.string().toLatin1(), row))
        json.fail(QString("is not a row of %1 cells").arg(area.width));
    if (!std::ranges::all_of(row, [](double cost) { return cost >= 0 && cost <= navlib::kMaxCost; }))
        json.fail("holds a cost that is not from 0 to a million");
    level.costs.write(area, row);
}

} // namespace

std::vector<std::uint8_t> readRow(const JsonIn& text, int width, RowKind kind, int highest) {
    std::vector<std::uint8_t> row(static_cast<std::size_t>(width));
    if (!parseRowText(text.string().toLatin1(), row, kind))
        text.fail(QString("is not a row of %1 cells").arg(width));
    if (highest < 255 && std::ranges::max(row) > highest)
        text.fail(QString("holds a value above %1").arg(highest));
    return row;
}

void writePlanes(LineWriter& out, const Level& level) {
    RowQuoter mask(RowKind::Mask);
    RowQuoter bytes(RowKind::Bytes);
    writePlane(out, "walls", level, [&](Rect area) { return mask(level.walls.read(area)); });
    writeTerrainPlane(out, level);
    // Even if all are 0, so that the first one-way cells of two branches merge.
    writePlane(out, "exits", level, [&](Rect area) { return bytes(level.exits.read(area)); });
    if (level.costs.isAllZero())
        return;
    writePlane(out, "costs", level, [&](Rect area) {
        QByteArray text = "\"";
        appendRowText(text, level.costs.read(area));
        return text.append('"');
    });
}

void readPlanes(const JsonIn& json, Level& level) {
    readRows(json["walls"], "walls", level, [&](const JsonIn& row, Rect area) {
        level.walls.write(area, readRow(row, area.width, RowKind::Mask));
    });
    readRows(json["terrain"], "terrain", level,
             [&](const JsonIn& row, Rect area) { readTerrainRow(row, area, level); });
    readRows(json["exits"], "exits", level, [&](const JsonIn& row, Rect area) {
        level.exits.write(area, readRow(row, area.width, RowKind::Bytes));
    });
    readRows(json["costs"], "costs", level,
             [&](const JsonIn& row, Rect area) { readCostRow(row, area, level); });
}

void writeLayerRows(LineWriter& out, const CostLayer& layer, const Level& level) {
    RowQuoter bytes(RowKind::Bytes);
    RowQuoter mask(RowKind::Mask);
    // The mask shares the line, since it says what the paint means.
    const bool hasMask = layer.sun || !layer.corrected.isAllZero();
    writeRows(out, idOf(layer), level, [&](Rect area) -> QByteArray {
        const QByteArray& values = bytes(layer.painted.read(area));
        return hasMask ? QByteArray('[' + values + ", " + mask(layer.corrected.read(area)) + ']') : values;
    });
}

void readLayerRows(const JsonIn& json, CostLayer& layer, const Level& level) {
    if (json["corrected"])
        json["corrected"].fail("no such key is known");
    readRows(json["values"], idOf(layer), level, [&](const JsonIn& row, Rect area) {
        const std::vector<JsonIn> texts = row.raw().isArray() ? row.items() : std::vector{row};
        if (texts.empty() || texts.size() > 2)
            row.fail("must be a row of values, or that and a mask");
        layer.painted.write(area, readRow(texts[0], area.width, RowKind::Bytes));
        if (texts.size() == 2)
            layer.corrected.write(area, readRow(texts[1], area.width, RowKind::Mask));
    });
}

} // namespace waypaint
