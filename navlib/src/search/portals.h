#pragma once

#include "graph/graph_view.h"
#include "index/index_search.h"
#include "index/shortcuts.h"

namespace navlib::detail {

/// Finds cheapest paths through doors that an index has shut. The *portals* are the cells of the shortcuts'
/// sites. A path is the index's from its start to a portal, between portals, and on to its end, and hub
/// labels give each of those costs. So a search of the portals alone is exact. Bounds on whole sites keep it
/// to a few.
class Portals {
public:
    /// One end of a path: its cells, and their label.
    struct End {
        std::span<const Cell> cells;
        const Label& label;
    };

    struct Stop {
        Cell cell;
        bool byIndex; ///< The index's path leads here, and not one edge of the view.
    };

    /// False if they are too many. The index and the shortcuts outlive the other calls.
    bool assign(const Index& index, const Shortcuts& shortcuts, const Graph& graph);

    /// The cheapest path's cost, or infinity. It replaces `stops` by the portals on that path.
    double find(const GraphView& view, End start, End goal, std::vector<Stop>& stops);

private:
    struct Portal {
        Cell cell;
        std::uint32_t site = 0;
        DirectionMask newMoves = 0; ///< Those that the index lacks.
        bool isCheaper = false;     ///< Or it may have a link that the index lacks.
        std::array<bool, 2> isLabelled = {};
    };

    /// A site or a portal in a search.
    struct Node {
        std::uint32_t id = 0;
        double cost = kImpassable;
        int parent = -1;
        bool isDone = false;
    };

    /// Lower bounds at one site, by `Way`: from the start, and to the goal.
    struct Bounds {
        std::array<double, 2> direct;
        std::array<double, 2> best; ///< Through other sites too.
    };

    /// Dijkstra's algorithm on `nodes_`, with an edge between each two.
    template <class CostOf> void spread(const CostOf& costOf);
    bool isOpen(const GraphView& view, std::size_t site) const;
    void boundSites(const GraphView& view, End start, End goal);
    /// Searches the sites that a path of at most `limit` may pass. It gives `best`, unless it finds less.
    double search(const GraphView& view, End start, End goal, double limit, double best,
                  std::vector<Stop>& stops);

    const Label& labelOf(std::size_t portal, Way way);
    double indexCost(End from, End to);
    double indexCost(std::size_t from, std::size_t to);
    double edgeCost(const GraphView& view, std::size_t from, std::size_t to) const;

    const Index* index_ = nullptr;
    const Shortcuts* shortcuts_ = nullptr;
    std::vector<Portal> portals_;
    std::vector<std::uint32_t> firstOfSite_; ///< And an end.
    // These three are filled as they are needed. A negative cost is not known yet.
    std::vector<std::array<Label, 2>> labels_;
    std::vector<float> costs_; ///< A row for each portal.
    std::vector<float> gaps_;  ///< A row for each site.

    std::vector<std::uint32_t> openSites_;
    std::vector<Bounds> bounds_; ///< By site.
    std::vector<Node> nodes_;
    Label::Scratch labelling_;
    IndexSearch search_;
};

} // namespace navlib::detail
