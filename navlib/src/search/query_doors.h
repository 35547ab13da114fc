#pragma once

#include "navlib/path_request.h"
#include "search/baked_profile.h"
#include "search/portals.h"

namespace navlib::detail {

Result<> checkDoorStates(const SharedWorld& world, std::span<const DoorState> states);

/// Gives one query its own door states, with the map's own index. A view can only take away, so a query that
/// opens a door gets a graph with every door open, and its view shuts the rest.
class QueryDoors {
public:
    /// What the query should ask in place of `baked`. It lasts until the next call. The states are checked.
    const BakedProfile& choose(const BakedProfile& baked, std::span<const DoorState> states) {
        open_.clear();
        const BakedProfile* own = states.empty() ? nullptr : chooseOwn(baked, states);
        return own != nullptr ? *own : baked;
    }
    /// Then shuts the doors that its graph has open and the query has not.
    void shutIn(GraphView& view) const;

    /// By door; empty if the query has no states of its own.
    const std::vector<bool>& open() const { return open_; }

private:
    /// By door: its state in the most open graph that a query may see, and in the most shut.
    using Extremes = std::array<std::vector<bool>, 2>;

    /// What serves the queries between two extremes. It is kept, and follows the map's changes.
    struct Variant {
        void refresh(const BakedProfile& baked, const Extremes& wanted);

        // What the rest was made from.
        Extremes extremes;
        std::shared_ptr<const Graph> source;
        std::shared_ptr<const Index> index;

        BakedProfile profile;
        std::shared_ptr<const Graph> shut;
        Portals portals;
    };

    /// Null if the states are the map's.
    const BakedProfile* chooseOwn(const BakedProfile& baked, std::span<const DoorState> states);

    std::vector<bool> open_;
    Extremes wanted_;
    /// For queries that open doors, that shut some, and that do both. Which one serves a query depends on
    /// nothing else, so earlier queries cannot change its choice among equal paths.
    std::array<Variant, 3> variants_;
};

} // namespace navlib::detail
