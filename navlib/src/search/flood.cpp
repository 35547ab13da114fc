#include "search/flood.h"

#include "search/walk.h"

namespace navlib::detail {
namespace {

struct FloodProblem {
    const GraphView& view;
    Way way;
    double maxCost;
    const DenseNodes& nodes;

    template <class Visit> void neighbours(CellId id, const Visit& visit) const {
        if (nodes[id].g <= maxCost)
            view.forEachEdge(id, way, visit);
    }
    static double heuristic(CellId /*id*/) { return 0; }
    static bool isGoal(CellId /*id*/) { return false; }
};

} // namespace

void floodField(const Grid& grid, const GraphView& view, GridSearch& search, const FieldRequest& request,
                Field& field) {
    const Graph& graph = view.graph();
    const Layout& layout = view.layout();
    GridSearch::Core& core = search.core();
    const DenseNodes& nodes = core.nodes();
    const Way way = request.flow == Flow::ToSources ? Way::Backward : Way::Forward;
    FloodProblem problem{view, way, inclusive(request.maxCost), nodes};
    // No move stays within one bucket, so buckets need no order. A cheaper link only reopens a few cells.
    core.reset(Strategy::dijkstra(), {.bucketWidth = graph.minCost() * graph.length(0), .sorted = false});
    for (const Cell source : request.sources) {
        if (view.fits(source))
            core.addStart(problem, layout.idOf(source));
    }
    core.run(problem);

    field.grid = grid;
    field.costs.resize(layout.size());
    field.steps.resize(layout.size());
    field.linkSteps.clear();
    forEachCell(layout.bounds(), [&](Cell cell) {
        const CellId id = layout.idOf(cell);
        const bool reached = nodes.has(id) && nodes[id].g <= problem.maxCost;
        field.costs[id] = reached ? static_cast<float>(nodes[id].g) : kInfinity;
        field.steps[id] = Field::kNoStep;
        if (!reached || nodes[id].parent == kNoNode)
            return;
        const CellId parent = nodes[id].parent;
        const Cell next = layout.cellOf(parent);
        const int link = way == Way::Backward ? linkOfStep(view, id, parent) : linkOfStep(view, parent, id);
        field.steps[id] =
            link == kNoLink ? static_cast<std::uint8_t>(directionOf(next - cell)) : Field::kByLink;
        if (link != kNoLink)
            field.linkSteps.push_back({id, {next, link}});
    });
}

} // namespace navlib::detail
