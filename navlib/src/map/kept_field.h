#pragma once

#include "map/change_log.h"
#include "search/unit_steps.h"

namespace navlib::detail {

/// What a field that repairs itself remembers: its flood, and what that was made from.
class KeptField {
public:
    KeptField(const std::shared_ptr<MapData>& map, const Graph& graph)
        : units(graph), map_(map), profile_(graph.profile()) {}

    bool serves(const std::shared_ptr<MapData>& map, int profile) const {
        return profile == profile_ && !map.owner_before(map_) && !map_.owner_before(map);
    }

    /// Fills or repairs the field, but for its units' own steps. The view has the request's blocked cells.
    void update(const GraphView& view, const FieldRequest& request, const Revision& now, ChangeLog& changes,
                Field& field);

    FieldFlood flood;
    UnitSteps units;

private:
    bool isSameQuestion(const FieldRequest& request) const;
    /// False if they are so large that a new field is quicker, as they are for an unknown change.
    bool findAreas(const Graph& graph, std::span<const ChangeLog::Entry> changes);

    std::weak_ptr<MapData> map_;
    int profile_;
    std::optional<std::uint64_t> revision_; ///< Set while the flood and the field are whole.
    double maxCost_ = 0;
    Flow flow_ = Flow::ToSources;
    bool cutsPastBlocked_ = false;
    std::vector<Cell> sources_;
    std::vector<double> sourceCosts_;
    std::vector<DoorState> doors_;
    std::vector<CellId> blocked_; ///< Sorted, as is the next.
    std::vector<CellId> blockedBefore_;
    std::vector<CellId> moved_;
    std::vector<Rect> areas_;
};

} // namespace navlib::detail
