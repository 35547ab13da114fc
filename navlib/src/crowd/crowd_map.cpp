#include "crowd/crowd_map.h"

#include "map/map_data.h"

namespace navlib::detail {
namespace {

std::vector<CellId> bodyOf(const Graph& graph, int size) {
    std::vector<CellId> body;
    forEachCell(graph.lattice().bodyBounds({}, size), [&](Cell offset) {
        if (graph.covers({}, offset))
            body.push_back(graph.layout().idOf(offset));
    });
    return body;
}

} // namespace

CrowdMap::CrowdMap(const NavMap& map)
    : map_(MapData::share(map)),
      embedding_(map.world().grid),
      kinds_(map.world().profiles.size()),
      queries_(kinds_.size()) {
    catchUp();
}

CrowdMap::CrowdMap(const CrowdMap& other)
    : map_(MapData::share(other.map_)),
      revision_(other.revision_),
      changes_(other.changes_),
      world_(other.world_),
      embedding_(other.embedding_),
      kinds_(other.kinds_),
      queries_(kinds_.size()) {
    for (int profile = 0; profile < std::ssize(kinds_); ++profile) {
        if (kinds_[profile].held)
            queries_[profile] = *Query::forProfile(map_, profile);
    }
}

void CrowdMap::catchUp(std::optional<int> profile) {
    const bool isNew = profile && !queries_[*profile];
    if (world_ && !isNew && revision_ == map_.revision())
        return;
    if (isNew)
        queries_[*profile] = *Query::forProfile(map_, *profile);
    const std::shared_ptr<const Revision> latest = MapData::of(map_)->revisions.share();
    if (world_ && !world_->markers.sharesWith(latest->world->markers))
        changes_ = kAllProfiles;
    world_ = latest->world;
    revision_ = latest->number;
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        if (!queries_[i])
            continue;
        AgentKind& kind = kinds_[i];
        const std::shared_ptr<const Graph>& graph = latest->profiles[i].graph;
        if (!kind.held)
            kind.body = bodyOf(*graph, world_->profiles[i].size);
        else if (kind.held != graph)
            changes_ |= ProfileMask{1} << i;
        kind.held = graph;
        for (const unsigned d : {0U, 1U})
            kind.evenCosts[d] =
                graph->isUniform() ? static_cast<float>(graph->length(d) * graph->minCost()) : 0;
    }
}

Point CrowdMap::positionOf(CellId id, int profile) const {
    const std::vector<CellId>& body = kind(profile).body;
    const Point first = world_->grid.centreOf(cellOf(id + body.front()));
    if (body.size() == 1)
        return first;
    const Point last = world_->grid.centreOf(cellOf(id + body.back()));
    return {(first.x + last.x) / 2, (first.y + last.y) / 2};
}

} // namespace navlib::detail
