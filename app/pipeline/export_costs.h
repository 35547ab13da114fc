#pragma once

#include "pipeline/export_level.h"

namespace waypaint {

// One profile's cell costs on one floor, with doors in their first state. Each gives a sentence that says how
// to read the file.

QString exportCostTable(const Level& level, const QString& path, const ExportOptions& options);
QString exportCostImage(const Level& level, const QString& path, const ExportOptions& options);

} // namespace waypaint
