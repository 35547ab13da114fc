#pragma once

#include "graph/graph.h"
#include "navlib/movement.h"
#include "search/cell_polygon.h"

namespace navlib::detail {

/// Moves a disc, and turns it along the walls that it meets. It tests the whole sweep, so no speed takes a
/// body through a wall.
class Slider {
public:
    static constexpr double kMaxRadius = 8;   ///< In `unit`s.
    static constexpr double kMaxLength = 1e5; ///< Likewise.

    explicit Slider(const Grid& grid);

    /// The shorter side of a cell.
    double unit() const { return std::min(grid_.cellSize.x, grid_.cellSize.y); }
    Point slide(const Graph& graph, const SlideRequest& request);

private:
    /// A side that the body cannot cross.
    struct Wall {
        Point begin;
        Point along;
    };

    struct CellWithCentre {
        Cell cell; ///< On the plane.
        Point centre;
    };

    struct Contact {
        double fraction = 1; ///< Of the move.
        Point normal = {};   ///< Away from the wall.
    };

    void gatherWalls(const Graph& graph, CellWithCentre first, Point position, double reach);
    Point advance(Point position, Point wanted, double radius) const;
    Contact firstContact(Point position, Point move, double radius) const;

    Grid grid_;
    CellPolygon polygon_;
    std::array<Direction, 6> sides_{}; ///< The polygon's, on the plane.
    std::vector<CellWithCentre> nearby_;
    std::vector<Wall> walls_;
};

} // namespace navlib::detail
