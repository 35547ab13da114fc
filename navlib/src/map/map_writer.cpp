#include "data/validate.h"
#include "map/map_data.h"

namespace navlib::detail {

Result<> MapWriter::check(const MapData& map) {
    if (map.writer == std::this_thread::get_id())
        return invalid("a map cannot be changed from inside one of its own changes");
    return {};
}

MapWriter::MapWriter(MapData& map)
    : map_(map), lock_(map.writing), next_(std::make_shared<Revision>(map.revisions.latest())) {
    map.writer = std::this_thread::get_id();
    map.revisions.collect();
}

void MapWriter::setWorld(SharedWorld world) {
    next_->world = std::make_shared<const SharedWorld>(std::move(world));
    ++next_->number;
}

void MapWriter::moveGraph(std::size_t profile, const Graph& from) {
    const auto graph = std::make_shared<Graph>(from);
    graph->refresh(graph->moveTo(next_->world));
    graph->finish();
    next_->profiles[profile].graph = graph;
}

std::size_t MapWriter::refreshGraph(std::size_t profile, const Graph& from) {
    moveGraph(profile, from);
    const Graph& latest = *map_.revisions.latest().profiles[profile].graph;
    const std::size_t changed = next_->profiles[profile].graph->differences(latest).size();
    next_->ages[profile].edits += changed > 0 ? 1 : 0;
    next_->ages[profile].cells += changed;
    return changed;
}

void MapWriter::advanceIndex(std::size_t profile, std::int64_t work, bool idle) {
    BakedProfile& baked = next_->profiles[profile];
    baked = map_.keepers[profile].advance(baked.graph, next_->ages[profile], work * kMicrosecond, idle);
}

void MapWriter::finishIndex(std::size_t profile) {
    Workers workers(map_.options);
    BakedProfile& baked = next_->profiles[profile];
    baked = map_.keepers[profile].finish(baked.graph, next_->ages[profile], workers);
}

void MapWriter::replaceIndex(std::size_t profile, std::shared_ptr<const Index> index, IndexKeeper::Age age,
                             std::size_t budget) {
    map_.keepers[profile].reset(std::move(index), age, budget, *next_->profiles[profile].graph);
    next_->budgets[profile] = budget;
}

void MapWriter::publish() {
    map_.revisions.reserve();
    if (const auto& before = map_.revisions.latest().world; before != next_->world)
        next_->world->update(map_.world, *before);
    map_.revisions.publish(std::move(next_));
}

} // namespace navlib::detail
