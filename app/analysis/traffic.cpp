#include "analysis/traffic.h"

#include "level/region.h"
#include "level/user_error.h"

#include <QObject>

#include <set>

namespace waypaint {
namespace {

constexpr int kWidestChokepoint = 3;
constexpr double kLeastChokepointShare = 0.2;
constexpr std::size_t kMostChokepoints = 8;

/// The cells where the agent fits on a line through `cell`, if walls close it within a chokepoint's width.
std::vector<Cell> crossSection(navlib::Query& query, Cell cell, Cell across) {
    std::vector<Cell> cells{cell};
    for (const Cell step : {across, Cell{} - across}) {
        for (Cell next = cell + step; query.inspect(next).fits; next = next + step) {
            if (countOf(cells) == kWidestChokepoint)
                return {};
            cells.push_back(next);
        }
    }
    return cells;
}

/// The passage at a cell, as the share of the paths that cross it.
std::optional<Chokepoint> passageAt(navlib::Query& query, const OverlayData& data, Cell cell, int paths) {
    std::optional<Chokepoint> best;
    for (const Cell across : {Cell{1, 0}, Cell{0, 1}}) {
        const std::vector<Cell> section = crossSection(query, cell, across);
        double crossing = 0;
        for (const Cell each : section)
            crossing += data.at(each).value_or(0);
        // A path that runs along the section counts more than once, but never for more than goes on beyond
        // it.
        const auto beyond = [&](Cell step) {
            const Rect side = Region::ofCells(section).translated(step).bounds();
            const Rect wide{side.x - across.x, side.y - across.y, side.width + 2 * across.x,
                            side.height + 2 * across.y};
            double sum = 0;
            for (Cell each{wide.x, wide.y}; wide.contains(each); each = each + across)
                sum += data.at(each).value_or(0);
            return sum;
        };
        crossing =
            std::min({crossing, beyond({across.y, across.x}), beyond({-across.y, -across.x}), 1.0 * paths});
        if (!section.empty() && (!best || crossing / paths > best->share))
            best = Chokepoint{cell, countOf(section), crossing / paths};
    }
    return best;
}

std::vector<Chokepoint> findChokepoints(const AnalysisContext& context, navlib::Query& query,
                                        const OverlayData& data, const std::vector<Cell>& used, int paths) {
    std::vector<Chokepoint> candidates;
    std::set<std::pair<int, int>> unclaimed;
    for (const Cell cell : used) {
        context.poll();
        if (const auto passage = passageAt(query, data, cell, paths);
            passage && passage->share >= kLeastChokepointShare) {
            candidates.push_back(*passage);
            unclaimed.emplace(cell.x, cell.y);
        }
    }
    std::ranges::sort(candidates, {}, [](const Chokepoint& point) {
        return std::tuple(-point.share, point.width, point.cell.y, point.cell.x);
    });
    // A corridor is one chokepoint, so each claims the candidates that touch it.
    std::vector<Chokepoint> chosen;
    for (const Chokepoint& candidate : candidates) {
        if (chosen.size() == kMostChokepoints || unclaimed.erase({candidate.cell.x, candidate.cell.y}) == 0)
            continue;
        chosen.push_back(candidate);
        for (std::vector<Cell> claimed{candidate.cell}; !claimed.empty();) {
            const Cell cell = claimed.back();
            claimed.pop_back();
            for (const Cell step : navlib::kSteps) {
                if (unclaimed.erase({cell.x + step.x, cell.y + step.y}) > 0)
                    claimed.push_back(cell + step);
            }
        }
    }
    return chosen;
}

} // namespace

void countTraffic(const AnalysisContext& context, navlib::Query& query, std::span<const Cell> starts,
                  std::span<const Cell> goals, OverlayData& data) {
    if (starts.size() * goals.size() > kMostTrafficPairs)
        throw UserError(
            QObject::tr("traffic takes at most %1 pairs of markers").arg(kMostTrafficPairs).toStdString());
    navlib::Path path;
    std::vector<navlib::Waypoint> cells;
    std::vector<Cell> used;
    int pairs = 0;
    int paths = 0;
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
            ++paths;
            expansions += path.expansions;
            path.expand(cells);
            for (const navlib::Waypoint& point : cells) {
                float& count = data.values[data.grid.indexOf(point.cell)];
                if (count == OverlayData::kNone)
                    used.push_back(point.cell);
                count = std::max(count, 0.0F) + 1;
            }
        }
    }
    data.chokepoints = findChokepoints(context, query, data, used, paths);
    data.summary = QObject::tr("Pairs with a path: %1 of %2. Chokepoints: %3.")
                       .arg(paths)
                       .arg(pairs)
                       .arg(data.chokepoints.size());
}

} // namespace waypaint
