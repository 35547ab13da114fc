#pragma once

#include <navlib/world.h>

#include <QString>

namespace waypaint {

struct ScenarioRow {
    navlib::Cell start;
    navlib::Cell goal;
};

/// The queries of a Moving AI scenario, in order. Rows made for a map of another size are scaled to
/// the grid, as the format asks.
std::vector<ScenarioRow> readScenario(const QString& path, const navlib::Grid& grid);

} // namespace waypaint
