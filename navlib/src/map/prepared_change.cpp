#include "data/edit_world.h"
#include "data/validate.h"
#include "map/map_data.h"

namespace navlib {
namespace detail {

/// Changes, and what they make of one revision. It touches nothing that the map's writer does.
struct PreparedData {
    struct Profile {
        std::shared_ptr<const Graph> graph;
        std::shared_ptr<const Index> index = {};
        bool isChanged = false;
    };

    Steps prepareAll();
    Steps prepareGraph(Profile& profile) const;

    std::weak_ptr<const MapData> map;
    std::vector<Change> changes;
    std::shared_ptr<const Revision> base;
    std::shared_ptr<const SharedWorld> world;
    std::vector<Profile> profiles = {};
    Workers alone = {};
    IndexBuilder builder = {};
    Steps steps = {};
    bool isReady = false;
};

Steps PreparedData::prepareGraph(Profile& profile) const {
    const auto graph = std::make_shared<Graph>(*profile.graph);
    const std::vector<Rect> areas = graph->moveTo(world);
    for (const Rect area : areas) {
        for (int y = area.y, rows = std::max(4, 8192 / area.width); y < area.bottom(); y += rows) {
            const Rect strip = area.intersected({area.x, y, area.width, rows});
            graph->refresh({&strip, 1});
            co_yield effortOf(strip.area(), 40);
        }
    }
    graph->finish();
    profile.isChanged = !areas.empty() || !std::ranges::equal(graph->links(), profile.graph->links());
    profile.graph = graph;
}

Steps PreparedData::prepareAll() {
    profiles.clear();
    for (std::size_t i = 0; i < base->profiles.size(); ++i) {
        const BakedProfile& before = base->profiles[i];
        Profile& profile = profiles.emplace_back(Profile{before.graph});
        co_await prepareGraph(profile);
        if (!profile.isChanged || !before.index)
            continue;
        co_await builder.planUpdate(before.index, profile.graph, {base->budgets[i], true},
                                    Dissection::Renew::All, alone);
        co_await builder.fill(alone);
        profile.index = builder.take();
    }
}

} // namespace detail

using namespace detail;

PreparedChange::PreparedChange(std::unique_ptr<PreparedData> data) : data_(std::move(data)) {}
PreparedChange::PreparedChange(PreparedChange&&) noexcept = default;
PreparedChange& PreparedChange::operator=(PreparedChange&&) noexcept = default;
PreparedChange::~PreparedChange() = default;

bool PreparedChange::advance(int work) {
    if (!data_ || data_->isReady)
        return true;
    // Steps that throw are not put back, and so start over.
    Steps steps = data_->steps.isDone() ? data_->prepareAll() : std::move(data_->steps);
    Effort left = work * kMicrosecond;
    data_->isReady = steps.advance(left);
    data_->steps = std::move(steps);
    return data_->isReady;
}

void PreparedChange::finish() {
    while (!advance(std::numeric_limits<int>::max())) {
    }
}

Result<PreparedChange> NavMap::prepare(std::span<const Change> changes) const {
    auto prepared = std::make_unique<PreparedData>();
    prepared->map = data_;
    prepared->changes.assign(changes.begin(), changes.end());
    prepared->base = data_->revisions.share();
    Result<SharedWorld> world = edited(*prepared->base->world, changes);
    NAVLIB_TRY(world);
    prepared->world = std::make_shared<const SharedWorld>(*std::move(world));
    return PreparedChange(std::move(prepared));
}

Result<> NavMap::publish(PreparedChange change) {
    NAVLIB_TRY(MapWriter::check(*data_));
    if (!change.data_ || change.data_->map.lock() != data_)
        return invalid("the change was not prepared for this map");
    change.finish();
    const PreparedData& prepared = *change.data_;
    MapWriter writer(*data_);
    Result<SharedWorld> world = edited(*writer.next().world, prepared.changes);
    NAVLIB_TRY(world);
    writer.setWorld(*std::move(world));
    for (std::size_t i = 0; i < prepared.profiles.size(); ++i) {
        const PreparedData::Profile& profile = prepared.profiles[i];
        if (profile.index && writer.next().budgets[i] == prepared.base->budgets[i]) {
            // The prepared index lacks only what was applied meanwhile, so its age is that of its base.
            writer.moveGraph(i, *profile.graph);
            writer.replaceIndex(i, profile.index, prepared.base->ages[i], prepared.base->budgets[i]);
        } else {
            writer.refreshGraph(i, profile.isChanged ? *profile.graph : *writer.next().profiles[i].graph);
        }
        writer.advanceIndex(i, data_->options.updateWork);
    }
    writer.publish();
    return {};
}

} // namespace navlib
