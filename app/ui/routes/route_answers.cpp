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

bool canJudgeRoutes(const Document& document) {
    const Baker& baker = document.baker();
    return baker.isFinal() || (baker.isCurrent() && !checksDependOnTies(document.level()));
}

} // namespace waypaint
