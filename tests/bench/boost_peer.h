#pragma once

#include "levels.h"

#include <memory>

namespace bench {

/// Boost.Graph's searches over the first profile's graph, held as compressed sparse rows.
class BoostPeer {
public:
    explicit BoostPeer(const NavMap& map);
    ~BoostPeer();

    /// The cost by `astar_search`, which also leaves the path as parent links.
    double findPath(Trip trip);
    /// Costs and parent links for the whole map, by `dijkstra_shortest_paths`.
    void findField(Cell source);

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

} // namespace bench
