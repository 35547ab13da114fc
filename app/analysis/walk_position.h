#pragma once

#include "pipeline/route_query.h"

namespace waypaint {

/// A place on the straight way from one cell to another.
struct WalkPosition {
    Cell from;
    Cell to;
    double share = 0;
};

/// Where an agent on the path stands once it has spent this much of the cost. So at an even rate of spending
/// it is slow where the ground is dear.
inline WalkPosition positionAfter(const RouteResult& answer, double spent) {
    Cell at = answer.path.points.front().cell;
    for (const navlib::StepCost& step : answer.breakdown.steps) {
        if (spent < step.cost)
            return {at, step.to.cell, spent / step.cost};
        spent -= step.cost;
        at = step.to.cell;
    }
    return {at, at};
}

} // namespace waypaint
