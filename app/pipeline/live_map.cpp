#include "pipeline/live_map.h"

#include "level/changed_areas.h"
#include "level/parts.h"
#include "level/sunlight.h"
#include "level/user_error.h"
#include "pipeline/to_world.h"

#include <navlib/cost_table.h>

namespace waypaint {
namespace {

namespace change = navlib::change;

/// Whether changes can lead from one level's map to the other's.
bool haveSameStructure(const Level& a, const Level& b) {
    const auto rules = [](const Profile& p) {
        return std::tie(p.name, p.size, p.moves, p.corners, p.turnCost);
    };
    return a.grid == b.grid && a.metric == b.metric &&
           std::ranges::equal(a.terrains, b.terrains, {}, &TerrainType::name, &TerrainType::name) &&
           std::ranges::equal(a.layers, b.layers, {}, &CostLayer::name, &CostLayer::name) &&
           std::ranges::equal(a.profiles, b.profiles, {}, rules, rules);
}

struct LevelChanges {
    std::vector<navlib::Change> list;
    std::size_t cells = 0; ///< About how many are affected.

    change::Patch patch(Rect area, std::vector<std::uint8_t> values) {
        cells += area.area();
        return {area, std::move(values)};
    }

    void addPlanes(const Level& before, const Level& after) {
        for (const Rect area : after.walls.differences(before.walls))
            list.emplace_back(change::Walls{patch(area, after.walls.read(area))});
        for (const Rect area : after.terrain.differences(before.terrain))
            list.emplace_back(change::Terrain{patch(area, after.terrain.read(area))});
        for (const Rect area : after.exits.differences(before.exits))
            list.emplace_back(change::Exits{patch(area, after.exits.read(area))});
        for (std::size_t layer = 0; layer < after.layers.size(); ++layer) {
            for (const Rect area : changedLayerAreas(before, after, layer)) {
                list.emplace_back(change::LayerValues{
                    static_cast<int>(layer), patch(area, layerValues(after, after.layers[layer], area))});
            }
        }
    }

    /// Each profile gets numbers of its own, since no change takes an own number away again.
    void addCosts(const Level& before, const Level& after) {
        const std::size_t count = list.size();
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
        if (list.size() > count)
            cells += after.grid.cellCount();
    }

    void addObjects(const Level& before, const Level& after) {
        if (after.doors != before.doors)
            list.emplace_back(change::Doors{after.doors});
        if (after.links != before.links)
            list.emplace_back(change::Links{after.links});
        if (after.markers != before.markers)
            list.emplace_back(change::Markers{after.markers});
    }
};

} // namespace

LiveMap::Update LiveMap::bake(const Level& level, const Progress& progress) {
    stopIndexing();
    map_.reset();
    indexing_ = {};
    indexed_ = false;
    map_ = std::make_shared<navlib::NavMap>(
        orThrow(navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0, .progress = progress})));
    level_ = level;
    return Update::Baked;
}

bool LiveMap::patchWithin(Milliseconds patience, std::vector<navlib::Change> changes) {
    std::erase_if(givenUp_,
                  [](const auto& old) { return old.wait_for(Milliseconds(0)) == std::future_status::ready; });
    auto patching = std::async(std::launch::async, [map = map_, list = std::move(changes)]() mutable {
        return std::exchange(map, nullptr)->apply(list);
    });
    if (patching.wait_for(patience) == std::future_status::timeout) {
        givenUp_.push_back(std::move(patching));
        return false;
    }
    orThrow(patching.get());
    return true;
}

LiveMap::Update LiveMap::update(const Level& level, const Progress& progress,
                                std::optional<Milliseconds> patience) {
    if (!map_ || !haveSameStructure(level_, level))
        return bake(level, progress);
    LevelChanges changes;
    changes.addPlanes(level_, level);
    changes.addCosts(level_, level);
    changes.addObjects(level_, level);
    if (changes.list.empty()) {
        level_ = level;
        return Update::Nothing;
    }
    stopIndexing();
    // After a sweeping change, such as a step of the sun, A* answers sooner than the index is redone.
    if (!indexed_ || changes.cells > level.grid.cellCount() / 8)
        dropIndex();
    if (!indexed_ || !patience)
        orThrow(map_->apply(changes.list));
    else if (!patchWithin(*patience, std::move(changes.list)))
        return bake(level, progress);
    level_ = level;
    return Update::Patched;
}

void LiveMap::startIndexing(Progress progress, std::function<void(bool)> finished) {
    stopping_ = false;
    indexing_ =
        std::async(std::launch::async, [this, report = std::move(progress), end = std::move(finished)] {
            const auto proceed = [&](double share) { return !stopping_ && report(share); };
            // One thread, which leaves a processor to the designer.
            indexed_ = static_cast<bool>(
                map_->rebuildIndex({.threads = 1, .expectUpdates = true, .progress = proceed}));
            end(indexed_);
        });
}

void LiveMap::dropIndex() {
    stopIndexing();
    indexing_ = {};
    if (indexed_.exchange(false))
        orThrow(map_->rebuildIndex({.memoryBudget = 0}));
}

void LiveMap::stopIndexing() {
    stopping_ = true;
    if (indexing_.valid())
        indexing_.wait();
}

} // namespace waypaint
