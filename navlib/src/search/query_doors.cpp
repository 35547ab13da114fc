#include "search/query_doors.h"

#include "data/validate.h"

namespace navlib::detail {

Result<> checkDoorStates(const SharedWorld& world, std::span<const DoorState> states) {
    for (const DoorState state : states) {
        NAVLIB_TRY(checkIndex(state.door, world.doors.size(), "door"));
    }
    return {};
}

const BakedProfile& QueryDoors::chooseOwn(const BakedProfile& baked, std::span<const DoorState> states) {
    const SharedWorld& world = baked.graph->world();
    for (const Door& door : world.doors)
        open_.push_back(door.open);
    for (const DoorState state : states)
        open_[state.door] = state.open;
    // A view cannot change costs, and a wall cost depends on the doors. Such a graph has just these states.
    const bool mindsWalls = world.profiles[baked.graph->profile()].wallCost > 0;
    const auto needsGraph = [&](DoorState state) {
        return open_[state.door] != world.doors[state.door].open && (mindsWalls || open_[state.door]);
    };
    if (std::ranges::none_of(states, needsGraph))
        return baked;
    if (mindsWalls)
        wanted_ = open_;
    else
        wanted_.assign(open_.size(), true);
    if (source_ != baked.graph || index_ != baked.index || made_ != wanted_)
        refresh(baked);
    return own_;
}

void QueryDoors::refresh(const BakedProfile& baked) {
    constexpr std::size_t kMostSites = 256;
    source_ = nullptr; // Until all is done, since memory may run out.
    auto world = std::make_shared<SharedWorld>(baked.graph->world());
    std::vector<Door> doors = world->doors.items();
    for (std::size_t i = 0; i < doors.size(); ++i)
        doors[i].open = wanted_[i];
    world->doors = std::move(doors);

    const auto graph = std::make_shared<Graph>(own_.graph ? *own_.graph : *baked.graph);
    graph->refresh(graph->moveTo(std::move(world)));
    graph->finish();
    Effort spent = 0;
    const auto shortcuts =
        baked.index ? Shortcuts::find(baked.index, *graph, own_.shortcuts.get(), spent, kMostSites) : nullptr;
    const bool hasPortals = shortcuts && portals_.assign(*baked.index, *shortcuts, *graph);
    own_ = {.graph = graph,
            .leastCostPerLength = leastCostPerLength(*graph),
            .index = shortcuts ? baked.index : nullptr,
            .shortcuts = shortcuts,
            .isOpenGround = baked.isOpenGround,
            .portals = hasPortals ? &portals_ : nullptr};
    made_ = wanted_;
    index_ = baked.index;
    source_ = baked.graph;
}

void QueryDoors::shutIn(GraphView& view) const {
    for (std::size_t i = 0; i < open_.size(); ++i) {
        if (const Door& door = view.world().doors[i]; door.open && !open_[i])
            view.shut(door);
    }
}

} // namespace navlib::detail
