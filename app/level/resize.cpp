#include "level/resize.h"

#include "level/motion.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "level/user_error.h"

namespace waypaint {

namespace {

/// How far a grid's origin moves when `corner` becomes its cell 0,0: in cell sizes, with y down.
navlib::Point originShift(const navlib::Grid& grid, Cell corner) {
    navlib::Grid unit{.shape = grid.shape, .projection = grid.projection, .hexSide = grid.hexSide};
    const navlib::Point before = unit.centreOf(corner);
    unit.shape = shapeFrom(grid.shape, corner);
    const navlib::Point after = unit.centreOf({});
    return {before.x - after.x, before.y - after.y};
}

} // namespace

void resizeLevel(Level& level, Rect area) {
    const Cell corner{area.x, area.y};
    const navlib::Point shift = originShift(level.grid, corner);
    navlib::Grid grid = level.grid;
    grid.width = area.width;
    grid.height = area.height;
    grid.shape = shapeFrom(grid.shape, corner);
    grid.origin.x += shift.x * grid.cellSize.x;
    grid.origin.y += (grid.yUp ? -shift.y : shift.y) * grid.cellSize.y;
    orThrow(navlib::checkSize(grid, countOf(level.layers)));
    forEachPlane(level, [&]<class Value>(BasicPlane<Value>& plane) {
        BasicPlane<Value> resized(area.width, area.height);
        for (int floor = 0; floor < grid.floors; ++floor) {
            if (!plane.floor(floor).isAllZero())
                resized.write(grid.bounds(), plane.read(area, floor), floor);
        }
        plane = std::move(resized);
    });
    removeObjects(level, [&](Cell cell) { return !area.contains(cell); });
    forEachObjectCell(level, [&](Cell& cell) { cell = clampedTo(area, cell) - corner; });
    level.grid = grid;
    dropOuterEdges(level);
    level.shift = level.shift - corner;
    if (level.source)
        level.source->offset = level.source->offset - corner;
    if (level.reference) {
        level.reference->offset.x -= shift.x;
        level.reference->offset.y -= shift.y;
    }
}

} // namespace waypaint
