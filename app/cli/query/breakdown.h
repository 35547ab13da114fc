#pragma once

#include "cli/query/session.h"

namespace waypaint::cli {

JsonOut breakdownJson(const navlib::CostBreakdown& breakdown, const QuerySession& session);
void printBreakdown(const navlib::CostBreakdown& breakdown, const QuerySession& session);

} // namespace waypaint::cli
