#include "analysis/analysis_context.h"

#include "level/user_error.h"
#include "pipeline/route_branches.h"

namespace waypaint {

const navlib::NavMap& AnalysisContext::map() const {
    if (map_ != nullptr)
        return *map_;
    return ownMap_ ? *ownMap_ : ownMap_.emplace(bake(toWorld(level_)));
}

RouteQuery& AnalysisContext::routeQuery() { return routes_ ? *routes_ : routes_.emplace(map()); }

void AnalysisContext::poll() const {
    if (isAbandoned())
        throw Abandoned();
}

RouteResult AnalysisContext::answer(const Route& route, SearchSetup setup) {
    poll();
    std::optional<RouteResult> result = routeQuery().run(level_, route, abandoned_, setup);
    if (!result)
        throw Abandoned();
    return std::move(*result);
}

Route AnalysisContext::worstBranchOf(const Route& route) {
    return hasBranches(route) ? answer(route).branch.value_or(route) : route;
}

std::vector<RouteResult> AnalysisContext::answerAll(std::span<const Route> routes) {
    // A watcher's path is found without the index.
    const auto isHelped = [](const Route& route) { return !route.vision; };
    const auto helped = static_cast<std::size_t>(std::ranges::count_if(routes, isHelped));
    std::size_t done = 0;
    std::uint64_t expansions = 0;
    std::vector<RouteResult> answers;
    for (const Route& route : routes) {
        RouteResult& result = answers.emplace_back(answer(route));
        result.breakdown.steps = std::vector<navlib::StepCost>();
        if (isHelped(route)) {
            expansions += result.path.expansions;
            ++done;
            bakeIndexIfRepaid(expansions, done, helped - done);
        }
    }
    return answers;
}

navlib::BakeOptions AnalysisContext::bakeOptions(std::size_t memoryBudget) const {
    // Work that can be abandoned runs beside an editor, and leaves it the other processors.
    return {.memoryBudget = memoryBudget, .threads = abandoned_ ? 1 : 0, .progress = [this](double) {
                return !isAbandoned();
            }};
}

void AnalysisContext::bakeIndex() const {
    if (map_ != nullptr || indexed_)
        return;
    map();
    const navlib::Result<> baked = ownMap_->rebuildIndex(bakeOptions(navlib::kDefaultMemoryBudget));
    poll();
    orThrow(baked);
    indexed_ = true;
}

void AnalysisContext::bakeIndexIfRepaid(std::uint64_t expansions, std::size_t done, std::size_t left) const {
    // For each cell and profile, an index takes about as long as this many expansions.
    constexpr std::uint64_t kIndexWork = 6;
    // As if two short searches had come first, so that one long one does not decide.
    if (expansions / (done + 2) * left > kIndexWork * level_.grid.cellCount() * level_.profiles.size())
        bakeIndex();
}

navlib::NavMap AnalysisContext::bake(navlib::World world) const {
    auto map = navlib::NavMap::bake(std::move(world), bakeOptions(0));
    poll();
    return orThrow(std::move(map));
}

} // namespace waypaint
