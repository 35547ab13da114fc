#pragma once

#include "pipeline/export_level.h"

#include <navlib/query.h>

namespace waypaint {

// One profile's cell costs, with doors in their first state. Each gives a sentence that says how
// to read the file.

QString exportCostTable(const Level& level, const QString& path, const ExportOptions& options);
QString exportCostImage(const Level& level, const QString& path, const ExportOptions& options);

/// Calls `visit` with each row of the query's grid, from the top.
void inspectRows(navlib::Query& query, const navlib::Grid& grid,
                 const std::function<void(std::span<const navlib::CellInfo>)>& visit);

} // namespace waypaint
