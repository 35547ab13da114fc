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
        return canRun(view, from, to.cell) || (smoothed && lineCost(view, from, to.cell) != kUnreachable);
    return std::ranges::any_of(view.graph().linksAt(view.layout().idOf(from)), [&](const LinkEdge& link) {
        return link.link == to.link && link.there == view.layout().idOf(to.cell);
    });
}

Result<> checkPath(const GraphView& view, const Path& path) {
    NAVLIB_TRY(checkHeading(path.startHeading));
    NAVLIB_TRY(checkHeading(path.goalHeading));
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        const Waypoint point = path.points[i];
        if (!(i == 0 ? view.fits(point.cell) : canTake(view, path.points[i - 1].cell, point, path.smoothed)))
            return invalid("the path cannot be walked to " + toText(point.cell));
    }
    return {};
}

class Ledger {
public:
    Ledger(const Graph& graph, CostBreakdown& breakdown)
        : world_(graph.world()), graph_(graph), out_(breakdown) {
        CostSources& sources = out_.sources;
        out_.total = sources.distance = sources.adjustments = sources.turns = sources.links = 0;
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
        const bool fixed = valueAt(world_.fixedCosts, id) != 0;
        const std::uint8_t terrain = valueAt(world_.terrain, id);
        double explained =
            fixed ? 1 : graph_.costTable().costBeforeLayers(terrain, valueAt(world_.baseCosts, id));
        out_.sources.terrains[terrain] += length * (explained - 1);
        for (std::size_t layer = 0; layer < world_.layers.size(); ++layer) {
            const std::uint8_t value = valueAt(world_.layers[layer].values, id);
            const double cost = fixed ? 0 : graph_.costTable().layerCost(layer, value);
            out_.exposure[layer] += length * (value / 255.0);
            out_.sources.layers[layer] += length * cost;
            explained += cost;
        }
        if (fixed || explained < kMinCellCost)
            out_.sources.adjustments += length * (graph_.cost(id) - explained);
    }

    /// Books all since the last step as the step to `to`.
    void endStep(Waypoint to) {
        out_.steps.push_back({to, pending_});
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
    TurnMeter turns(graph, path.startHeading);
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Cell from = path.points[i - 1].cell;
        const Waypoint to = path.points[i];
        if (to.link != kNoLink) {
            ledger.addLink(to.link);
            ledger.endStep(to);
            continue;
        }
        ledger.addTurn(turns.face(to.cell - from));
        if (!canRun(view, from, to.cell)) {
            traceLine(view, from, to.cell, [&](CellId id, double length) { ledger.addGround(id, length); });
            ledger.endStep(to);
            continue;
        }
        const unsigned direction = directionIndex(to.cell - from);
        for (Cell cell = from; cell != to.cell;) {
            ledger.addGround(graph.layout().idOf(cell), graph.length(direction) / 2);
            cell = cell + kSteps[direction];
            ledger.addGround(graph.layout().idOf(cell), graph.length(direction) / 2);
            ledger.endStep({cell});
        }
    }
    ledger.addTurn(turns.face(path.goalHeading));
    ledger.finish(path.points.back());
    return {};
}

} // namespace navlib::detail
