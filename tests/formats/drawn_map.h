#pragma once

#include "formats/level_file.h"
#include "formats/reimport.h"
#include "formats/tiled_files.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "support/scratch.h"

// Sources that a test edits between imports.
namespace testing {

using namespace waypaint;

/// A finite Tiled map that a test can edit.
struct DrawnMap {
    static constexpr int kMostGroups = 6;

    struct Thing {
        QByteArray name;
        Cell cell;
    };

    Plane tiles;                 ///< 1 is a wall, and 2 is lava.
    std::map<int, Thing> things; ///< By id.
    std::vector<Edge> fences;    ///< By their stored names.
    navlib::Shape shape = navlib::Shape::Square;
    /// Its groups, lowest first, each by the floor that it has in the members above. None: it has no groups.
    std::vector<int> groups;

    navlib::Grid grid() const {
        return {.width = tiles.width(),
                .height = tiles.height(),
                .cellSize = {16, 16},
                .floors = kMostGroups,
                .shape = shape};
    }

    /// From rows such as "#.~/...".
    explicit DrawnMap(const QString& picture) {
        const QStringList rows = picture.split('/');
        tiles = Plane(countOf(rows.front()), countOf(rows));
        for (int index = 0; index < tiles.width() * tiles.height(); ++index) {
            const Cell cell{index % tiles.width(), index / tiles.width()};
            tiles.set(cell, static_cast<std::uint8_t>(QString(".#~").indexOf(rows[cell.y][cell.x])));
        }
    }

    void resize(Rect area) {
        using enum navlib::Shape;
        Plane resized(area.width, area.height);
        for (int floor = 0; floor < kMostGroups; ++floor)
            resized.write(resized.bounds(), tiles.read(area, floor), floor);
        tiles = resized;
        if (isPointy(shape) && area.y % 2 != 0)
            shape = shape == PointyOdd ? PointyEven : PointyOdd;
        if (isFlat(shape) && area.x % 2 != 0)
            shape = shape == FlatOdd ? FlatEven : FlatOdd;
        for (auto& [id, thing] : things)
            thing.cell = thing.cell - Cell{area.x, area.y};
        std::erase_if(things, [&](const auto& entry) { return !tiles.bounds().contains(entry.second.cell); });
        for (Edge& fence : fences)
            fence.cell = fence.cell - Cell{area.x, area.y};
        std::erase_if(fences, [&](Edge fence) { return !isInnerEdge(grid(), fence); });
    }

    QByteArray layersOf(int floor) const {
        QByteArrayList cells;
        for (const std::uint8_t tile : tiles.read(tiles.bounds(), floor))
            cells << QByteArray::number(tile);
        QString objects;
        for (const auto& [id, thing] : things) {
            const navlib::Point at = grid().centreOf(thing.cell);
            if (thing.cell.floor == floor)
                objects += QString("<object id='%1' name='%2' x='%3' y='%4'/>")
                               .arg(id)
                               .arg(QString(thing.name))
                               .arg(at.x)
                               .arg(at.y);
        }
        QString lines;
        for (const Edge fence : fences) {
            const auto [from, to] = grid().endsOf(fence);
            if (fence.cell.floor == floor)
                lines += QString("<object><polyline points='%1,%2 %3,%4'/></object>")
                             .arg(from.x)
                             .arg(from.y)
                             .arg(to.x)
                             .arg(to.y);
        }
        return csvLayer("Tiles", cells.join(',')) + objectLayer("Fences", lines.toUtf8()) +
               objectLayer("Things", objects.toUtf8());
    }

    QByteArray text() const {
        QByteArray layers = groups.empty() ? layersOf(0) : "";
        for (const int floor : groups)
            layers += QString("<group id='%1' name='Group %1'>").arg(100 + floor).toUtf8() + layersOf(floor) +
                      "</group>";
        QString attributes = QString("width='%1' height='%2' tilewidth='16' tileheight='16'")
                                 .arg(tiles.width())
                                 .arg(tiles.height());
        if (shape != navlib::Shape::Square) {
            attributes +=
                QString(" orientation='hexagonal' hexsidelength='8' staggeraxis='%1' staggerindex='%2'")
                    .arg(isFlat(shape) ? "x" : "y",
                         shape == navlib::Shape::PointyOdd || shape == navlib::Shape::FlatOdd ? "odd"
                                                                                              : "even");
        }
        return tmx(tileset() + layers, attributes.toUtf8());
    }
};

/// An LDtk level one cell high. Each of `enemies` is an iid of one digit, and stands in that column.
inline QByteArray ldtkRow(int worldX, const QByteArray& cells, const QByteArray& enemies = {},
                          const QByteArray& two = "pond") {
    QStringList entities;
    for (const char id : enemies)
        entities << QString("{'__identifier':'Enemy','iid':'e%1','px':[%2,0],'width':8,'height':8,'__"
                            "pivot':[0,0]}")
                        .arg(id)
                        .arg((id - '0') * 8);
    const qsizetype width = cells.count(',') + 1;
    const QString layer = QString("'__cWid':%1,'__cHei':1,'__gridSize':8,'layerDefUid'").arg(width);
    return json(
        QString("{'worldLayout':'Free','defs':{'layers':[{'uid':1,'intGridValues':[{'value':1},{'value':2,'"
                "identifier':'%1'}]},{'uid':2}]},"
                "'levels':[{'identifier':'A','worldX':%2,'worldY':0,'pxWid':%3,'pxHei':8,'layerInstances':["
                "{'__identifier':'E','__type':'Entities',%4:2,'entityInstances':[%5]},"
                "{'__identifier':'Grid','__type':'IntGrid',%4:1,'intGridCsv':[%6]}]}]}")
            .arg(two, QString::number(worldX), QString::number(width * 8), layer, entities.join(','), cells)
            .toUtf8());
}

inline Level importDrawn(const Scratch& scratch, const DrawnMap& map) {
    Mapping mapping{
        {{"Tiles:tile=0"}, {"Tiles:tile=1", Role::Terrain, "Lava", 9}, {"Things", Role::Marker}, {"Fences"}}};
    mapping.floors = !map.groups.empty();
    return importLevel(scratch.write("map.tmx", map.text()), mapping).level;
}

/// By way of the level's file, as between two days' work.
inline Level reimportFrom(const Level& level, const QByteArray& text, std::optional<Cell> shift = {}) {
    writeFile(QString::fromStdString(level.source->path), text);
    return reimportLevel(decodeLevel(encodeLevel(level, {}), {}), {shift}).level;
}

} // namespace testing
