#include "formats/mapping/floor_plan.h"

#include "formats/grid_geometry.h"
#include "level/floors.h"
#include "level/motion.h"
#include "level/parts.h"
#include "level/region.h"

namespace waypaint {

namespace {

Rect hexagonsIn(const QRectF& area, const navlib::Grid& grid) {
    const QPointF pitch = pitchOf(grid);
    // Every other line juts out by half a cell, so a quarter lies midway between the two kinds.
    const QPointF jut(isPointy(grid.shape) ? pitch.x() / 4 : 0, isFlat(grid.shape) ? pitch.y() / 4 : 0);
    const auto lineAt = [&](QPointF corner) {
        const QPointF away = corner - jut - toQPoint(grid.origin);
        return Cell{qRound(away.x() / pitch.x()), qRound(away.y() / pitch.y())};
    };
    const Cell first = lineAt(area.topLeft());
    const Cell end = lineAt(area.bottomRight() - toQPoint(grid.cellSize) + pitch);
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

} // namespace

Rect cellsIn(const QRectF& area, const navlib::Grid& grid) {
    if (grid.shape != navlib::Shape::Square)
        return hexagonsIn(area, grid);
    const QPointF half = toQPoint(grid.cellSize) / 2;
    const Cell first = grid.cellAt(toPoint(area.topLeft() + half));
    const Cell end = grid.cellAt(toPoint(area.bottomRight() + half));
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

navlib::Grid gridOverFloors(navlib::Grid grid, const SourceMap& map) {
    Rect all = grid.bounds();
    for (const SourceFloor& floor : map.floors) {
        for (const QRectF& area : floor.areas)
            all = all.united(cellsIn(area, grid));
    }
    grid.floors = std::max(countOf(map.floors), 1);
    grid.width = all.width;
    grid.height = all.height;
    const QPointF pitch = pitchOf(grid);
    grid.origin = {grid.origin.x + all.x * pitch.x(), grid.origin.y + all.y * pitch.y()};
    grid.shape = shapeFrom(grid.shape, topLeftOf(all));
    return grid;
}

std::vector<PlacedMap> placeMaps(const SourceMap& world, const navlib::Grid& grid) {
    std::vector<PlacedMap> maps;
    for (const JoinedMap& joined : world.maps) {
        PlacedMap map = joined.placed;
        map.area = cellsIn(joined.area, grid);
        map.position = toPoint(world.toWorld().map(joined.corner));
        if (!map.area.empty())
            maps.push_back(std::move(map));
    }
    return maps;
}

void layOutFloors(Level& level, const SourceMap& map) {
    for (const SourceFloor& floor : map.floors) {
        level.floorLabels.push_back(
            {{}, floor.id.isEmpty() ? floorId(Level(), 0) : Id(kSourceIdPrefix) + floor.id.toStdString()});
    }
    for (int index = 0; index < countOf(map.floors); ++index) {
        const SourceFloor& floor = itemAt(map.floors, index);
        if (const std::string name = floor.name.toStdString(); name != floorName(level, index))
            renameFloor(level, index, name);
        Region outside(floor.areas.empty() ? Rect{} : level.grid.bounds());
        for (const QRectF& area : floor.areas)
            outside = outside.subtracted(Region(cellsIn(area, level.grid)));
        fillPlane(level.walls, outside, std::uint8_t{1}, index);
    }
    tidyFloorLabels(level);
}

} // namespace waypaint
