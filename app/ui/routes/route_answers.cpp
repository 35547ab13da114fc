#include "ui/routes/route_answers.h"

#include "analysis/route_checks.h"
#include "analysis/wording.h"

namespace waypaint {

const RouteResult* latestAnswer(const Document& document, int route) {
    const BakeResults& results = document.baker().results();
    const bool matches = route < countOf(results.answers) &&
                         itemAt(results.states, route) != BakeResults::State::Unanswered &&
                         itemAt(results.routes, route).name == itemAt(document.level().routes, route).name;
    return matches ? &itemAt(results.answers, route) : nullptr;
}

QString describeAnswer(const Document& document, int route) {
    const RouteResult* answer = document.baker().currentAnswer(route);
    return answer != nullptr ? outcomeText(*answer) : QObject::tr("…");
}

std::vector<Finding> failedChecks(const Document& document, int route) {
    const std::vector<RouteResult>& answers = document.baker().results().answers;
    // Wording the passes of thousands of plain routes would slow every frame.
    if (!document.baker().isCurrent() || route >= countOf(answers) ||
        (itemAt(document.level().routes, route).assertions.empty() && itemAt(answers, route).found()))
        return {};
    std::vector<Finding> findings = checkRoute(document.level(), answers, route);
    std::erase_if(findings,
                  [](const Finding& finding) { return finding.outcome != Finding::Outcome::Failed; });
    return findings;
}

bool canJudgeRoutes(const Document& document) {
    const Baker& baker = document.baker();
    return baker.isFinal() || (baker.isCurrent() && !checksDependOnTies(document.level()));
}

} // namespace waypaint
