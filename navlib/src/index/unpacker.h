#pragma once

#include "index/subdomain_search.h"
#include "index/work_list.h"
#include "navlib/path.h"

namespace navlib::detail {

/// Turns a chain of table entries into turning points. It works in rounds, each of which takes one
/// kind of step for all open stretches, so that cache misses overlap and branches are predictable.
class Unpacker {
public:
    /// A position in the path. What is added for a position goes right after it.
    using Position = std::uint32_t;

    /// The position of the start, which is followed by the end.
    static constexpr Position kStart = 0;

    void begin(Cell start, Cell end);
    Position insertAfter(Position position, CellKey key);

    /// The way between two slots of a subdomain, as its tables give it. One of them is an own cell's.
    void addEntry(Position position, const Subdomain& domain, std::size_t from, std::size_t to);
    /// The way between one of a leaf's own cells and a slot on its boundary. Backward, it leads to the cell.
    void addLeafWay(Position position, const Subdomain& leaf, std::size_t own, std::size_t slot, Way way);
    /// The way to the next position, through a subdomain that must be searched.
    void addSearch(Position position, const Subdomain& domain);

    void finish(const Index& index, SubdomainSearch& search, std::vector<Waypoint>& points);

private:
    struct Stop {
        CellKey key;
        Position next;
    };

    /// The way from the stop at `position` to the next, between two slots of a subdomain.
    struct Stretch {
        const Subdomain* domain;
        const void* data; ///< What the next step reads first. It has been prefetched.
        Position position;
        Via via;
        std::uint32_t from;
        std::uint32_t to;
    };

    static Stretch entry(Position position, const Subdomain& domain, std::uint32_t from, std::uint32_t to);
    Position insert(Position position, CellKey key);
    /// Where all cells cost the same and no link helps, an open way of two runs is as cheap as any.
    void takeOpenWays(const Graph& graph);
    void readVias();
    void split();
    void descend();
    void enter();
    void followLeaves();
    void searchSubdomains(const Index& index, SubdomainSearch& search);
    void listPoints(const Graph& graph, std::vector<Waypoint>& points);

    WorkList<Stop> stops_;
    // Stretches by their next step.
    WorkList<Stretch> unread_;
    WorkList<Stretch> throughOwn_;
    WorkList<Stretch> throughChild_;
    WorkList<Stretch> entering_;
    WorkList<Stretch> inLeaves_;
    WorkList<Stretch> toSearch_;
};

} // namespace navlib::detail
