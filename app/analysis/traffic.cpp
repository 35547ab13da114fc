#include "analysis/traffic.h"

#include "analysis/chokepoints.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

void countPath(const std::vector<navlib::Waypoint>& cells, OverlayData& data, Traffic& traffic) {
    ++traffic.paths;
    Cell last = cells.front().cell;
    for (const navlib::Waypoint& point : cells) {
        float& count = data.values[data.grid.indexOf(point.cell)];
        if (count == OverlayData::kNone)
            traffic.used.push_back(point.cell);
        count = std::max(count, 0.0F) + 1;
        if (point.cell.floor != last.floor)
            ++traffic.climbs[point.cell.floor < last.floor ? point.cell : last];
        last = point.cell;
    }
}

} // namespace

void countTraffic(const AnalysisContext& context, navlib::Query& query, std::span<const Cell> starts,
                  std::span<const Cell> goals, OverlayData& data) {
    if (starts.size() * goals.size() > kMostTrafficPairs)
        throw UserError(
            QObject::tr("traffic takes at most %1 pairs of markers").arg(kMostTrafficPairs).toStdString());
    navlib::Path path;
    std::vector<navlib::Waypoint> cells;
    Traffic traffic;
    int pairs = 0;
    std::size_t done = 0;
    std::uint64_t expansions = 0;
    for (const Cell start : starts) {
        for (const Cell goal : goals) {
            context.poll();
            context.bakeIndexIfRepaid(expansions, done, starts.size() * goals.size() - done);
            ++done;
            pairs += start != goal ? 1 : 0;
            if (start == goal || query.findPath(start, goal, path) != navlib::PathStatus::Found)
                continue;
            expansions += path.expansions;
            path.expand(cells);
            countPath(cells, data, traffic);
        }
    }
    data.chokepoints = findChokepoints(context, query, data, traffic);
    data.summary = QObject::tr("Pairs with a path: %1 of %2. Chokepoints: %3.")
                       .arg(traffic.paths)
                       .arg(pairs)
                       .arg(data.chokepoints.size());
}

} // namespace waypaint
