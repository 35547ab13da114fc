#pragma once

#include "navlib/path_request.h"
#include "search/baked_profile.h"
#include "search/portals.h"

namespace navlib::detail {

Result<> checkDoorStates(const SharedWorld& world, std::span<const DoorState> states);

/// Gives one query its own door states, with the map's own index. A view can only take away, so a query that
/// opens a door gets a graph with every door open, and its view shuts the rest. That graph is kept, and
/// follows the map's changes.
class QueryDoors {
public:
    /// What the query should ask in place of `baked`. It lasts until the next call. The states are checked.
    const BakedProfile& choose(const BakedProfile& baked, std::span<const DoorState> states) {
        open_.clear();
        return states.empty() ? baked : chooseOwn(baked, states);
    }
    /// Then shuts the doors that its graph has open and the query has not.
    void shutIn(GraphView& view) const;

    /// By door; empty if the query has no states of its own.
    const std::vector<bool>& open() const { return open_; }

private:
    const BakedProfile& chooseOwn(const BakedProfile& baked, std::span<const DoorState> states);
    void refresh(const BakedProfile& baked);

    std::vector<bool> open_;
    std::vector<bool> wanted_; ///< The door states that `own_` needs.
    // `own_` was made from these.
    std::vector<bool> made_;
    std::shared_ptr<const Graph> source_;
    std::shared_ptr<const Index> index_;
    BakedProfile own_;
    Portals portals_;
};

} // namespace navlib::detail
