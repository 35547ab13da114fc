#include "level/resize.h"

#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"

namespace waypaint {

void resizeLevel(Level& level, Rect area) {
    orThrow(navlib::checkSize(area.width, area.height, countOf(level.layers)));
    forEachPlane(level, [&]<class Value>(BasicPlane<Value>& plane) {
        plane = plane.isAllZero() ? BasicPlane<Value>(area.width, area.height)
                                  : BasicPlane<Value>(area.width, area.height, plane.read(area));
    });
    removeObjects(level, [&](Cell cell) { return !area.contains(cell); });
    forEachObjectCell(level, [&](Cell& cell) { cell = clampedTo(area, cell) - Cell{area.x, area.y}; });
    level.shift = level.shift - Cell{area.x, area.y};
    navlib::Grid& grid = level.grid;
    grid.width = area.width;
    grid.height = area.height;
    grid.origin = {grid.origin.x + area.x * grid.cellSize.x, grid.origin.y + area.y * grid.cellSize.y};
    if (level.source)
        level.source->offset = level.source->offset - Cell{area.x, area.y};
    if (level.reference) {
        level.reference->offset.x -= area.x;
        level.reference->offset.y -= area.y;
    }
}

} // namespace waypaint
