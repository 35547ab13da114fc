#pragma once

#include "search/flood.h"
#include "search/query_doors.h"

namespace navlib::detail {

/// Gives each unit in a field's blocked list a cost and a first step, as if the list held only the others.
/// No other cell's step leads to a unit.
class UnitSteps {
public:
    explicit UnitSteps(const Graph& graph) : listed_(graph.layout()), own_(graph) {}

    /// The flood has just made the field, with this view and these doors. `units` is on the plane.
    void add(const GraphView& view, const QueryDoors& doors, const FieldFlood& flood,
             const FieldRequest& request, std::span<const Cell> units, Field& field);
    /// Takes them out of the field again.
    void remove(Field& field) const;

private:
    struct WayOut {
        double cost = kUnreachable;
        std::uint8_t step = Field::kNoStep;
        const LinkEdge* link = nullptr;
    };

    const GraphView& viewWithout(Cell position, const QueryDoors& doors, const FieldRequest& request);
    WayOut findWayOut(const GraphView& view, const FieldFlood& flood, Cell position);
    void write(Cell position, const WayOut& way, Field& field);

    CellSet listed_;
    GraphView own_; ///< Blocks only the units near a large one.
    std::vector<Cell> others_;
    std::vector<Cell> exempt_; ///< Positions whose bodies do not count.
    std::vector<WayOut> ways_; ///< From the unit to each position round it.
    std::vector<Cell> queue_;
    std::vector<std::size_t> written_;
};

} // namespace navlib::detail
