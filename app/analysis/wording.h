#pragma once

#include "pipeline/route_query.h"

#include <QString>

// How analyses write numbers, cells and outcomes, for the editor and the command line alike.
namespace waypaint {

/// Rounded to at most `decimals`, with no trailing zeros.
QString amountText(double value, int decimals = 2);
/// With its sign, plus too.
QString signedText(double value);
/// "3,4", or "3,4,1" on floor 1.
QString cellText(Cell cell);
/// In quotation marks.
QString quotedName(const std::string& name);

/// Which of the route's branches the answer is for: "from 'North gate'". Empty if it has none.
QString branchText(const Level& level, const Route& route, const RouteResult& answer);

/// The route's cost, or why it has none.
QString outcomeText(const RouteResult& result);

} // namespace waypaint
