#include "formats/mapping/floor_plan.h"

#include "formats/grid_geometry.h"
#include "level/floors.h"
#include "level/parts.h"
#include "level/region.h"

namespace waypaint {

Rect cellsIn(const QRectF& area, const navlib::Grid& grid) {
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
    grid.origin = {grid.origin.x + all.x * grid.cellSize.x, grid.origin.y + all.y * grid.cellSize.y};
    return grid;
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
        for (const Span& span : outside.spans())
            level.walls.fill(span.rect(), 1, index);
    }
    tidyFloorLabels(level);
}

} // namespace waypaint
