#include "search/explain.h"

#include "data/validate.h"
#include "graph/walk.h"
#include "navlib/field.h"

namespace navlib::detail {
namespace {

bool canTake(const GraphView& view, Cell from, Waypoint to, bool smoothed) {
    if (!view.fits(to.cell) || to.cell == from)
        return false;
    if (to.link == kNoLink)
        return canCross(view, from, to.cell, smoothed);
    return std::ranges::any_of(view.graph().linksAt(view.layout().idOf(from)), [&](const LinkEdge& link) {
        return link.link == to.link && link.there == view.layout().idOf(to.cell);
    });
}

Waypoint inPlane(const Graph& graph, Waypoint point) {
    return {graph.embedding().toPlane(point.cell), point.link};
}

Result<> checkPath(const GraphView& view, const Path& path) {
    NAVLIB_TRY(checkHeading(view.world().grid, path.startHeading));
    NAVLIB_TRY(checkHeading(view.world().grid, path.goalHeading));
    Cell from;
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        const Waypoint to = inPlane(view.graph(), path.points[i]);
        if (!(i == 0 ? view.fits(to.cell) : canTake(view, from, to, path.smoothed)))
            return invalid("the path cannot be walked to " + toText(path.points[i].cell));
        from = to.cell;
    }
    return {};
}

class Ledger {
public:
    Ledger(const Graph& graph, CostBreakdown& breakdown)
        : world_(graph.world()), graph_(graph), out_(breakdown) {
        CostSources& sources = out_.sources;
        out_.total = sources.distance = sources.adjustments = sources.turns = sources.links =
            sources.nearWalls = 0;
        sources.terrains.assign(world_.terrains.size(), 0);
        sources.layers.assign(world_.layers.size(), 0);
        out_.exposure.assign(world_.layers.size(), 0);
        out_.steps.clear();
    }

    void addTurn(double cost) {
        out_.sources.turns += cost;
        pending_ += cost;
    }

    void addLink(int link) {
        out_.sources.links += world_.links[link].cost;
        pending_ += world_.links[link].cost;
    }

    void addGround(CellId id, double length) {
        pending_ += length * graph_.cost(id);
        out_.sources.distance += length;
        const double nearWalls = graph_.nearWallCost(id);
        out_.sources.nearWalls += length * nearWalls;
        const std::size_t index = graph_.embedding().indexOf(id);
        const bool fixed = valueAt(world_.fixedCosts, index) != 0;
        const std::uint8_t terrain = valueAt(world_.terrain, index);
        double explained =
            fixed ? 1 : graph_.costTable().costBeforeLayers(terrain, valueAt(world_.baseCosts, index));
        out_.sources.terrains[terrain] += length * (explained - 1);
        for (std::size_t layer = 0; layer < world_.layers.size(); ++layer) {
            const std::uint8_t value = valueAt(world_.layers[layer].values, index);
            const double cost = fixed ? 0 : graph_.costTable().layerCost(layer, value);
            out_.exposure[layer] += length * (value / 255.0);
            out_.sources.layers[layer] += length * cost;
            explained += cost;
        }
        if (fixed || explained < kMinCellCost)
            out_.sources.adjustments += length * (graph_.cost(id) - nearWalls - explained);
    }

    /// Books all since the last step as the step to `to`.
    void endStep(Waypoint to) {
        out_.steps.push_back({{graph_.embedding().toGrid(to.cell), to.link}, pending_});
        out_.total += std::exchange(pending_, 0);
    }

    /// Books a last turn. On the spot, that is a step of its own.
    void finish(Waypoint end) {
        if (out_.steps.empty() && pending_ > 0) {
            endStep(end);
        } else if (!out_.steps.empty()) {
            out_.steps.back().cost += pending_;
            out_.total += pending_;
        }
    }

private:
    const SharedWorld& world_;
    const Graph& graph_;
    CostBreakdown& out_;
    double pending_ = 0;
};

} // namespace

Result<> explainPath(const GraphView& view, const Path& path, CostBreakdown& breakdown) {
    NAVLIB_TRY(checkPath(view, path));
    const Graph& graph = view.graph();
    Ledger ledger(graph, breakdown);
    if (path.points.empty())
        return {};
    TurnMeter turns(graph, graph.embedding().toPlane(path.startHeading));
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Cell from = inPlane(graph, path.points[i - 1]).cell;
        const Waypoint to = inPlane(graph, path.points[i]);
        if (to.link != kNoLink) {
            ledger.addLink(to.link);
            ledger.endStep(to);
            continue;
        }
        ledger.addTurn(turns.face(to.cell - from));
        if (!canRun(view, from, to.cell)) {
            traceLine(view, from, to.cell, [&](CellId id, double length) {
                ledger.addGround(
                    chargedCell(graph, id, graph.layout().idOf(from), graph.layout().idOf(to.cell)), length);
            });
            ledger.endStep(to);
            continue;
        }
        const unsigned direction = directionIndex(to.cell - from);
        for (Cell cell = from; cell != to.cell;) {
            const CellId left = graph.layout().idOf(cell);
            const CellId entered = graph.layout().neighbour(left, direction);
            for (const CellId id : {left, entered})
                ledger.addGround(chargedCell(graph, id, left, entered), graph.length(direction) / 2);
            cell = cell + kSteps[direction];
            ledger.endStep({cell});
        }
    }
    ledger.addTurn(turns.face(graph.embedding().toPlane(path.goalHeading)));
    ledger.finish(inPlane(graph, path.points.back()));
    return {};
}

} // namespace navlib::detail
