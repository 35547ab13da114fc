#include "analysis/scene.h"

#include "level/user_error.h"
#include "pipeline/to_world.h"

namespace waypaint {

const navlib::NavMap& Scene::map() const {
    if (map_ != nullptr)
        return *map_;
    return ownMap_ ? *ownMap_ : ownMap_.emplace(bake(toWorld(level_)));
}

RouteQuery& Scene::routes() { return routes_ ? *routes_ : routes_.emplace(map()); }

void Scene::poll() const {
    if (isAbandoned())
        throw Abandoned();
}

RouteResult Scene::answer(const Route& route, SearchSetup setup) {
    poll();
    std::optional<RouteResult> result = routes().run(level_, route, abandoned_, setup);
    if (!result)
        throw Abandoned();
    return std::move(*result);
}

std::vector<RouteResult> Scene::answerAll() {
    std::vector<RouteResult> answers(level_.routes.size());
    std::ranges::transform(level_.routes, answers.begin(),
                           [this](const Route& route) { return answer(route); });
    return answers;
}

navlib::NavMap Scene::bake(navlib::World world) const {
    const auto proceed = [this](double) { return !isAbandoned(); };
    auto map = navlib::NavMap::bake(std::move(world), {.memoryBudget = 0, .threads = 1, .progress = proceed});
    poll();
    return orThrow(std::move(map));
}

navlib::NavMap bakeUnindexed(const Level& level) {
    return orThrow(navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0}));
}

} // namespace waypaint
