#include "analysis/traffic.h"

#include "analysis/chokepoints.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

/// Chokepoints are found among this many paths, evenly chosen.
constexpr std::size_t kMostKeptPaths = 2000;

} // namespace

void countTraffic(const AnalysisContext& context, navlib::Query& query, const OverlayRequest& request,
                  OverlayData& data) {
    const std::vector<Cell> starts = cellsOfEndpoint(context.level(), request.from);
    const std::vector<Cell> goals = cellsOfEndpoint(context.level(), request.to);
    if (starts.size() * goals.size() > kMostTrafficPairs)
        throw UserError(
            QObject::tr("traffic takes at most %1 pairs of markers").arg(kMostTrafficPairs).toStdString());
    navlib::Path path;
    std::vector<navlib::Waypoint> cells;
    std::vector<navlib::Path> kept;
    const std::size_t stride = starts.size() * goals.size() / kMostKeptPaths + 1;
    std::size_t found = 0;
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
            for (const navlib::Waypoint& point : cells) {
                float& count = data.values[data.grid.indexOf(point.cell)];
                count = std::max(count, 0.0F) + 1;
            }
            if (found++ % stride == 0)
                kept.push_back(path);
        }
    }
    data.summary = QObject::tr("Pairs with a path: %1 of %2.").arg(found).arg(pairs) + ' ';
    if (!request.findsChokepoints) {
        data.summary += QObject::tr("Looking for chokepoints…");
        return;
    }
    data.chokepoints =
        findChokepoints(context, query, itemAt(context.level().profiles, request.profile), kept);
    data.summary += QObject::tr("Chokepoints: %1.").arg(data.chokepoints.size());
}

} // namespace waypaint
