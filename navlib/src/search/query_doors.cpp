#include "search/query_doors.h"

#include "data/validate.h"

namespace navlib::detail {
namespace {

/// The graph with these door states. Its own earlier revision, if there is one, is the quicker to start from.
std::shared_ptr<const Graph> withDoors(const std::shared_ptr<const Graph>& source,
                                       const std::vector<bool>& open, const Graph* earlier) {
    if (std::ranges::equal(source->world().doors, open, {}, &Door::open))
        return source;
    auto world = std::make_shared<SharedWorld>(source->world());
    std::vector<Door> doors = world->doors.items();
    for (std::size_t i = 0; i < doors.size(); ++i)
        doors[i].open = open[i];
    world->doors = std::move(doors);
    auto graph = std::make_shared<Graph>(earlier != nullptr ? *earlier : *source);
    graph->refresh(graph->moveTo(std::move(world)));
    graph->finish();
    return graph;
}

} // namespace

Result<> checkDoorStates(const SharedWorld& world, std::span<const DoorState> states) {
    for (const DoorState state : states) {
        NAVLIB_TRY(checkIndex(state.door, world.doors.size(), "door"));
    }
    return {};
}

const BakedProfile* QueryDoors::chooseOwn(const BakedProfile& baked, std::span<const DoorState> states) {
    const SharedWorld& world = baked.graph->world();
    for (const Door& door : world.doors)
        open_.push_back(door.open);
    wanted_[0] = wanted_[1] = open_;
    for (const DoorState state : states)
        open_[state.door] = state.open;
    bool opens = false;
    bool shuts = false;
    for (const DoorState state : states) {
        if (open_[state.door] != world.doors[state.door].open)
            (open_[state.door] ? opens : shuts) = true;
    }
    if (!opens && !shuts)
        return nullptr;
    if (opens)
        wanted_[0].assign(open_.size(), true);
    if (shuts)
        wanted_[1].assign(open_.size(), false);
    // A view cannot change costs, and a wall cost depends on the doors. Such a graph has just these states.
    if (world.profiles[baked.graph->profile()].wallCost > 0)
        wanted_[0] = wanted_[1] = open_;
    Variant& variant = variants_[!shuts ? 0 : !opens ? 1 : 2];
    if (variant.source != baked.graph || variant.index != baked.index || variant.extremes != wanted_)
        variant.refresh(baked, wanted_);
    return &variant.profile;
}

void QueryDoors::Variant::refresh(const BakedProfile& baked, const Extremes& wanted) {
    constexpr std::size_t kMostSites = 512;
    source = nullptr; // Until all is done, since memory may run out.
    const auto graph = withDoors(baked.graph, wanted[0], profile.graph.get());
    shut = wanted[1] == wanted[0] ? graph : withDoors(baked.graph, wanted[1], shut.get());
    Effort spent = 0;
    const auto sites = baked.index ? Shortcuts::findSites(baked.index, *graph, shut.get(),
                                                          profile.shortcuts.get(), spent, kMostSites)
                                   : nullptr;
    profile = baked;
    profile.graph = graph;
    profile.leastCostPerLength = leastCostPerLength(*graph);
    if (sites && portals.assign(*baked.index, *sites, *graph, *shut)) {
        profile.shortcuts = sites;
        profile.portals = &portals;
    } else if (baked.index && graph != baked.graph) {
        profile.shortcuts = Shortcuts::find(baked.index, *graph, sites.get(), spent);
        profile.index = profile.shortcuts ? baked.index : nullptr;
    }
    extremes = wanted;
    index = baked.index;
    source = baked.graph;
}

void QueryDoors::shutIn(GraphView& view) const {
    for (std::size_t i = 0; i < open_.size(); ++i) {
        if (const Door& door = view.world().doors[i]; door.open && !open_[i])
            view.shut(door);
    }
}

} // namespace navlib::detail
