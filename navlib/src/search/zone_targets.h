#pragma once

#include "search/targets.h"

namespace navlib::detail {

inline bool isNamedBy(const Zone& zone, InZone goal) {
    return zone.name == goal.name || (!zone.tag.empty() && zone.tag == goal.name);
}

/// An error unless it names a zone.
Result<> checkZone(const SharedWorld& world, InZone goal);

/// Lists zones as targets. It keeps the shape of each that it has been asked for, until the zones change.
class ZoneTargets {
public:
    void addAll(const Graph& graph, InZone goal, std::vector<Target>& targets);
    /// Only the cells where a path can first be in a zone: its rim, the ends of links, and the starts.
    void addWaysIn(const Graph& graph, InZone goal, std::span<const Cell> starts,
                   std::vector<Target>& targets);

private:
    struct ZoneCells {
        std::vector<CellId> cells; ///< Sorted.
        std::vector<Cell> rim;
    };

    const ZoneCells& cellsOf(const Graph& graph, int zone);

    SharedList<Zone> zones_;
    std::vector<ZoneCells> cells_; ///< By zone.
};

} // namespace navlib::detail
