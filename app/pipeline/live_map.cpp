#include "pipeline/live_map.h"

#include "level/changed_areas.h"
#include "level/parts.h"
#include "level/sunlight.h"
#include "level/user_error.h"
#include "pipeline/to_world.h"

#include "level/world_objects.h"
#include <navlib/cost_table.h>

namespace waypaint {
namespace {

namespace change = navlib::change;

/// Whether changes can lead from one level's map to the other's.
bool haveSameStructure(const Level& a, const Level& b) {
    const auto rules = [](const Profile& p) {
        return std::tie(p.name, p.size, p.moves, p.corners, p.turnCost, p.wallCost, p.wallRange);
    };
    return a.grid == b.grid && a.metric == b.metric && a.diagonal == b.diagonal && a.pay == b.pay &&
           std::ranges::equal(a.terrains, b.terrains, {}, &TerrainType::name, &TerrainType::name) &&
           std::ranges::equal(a.layers, b.layers, {}, &CostLayer::name, &CostLayer::name) &&
           std::ranges::equal(a.profiles, b.profiles, {}, rules, rules);
}

struct LevelChanges {
    std::vector<navlib::Change> list;

    template <class Kind> void addPatches(const Plane& before, const Plane& after, int floor) {
        for (const Rect area : after.differences(before, floor))
            list.emplace_back(Kind{{area, after.read(area, floor), floor}});
    }

    void addPlanes(const Level& before, const Level& after, int floor) {
        addPatches<change::Walls>(before.walls, after.walls, floor);
        addPatches<change::ThinWalls>(before.thinWalls, after.thinWalls, floor);
        addPatches<change::Terrain>(before.terrain, after.terrain, floor);
        addPatches<change::Exits>(before.exits, after.exits, floor);
        for (const Rect area : after.costs.differences(before.costs, floor))
            list.emplace_back(change::BaseCosts{area, after.costs.read(area, floor), floor});
        for (std::size_t layer = 0; layer < after.layers.size(); ++layer) {
            for (const Rect area : changedLayerAreas(before, after, layer, floor)) {
                list.emplace_back(
                    change::LayerValues{static_cast<int>(layer),
                                        {area, layerValues(after, after.layers[layer], area, floor), floor}});
            }
        }
    }

    /// Each profile gets numbers of its own, since no change takes an own number away again.
    void addCosts(const Level& before, const Level& after) {
        for (int profile = 0; profile < countOf(after.profiles); ++profile) {
            const navlib::CostTable old(before.terrains, before.layers, itemAt(before.profiles, profile));
            const navlib::CostTable now(after.terrains, after.layers, itemAt(after.profiles, profile));
            for (int index = 0; index < countOf(now.terrainCosts); ++index) {
                if (const double cost = itemAt(now.terrainCosts, index);
                    cost != itemAt(old.terrainCosts, index))
                    list.emplace_back(change::TerrainCost{index, cost, profile});
            }
            for (int index = 0; index < countOf(now.layerWeights); ++index) {
                if (const double weight = itemAt(now.layerWeights, index);
                    weight != itemAt(old.layerWeights, index))
                    list.emplace_back(change::LayerWeight{index, weight, profile});
            }
        }
    }

    void addObjects(const Level& before, const Level& after) {
        if (after.doors != before.doors)
            list.emplace_back(change::Doors{worldDoors(after)});
        if (after.links != before.links)
            list.emplace_back(change::Links{worldLinks(after)});
        if (after.markers != before.markers)
            list.emplace_back(change::Markers{worldMarkers(after)});
        if (after.zones != before.zones)
            list.emplace_back(change::Zones{worldZones(after)});
        if (std::vector<navlib::Patrol> patrols = worldPatrols(after); patrols != worldPatrols(before))
            list.emplace_back(change::Patrols{std::move(patrols)});
    }
};

} // namespace

std::shared_ptr<navlib::NavMap> LiveMap::beginChange() {
    std::exchange(changed_, {}).request_stop();
    return std::move(map_);
}

LiveMap::Update LiveMap::update(Level level, const Progress& progress) {
    sight_.update(level);
    if (!map_ || !haveSameStructure(level_, level)) {
        beginChange();
        map_ = std::make_shared<navlib::NavMap>(
            orThrow(navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0, .progress = progress})));
        level_ = std::move(level);
        return Update::Baked;
    }
    LevelChanges changes;
    for (int floor = 0; floor < level.grid.floors; ++floor)
        changes.addPlanes(level_, level, floor);
    changes.addCosts(level_, level);
    changes.addObjects(level_, level);
    if (!changes.list.empty()) {
        std::shared_ptr<navlib::NavMap> map = beginChange();
        orThrow(map->apply(changes.list));
        map_ = std::move(map);
    }
    level_ = std::move(level);
    return changes.list.empty() ? Update::Nothing : Update::Patched;
}

} // namespace waypaint
