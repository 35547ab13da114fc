#include "level/changed_areas.h"

#include "level/sunlight.h"

namespace waypaint {

std::vector<Rect> changedLayerAreas(const Level& before, const Level& after, std::size_t layer, int floor) {
    const CostLayer& old = before.layers[layer];
    const CostLayer& now = after.layers[layer];
    if (old.sun != now.sun)
        return {after.grid.bounds()};
    std::vector<Rect> areas = now.painted.differences(old.painted, floor);
    if (now.sun) {
        std::ranges::copy(now.corrected.differences(old.corrected, floor), std::back_inserter(areas));
        std::vector<Rect> casters = after.walls.differences(before.walls, floor);
        for (const Rect edges : after.thinWalls.differences(before.thinWalls, floor))
            casters.push_back(edges.grown(1));
        for (const Rect walls : casters)
            areas.push_back(shadowReach(after.lattice(), *now.sun, walls).intersected(after.grid.bounds()));
    }
    return areas;
}

} // namespace waypaint
