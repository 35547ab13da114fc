#include "ui/routes/route_answers.h"

#include "analysis/route_checks.h"
#include "analysis/wave_report.h"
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

std::vector<Finding> failedChecks(const OpenLevel& open, int route) {
    const Document& document = open.document;
    const std::vector<RouteResult>& answers = document.baker().results().answers;
    if (!document.baker().isCurrent() || route >= countOf(answers))
        return {};
    std::vector<Finding> findings;
    // Wording the passes of thousands of plain routes would slow every frame.
    if (!itemAt(document.level().routes, route).assertions.empty() || !itemAt(answers, route).found())
        findings = checkRoute(document.level(), answers, route);
    std::erase_if(findings,
                  [](const Finding& finding) { return finding.outcome != Finding::Outcome::Failed; });
    if (const auto& [others, revision] = open.builtInFailures; revision == document.revision())
        std::ranges::copy_if(others, std::back_inserter(findings),
                             [&](const Finding& finding) { return finding.part.index == route; });
    return findings;
}

bool areRouteFailuresKnown(const OpenLevel& open) {
    const Document& document = open.document;
    return canJudgeRoutes(document) &&
           (!hasWaveChecks(document.level()) || open.builtInFailures.second == document.revision());
}

bool canJudgeRoutes(const Document& document) {
    const Baker& baker = document.baker();
    return baker.isFinal() || (baker.isCurrent() && !checksDependOnTies(document.level()));
}

} // namespace waypaint
