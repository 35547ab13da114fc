#include "document/bake_results.h"

#include <algorithm>

namespace waypaint {

BakeResults::State BakeResults::leastState() const {
    return states.empty() ? State::Final : std::ranges::min(states);
}

void BakeResults::carryOver(const std::vector<Route>& next, bool mapChanged) {
    std::multimap<std::string_view, std::size_t> known;
    for (std::size_t old = 0; old < routes.size(); ++old) {
        if (states[old] != State::Unanswered)
            known.emplace(routes[old].name, old);
    }
    std::vector<RouteResult> keptAnswers(next.size());
    std::vector<State> keptStates(next.size(), State::Unanswered);
    for (std::size_t index = 0; index < next.size(); ++index) {
        const auto namesake = known.lower_bound(next[index].name);
        if (namesake == known.end() || namesake->first != next[index].name)
            continue;
        const std::size_t old = known.extract(namesake).mapped();
        keptAnswers[index] = std::move(answers[old]);
        keptStates[index] =
            !mapChanged && askTheSame(routes[old], next[index]) ? states[old] : State::Outdated;
    }
    routes = next;
    answers = std::move(keptAnswers);
    states = std::move(keptStates);
}

} // namespace waypaint
