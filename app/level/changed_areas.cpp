#include "level/changed_areas.h"

#include "level/sunlight.h"

namespace waypaint {
namespace {

Region indoorsOf(const Level& level, int floor) {
    Region all;
    for (const Zone& zone : level.zones) {
        if (zone.indoors && zone.floor == floor)
            all = all.united(zone.cells);
    }
    return all;
}

} // namespace

std::vector<Rect> changedLayerAreas(const Level& before, const Level& after, std::size_t layer, int floor) {
    const CostLayer& old = before.layers[layer];
    const CostLayer& now = after.layers[layer];
    if (old.sun != now.sun || old.sight != now.sight || old.seen.cells.bounds() != now.seen.cells.bounds())
        return {after.grid.bounds()};
    std::vector<Rect> areas = now.painted.differences(old.painted, floor);
    if (now.followsWalls())
        std::ranges::copy(now.corrected.differences(old.corrected, floor), std::back_inserter(areas));
    if (now.sight)
        std::ranges::copy(now.seen.cells.differences(old.seen.cells, floor), std::back_inserter(areas));
    if (now.sun && before.zones != after.zones) {
        const Region was = indoorsOf(before, floor);
        const Region is = indoorsOf(after, floor);
        if (was != is)
            areas.push_back(was.subtracted(is).bounds().united(is.subtracted(was).bounds()));
    }
    if (now.sun) {
        std::vector<Rect> casters = after.walls.differences(before.walls, floor);
        for (const Rect edges : after.thinWalls.differences(before.thinWalls, floor))
            casters.push_back(edges.grown(1));
        for (const Rect walls : casters)
            areas.push_back(shadowReach(after.lattice(), *now.sun, walls).intersected(after.grid.bounds()));
    }
    return areas;
}

} // namespace waypaint
