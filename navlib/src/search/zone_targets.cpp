#include "search/zone_targets.h"

#include <algorithm>

namespace navlib::detail {

Result<> checkZone(const SharedWorld& world, InZone goal) {
    if (std::ranges::any_of(world.zones, [&](const Zone& zone) { return isNamedBy(zone, goal); }))
        return {};
    return Error{ErrorCode::UnknownName, "no zone has the name or the tag '" + std::string(goal.name) + "'"};
}

const ZoneTargets::ZoneCells& ZoneTargets::cellsOf(const Graph& graph, int zone) {
    if (!zones_.sharesWith(graph.world().zones)) {
        cells_.assign(graph.world().zones.size(), {});
        zones_ = graph.world().zones;
    }
    if (!cells_[zone].cells.empty())
        return cells_[zone];
    const Layout& layout = graph.layout();
    ZoneCells own;
    for (const Cell cell : zones_[zone].cells)
        own.cells.push_back(layout.idOf(graph.embedding().toPlane(cell)));
    std::ranges::sort(own.cells);
    for (const CellId id : own.cells) {
        const auto leadsOut = [&](Cell step) {
            const Cell next = layout.cellOf(id) + step;
            return layout.contains(next) && !std::ranges::binary_search(own.cells, layout.idOf(next));
        };
        if (std::ranges::any_of(kSteps, leadsOut))
            own.rim.push_back(layout.cellOf(id));
    }
    return cells_[zone] = std::move(own);
}

void ZoneTargets::addAll(const Graph& graph, InZone goal, std::vector<Target>& targets) {
    for (int zone = 0; zone < std::ssize(graph.world().zones); ++zone) {
        if (!isNamedBy(graph.world().zones[zone], goal))
            continue;
        for (const CellId id : cellsOf(graph, zone).cells)
            targets.push_back({graph.layout().cellOf(id), zone});
    }
}

void ZoneTargets::addWaysIn(const Graph& graph, InZone goal, std::span<const Cell> starts,
                            std::vector<Target>& targets) {
    for (int zone = 0; zone < std::ssize(graph.world().zones); ++zone) {
        if (!isNamedBy(graph.world().zones[zone], goal))
            continue;
        const ZoneCells& own = cellsOf(graph, zone);
        const auto addIfInside = [&](CellId id) {
            if (std::ranges::binary_search(own.cells, id))
                targets.push_back({graph.layout().cellOf(id), zone});
        };
        for (const Cell cell : own.rim)
            targets.push_back({cell, zone});
        for (const Cell start : starts)
            addIfInside(graph.layout().idOf(start));
        for (const LinkEdge& link : graph.links())
            addIfInside(link.there);
    }
}

} // namespace navlib::detail
