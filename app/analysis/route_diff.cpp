#include "analysis/route_diff.h"

#include "analysis/wording.h"

#include <QObject>

namespace waypaint {
namespace {

RouteChange::Kind kindOfChange(const RouteResult& before, const RouteResult& after, double tolerance) {
    using enum RouteChange::Kind;
    if (before.found() != after.found())
        return before.found() ? Lost : Gained;
    if (before.path.status != after.path.status || before.problem != after.problem)
        return Status;
    // Costs are optimal to 1e-5, so less than that is never a change.
    const double slack = std::max(tolerance / 100, 1e-5) * before.path.cost;
    return std::abs(after.path.cost - before.path.cost) > slack ? Cost : Same;
}

} // namespace

QString RouteChange::text() const {
    if (kind == Kind::Added)
        return QObject::tr("added (%1)").arg(outcomeText(*after));
    if (kind == Kind::Removed)
        return QObject::tr("removed (was %1)").arg(outcomeText(*before));
    if (kind == Kind::Same)
        return QObject::tr("unchanged (%1)").arg(outcomeText(*after));
    QString words = outcomeText(*before) + " -> " + outcomeText(*after);
    if (kind == Kind::Lost)
        words = QObject::tr("NO LONGER REACHABLE: %1").arg(words);
    if (kind == Kind::Gained)
        words = QObject::tr("now reachable: %1").arg(words);
    if (kind == Kind::Cost && before->path.cost > 0)
        words += " (" + signedText(100 * (after->path.cost / before->path.cost - 1)) + "%)";
    if (!causes.empty())
        words += ": " + changesText(causes);
    return redefined ? QObject::tr("%1; the route itself was edited").arg(words) : words;
}

std::vector<RouteChange> diffRoutes(AnalysisContext& before, AnalysisContext& after, double tolerance) {
    // Routes that share a name are matched in their order.
    std::multimap<std::string, int> unmatched;
    for (int index = 0; const Route& route : before.level().routes)
        unmatched.emplace(route.name, index++);
    // Equally cheap grid paths may differ in cost once they are smoothed, so it takes the game's.
    for (const AnalysisContext* context : {&before, &after}) {
        if (std::ranges::any_of(context->level().routes,
                                [](const Route& route) { return route.options.smooth; }))
            context->bakeIndex();
    }
    std::vector<RouteResult> oldAnswers = before.answerAll();
    std::vector<RouteResult> newAnswers = after.answerAll();
    const auto definition = [](const Level& level, const Route& route) {
        return std::tie(route.from, route.via, route.to, route.looped, route.options,
                        itemAt(level.profiles, route.profile).name);
    };
    std::vector<RouteChange> changes;
    for (const Route& route : after.level().routes) {
        RouteChange& change = changes.emplace_back(
            RouteChange{RouteChange::Kind::Added, route.name, {}, std::move(newAnswers[changes.size()])});
        if (!unmatched.contains(route.name))
            continue;
        const int index = unmatched.extract(unmatched.lower_bound(route.name)).mapped();
        const Route& old = itemAt(before.level().routes, index);
        change.before = std::move(itemAt(oldAnswers, index));
        change.kind = kindOfChange(*change.before, *change.after, tolerance);
        change.redefined = definition(before.level(), old) != definition(after.level(), route);
        if (change.kind == RouteChange::Kind::Cost) {
            change.causes = shareChanges(sharesOf(before.level(), change.before->breakdown.sources),
                                         sharesOf(after.level(), change.after->breakdown.sources));
        }
    }
    for (const auto& [name, index] : unmatched)
        changes.push_back({RouteChange::Kind::Removed, name, std::move(itemAt(oldAnswers, index))});
    return changes;
}

} // namespace waypaint
