#pragma once

#include "pipeline/route_query.h"
#include "render/labels.h"
#include "render/viewport.h"

#include <navlib/path.h>

#include <QString>

namespace waypaint {

/// A route as it is to be drawn.
struct DrawnRoute {
    Colour colour = 0xE8467C;
    std::vector<navlib::Waypoint> points = {}; ///< Empty if there is no path.
    std::optional<Cell> start = {};            ///< Without one, the first of the points.
    std::optional<Cell> goal = {};             ///< Without one, the last.
    QString label = {};
    bool stale = false; ///< The path belongs to an earlier state of the level, and is drawn as a faint trace.
    bool selected = false;
    int size = 1;          ///< The agent's.
    bool failing = false;  ///< One of its checks fails.
    bool isBranch = false; ///< Of a route that is drawn too.
    /// Of a patrol: each stop that is one cell, with its number from 1. They are drawn in place of the ends.
    std::vector<std::pair<Cell, int>> stops = {};
};

/// With its colour and its stops, and no path or label.
DrawnRoute drawnStopsOf(const Level& level, const Route& route);

/// Gives the route at `index` the ends of its worst branch, and appends the others, which have no label.
/// If the route is failing, `fails` says which of those are.
void addBranches(std::vector<DrawnRoute>& routes, int index, const RouteResult& answer,
                 const std::function<bool(const RouteResult&)>& fails = {});

/// Draws the routes, and labels them and the level's objects. What runs on other floors is faint. The more
/// there is to draw, the plainer all but the selected route become.
void paintRoutes(QPainter& painter, LabelLayout& labels, const Viewport& view, const Level& level,
                 std::span<const DrawnRoute> routes);

} // namespace waypaint
