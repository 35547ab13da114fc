#pragma once

#include "index/part_search.h"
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
    Position insertAfter(Position position, Spot spot);

    /// The way between two places of a part, as its tables give it. One of them is an own cell's.
    void addEntry(Position position, const Part& part, std::size_t from, std::size_t to);
    /// The way between one of a leaf's own cells and a place on its boundary. Backward, it leads to the cell.
    void addLeafWay(Position position, const Part& leaf, std::size_t own, std::size_t place, Way way);
    /// The way to the next position, through a part that must be searched.
    void addSearch(Position position, const Part& part);

    void finish(const Index& index, PartSearch& search, std::vector<Waypoint>& points);

private:
    struct Stop {
        Spot spot;
        Position next;
    };

    /// The way from the stop at `position` to the next, between two places of a part.
    struct Stretch {
        const Part* part;
        const void* data; ///< What the next step reads first. It has been prefetched.
        Position position;
        Via via;
        std::uint32_t from;
        std::uint32_t to;
    };

    static Stretch entry(Position position, const Part& part, std::uint32_t from, std::uint32_t to);
    Position insert(Position position, Spot spot);
    /// Where all cells cost the same and no link helps, an open way of two runs is as cheap as any.
    void takeOpenWays(const Graph& graph);
    void readVias();
    void split();
    void descend();
    void enter();
    void followLeaves();
    void searchParts(const Index& index, PartSearch& search);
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
