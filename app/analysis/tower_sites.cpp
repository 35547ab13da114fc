#include "analysis/tower_sites.h"

#include "analysis/directions.h"
#include "analysis/sweep.h"
#include "level/user_error.h"

#include <QObject>

#include <unordered_set>

namespace waypaint {
namespace {

/// Several seconds' worth. The cells that are left then get no value.
constexpr std::uint64_t kMostTowerExpansions = 60'000'000;

/// The cells where a wall could stop an agent on this path. Any other leaves the path as it is.
std::vector<Cell> cellsNeededBy(const navlib::Path& path, const navlib::Lattice& lattice,
                                const Profile& profile) {
    const Sweep body = bodySweep(lattice, profile.size);
    std::map<navlib::Direction, std::vector<Sweep>> moves;
    for (const navlib::Direction direction : directionsIn(lattice.directions(profile.moves)))
        moves[direction] = moveSweeps(lattice, profile.size, profile.corners, direction);
    std::vector<Cell> cells;
    std::unordered_set<Cell> seen;
    const auto add = [&](Cell position, const Sweep& sweep) {
        for (const Cell offset : sweep.cells) {
            if (const Cell cell = lattice.moved(position, offset); seen.insert(cell).second)
                cells.push_back(cell);
        }
    };
    std::vector<navlib::Waypoint> steps;
    path.expand(steps);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index == 0 || steps[index].link != navlib::kNoLink) {
            add(steps[index].cell, body);
            continue;
        }
        const Cell from = steps[index - 1].cell;
        for (const Sweep& way : moves.at(*lattice.runDirection(from, steps[index].cell)))
            add(from, way);
    }
    return cells;
}

class TowerRater {
public:
    TowerRater(const AnalysisContext& context, navlib::Query& query, const Profile& profile,
               OverlayData& data)
        : context_(context), query_(query), profile_(profile), data_(data) {}

    /// False if the start has no path.
    bool rate(Cell start, std::span<const Cell> goals, std::size_t startsLeft) {
        navlib::PathRequest request{.start = start, .goal = goals};
        navlib::Path path;
        if (orThrow(query_.findPath(request, path)) != navlib::PathStatus::Found)
            return false;
        const double cost = path.cost;
        const std::vector<Cell> cells = cellsNeededBy(path, context_.level().lattice(), profile_);
        for (const Cell& cell : cells) {
            context_.poll();
            const std::optional<float> known = data_.at(cell);
            if (!known || *known == OverlayData::kCuts)
                continue;
            float& value = data_.values[data_.grid.indexOf(cell)];
            if (expansions_ > kMostTowerExpansions) {
                value = OverlayData::kNone;
                ++unmeasured_;
                continue;
            }
            context_.bakeIndexIfRepaid(expansions_, searches_++, cells.size() * startsLeft);
            request.blocked = std::span(&cell, 1);
            const bool found = orThrow(query_.findPath(request, path)) == navlib::PathStatus::Found;
            expansions_ += path.expansions;
            // Costs are optimal to 1e-5, so less than that is a tie.
            if (found && path.cost > cost * (1 + 1e-5))
                value = std::max(value, static_cast<float>(path.cost - cost));
        }
        return true;
    }

    int unmeasured() const { return unmeasured_; }

private:
    const AnalysisContext& context_;
    navlib::Query& query_;
    const Profile& profile_;
    OverlayData& data_;
    std::uint64_t expansions_ = 0;
    std::size_t searches_ = 0;
    int unmeasured_ = 0;
};

} // namespace

void rateTowerSites(const AnalysisContext& context, navlib::Query& query, const Profile& profile,
                    std::span<const Cell> starts, std::span<const Cell> goals, OverlayData& data) {
    std::vector<Cell> cuts;
    query.findMustPass(starts, goals, cuts);
    for (const Cell cell : cuts)
        data.values[data.grid.indexOf(cell)] = OverlayData::kCuts;
    for (const std::span<const Cell> ends : {starts, goals}) {
        for (const Cell cell : ends) {
            if (data.grid.contains(cell))
                data.values[data.grid.indexOf(cell)] = OverlayData::kNone;
        }
    }
    TowerRater rater(context, query, profile, data);
    std::size_t stranded = 0;
    for (std::size_t index = 0; index < starts.size(); ++index)
        stranded += rater.rate(starts[index], goals, starts.size() - index) ? 0U : 1U;
    const auto longer = std::ranges::count_if(
        data.values, [](float value) { return value > 0 && value != OverlayData::kCuts; });
    data.summary =
        QObject::tr("Cells that cut the path: %1. That lengthen it: %2.").arg(cuts.size()).arg(longer);
    if (stranded == starts.size())
        data.summary = QObject::tr("There is no path, even without a new tower.");
    else if (stranded > 0)
        data.summary += ' ' + QObject::tr("Starts that have no path already: %1.").arg(stranded);
    if (rater.unmeasured() > 0)
        data.summary += ' ' + QObject::tr("Left blank, to save time: %1.").arg(rater.unmeasured());
}

} // namespace waypaint
