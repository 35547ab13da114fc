#pragma once

#include "graph/walk.h"

namespace navlib::detail {

/// Tells which runs are *even*: open both ways, and over cells that all cost the same.
class EvenGround {
public:
    explicit EvenGround(const Graph& graph) : graph_(graph) {}
    /// A run must then miss what the view blocks.
    explicit EvenGround(const GraphView& view)
        : graph_(view.graph()), view_(view.blocksAny() ? &view : nullptr) {}

    bool contains(const Cell& cell) const { return graph_.layout().contains(cell); }

    /// It contains both ends. True if the run has no length.
    bool holdsRun(const Cell& from, const Cell& to) const {
        return graph_.isEvenRun(from, to) && (view_ == nullptr || from == to || canRun(*view_, from, to));
    }

    /// The corner of a shortest way of two even runs, if there is one. It may be one of the ends.
    std::optional<Cell> findCorner(const Cell& from, const Cell& to) const {
        for (const Cell& corner : cornersBetween(graph_, from, to)) {
            if (holdsRun(from, corner) && holdsRun(corner, to))
                return corner;
        }
        return std::nullopt;
    }

    /// Appends the turning points of that way, with both of its ends. False if there is none.
    bool appendWay(const Cell& from, const Cell& to, std::vector<Waypoint>& points) const {
        const std::optional<Cell> corner = findCorner(from, to);
        if (!corner)
            return false;
        points.push_back({from});
        if (*corner != from && *corner != to)
            points.push_back({*corner});
        if (to != from)
            points.push_back({to});
        return true;
    }

private:
    const Graph& graph_;
    const GraphView* view_ = nullptr;
};

} // namespace navlib::detail
