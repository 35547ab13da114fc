#include "analysis/tower_sites.h"

#include "analysis/replacement_paths.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

/// Several seconds' worth. The cells that are left then get no value.
constexpr std::uint64_t kMostTowerExpansions = 60'000'000;

class TowerRater {
public:
    TowerRater(const AnalysisContext& context, navlib::Query& query, int profile, std::span<const Cell> goals,
               OverlayData& data)
        : context_(context),
          query_(query),
          goals_(goals),
          needs_(context.level().lattice(), itemAt(context.level().profiles, profile)),
          data_(data) {
        if (itemAt(context.level().profiles, profile).turnCost == 0)
            replacements_.emplace(context, query, profile, goals);
    }

    /// False if the start has no path.
    bool rate(Cell start, std::size_t startsLeft) {
        return replacements_ ? rateTogether(start) : rateOneByOne(start, startsLeft);
    }

    int unmeasured() const { return unmeasured_; }

private:
    bool rateTogether(Cell start) {
        const std::vector<navlib::Waypoint> steps = replacements_->pathFrom(start);
        if (steps.empty())
            return false;
        const std::vector<Cell> sites = sitesAlong(steps);
        replacements_->begin(start, sites);
        rateEach(sites, replacements_->costFrom(start), [&](Cell) {
            const double extra = replacements_->nextExtraCost();
            expansions_ = replacements_->expansions();
            return extra;
        });
        return true;
    }

    /// Where turns cost, each site takes a search of its own.
    bool rateOneByOne(Cell start, std::size_t startsLeft) {
        navlib::Path path;
        if (orThrow(query_.findPath({.start = start, .goal = goals_}, path)) != navlib::PathStatus::Found)
            return false;
        std::vector<navlib::Waypoint> steps;
        path.expand(steps);
        const std::vector<Cell> sites = sitesAlong(steps);
        const double cost = path.cost;
        rateEach(sites, cost, [&](const Cell& site) {
            context_.bakeIndexIfRepaid(expansions_, searches_++, sites.size() * startsLeft);
            const navlib::PathStatus status = orThrow(
                query_.findPath({.start = start, .goal = goals_, .blocked = std::span(&site, 1)}, path));
            expansions_ += path.expansions;
            return status == navlib::PathStatus::Found ? path.cost - cost : navlib::kUnreachable;
        });
        return true;
    }

    std::vector<Cell> sitesAlong(std::span<const navlib::Waypoint> steps) const {
        std::vector<Cell> sites = needs_.along(steps);
        std::erase_if(sites,
                      [&](Cell cell) { return !data_.at(cell) || data_.at(cell) == OverlayData::kCuts; });
        return sites;
    }

    void rateEach(std::span<const Cell> sites, double cost,
                  const std::function<double(const Cell&)>& extraCostOf) {
        for (const Cell& site : sites) {
            context_.poll();
            float& value = data_.values[data_.grid.indexOf(site)];
            if (expansions_ > kMostTowerExpansions) {
                value = OverlayData::kNone;
                ++unmeasured_;
                continue;
            }
            if (const double extra = extraCostOf(site);
                extra > cost * kCostTolerance && extra != navlib::kUnreachable)
                value = std::max(value, static_cast<float>(extra));
        }
    }

    const AnalysisContext& context_;
    navlib::Query& query_;
    std::span<const Cell> goals_;
    NeededCells needs_;
    OverlayData& data_;
    std::optional<ReplacementPaths> replacements_;
    std::uint64_t expansions_ = 0;
    std::size_t searches_ = 0;
    int unmeasured_ = 0;
};

} // namespace

void rateTowerSites(const AnalysisContext& context, navlib::Query& query, int profile,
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
    TowerRater rater(context, query, profile, goals, data);
    std::size_t stranded = 0;
    for (std::size_t index = 0; index < starts.size(); ++index)
        stranded += rater.rate(starts[index], starts.size() - index) ? 0U : 1U;
    const auto longer = std::ranges::count_if(
        data.values, [](float value) { return value > 0 && value != OverlayData::kCuts; });
    data.summary =
        QObject::tr("Cells that cut the path: %1. Cells that lengthen it: %2.").arg(cuts.size()).arg(longer);
    if (stranded == starts.size())
        data.summary = QObject::tr("There is no path, even without a new tower.");
    else if (stranded > 0)
        data.summary += ' ' + QObject::tr("Starts that have no path already: %1.").arg(stranded);
    if (rater.unmeasured() > 0)
        data.summary += ' ' + QObject::tr("Left blank, to save time: %1.").arg(rater.unmeasured());
}

} // namespace waypaint
