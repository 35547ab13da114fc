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
    const double slack = std::max(tolerance / 100, kCostTolerance) * before.path.cost;
    return std::abs(after.path.cost - before.path.cost) > slack ? Cost : Same;
}

/// For each route of `after`, its index in `before` or -1. Ids come first, and then names. Routes that share
/// one are matched in their order.
std::vector<int> matchRoutes(const std::vector<Route>& before, const std::vector<Route>& after) {
    std::vector<int> matches(after.size(), -1);
    std::vector<bool> taken(before.size());
    const auto matchBy = [&](const auto& keyOf) {
        std::multimap<std::string, int> free;
        for (int index = 0; index < countOf(before); ++index) {
            if (!taken[static_cast<std::size_t>(index)])
                free.emplace(keyOf(itemAt(before, index)), index);
        }
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (matches[i] >= 0 || !free.contains(keyOf(after[i])))
                continue;
            matches[i] = free.extract(free.lower_bound(keyOf(after[i]))).mapped();
            taken[static_cast<std::size_t>(matches[i])] = true;
        }
    };
    matchBy([](const Route& route) { return idOf(route); });
    matchBy([](const Route& route) { return route.name; });
    return matches;
}

struct RouteOfLevel {
    const Level& level;
    const Route& route;
};

/// A route's answer is only its worst branch's, so another branch may have changed more seriously.
void noteWorstBranchChange(RouteChange& change, RouteOfLevel before, RouteOfLevel after, double tolerance) {
    std::map<QString, RouteResult> old;
    for (RouteResult& branch : std::exchange(change.before->branches, {})) {
        const QString name = branchText(before.level, before.route, branch);
        old.emplace(name, std::move(branch));
    }
    for (RouteResult& branch : std::exchange(change.after->branches, {})) {
        const auto twin = old.find(branchText(after.level, after.route, branch));
        if (twin == old.end())
            continue;
        const RouteChange::Kind kind = kindOfChange(twin->second, branch, tolerance);
        if (kind == RouteChange::Kind::Same ||
            (change.kind != RouteChange::Kind::Same && kind >= change.kind))
            continue;
        change.kind = kind;
        change.branch = twin->first;
        change.before = twin->second;
        change.after = std::move(branch);
    }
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
    if (!branch.isEmpty())
        words = branch + ": " + words;
    return redefined ? QObject::tr("%1; the route itself was edited").arg(words) : words;
}

std::vector<RouteChange> diffRoutes(AnalysisContext& before, AnalysisContext& after, double tolerance) {
    for (const AnalysisContext* context : {&before, &after}) {
        if (std::ranges::any_of(context->level().routes, costDependsOnTies))
            context->bakeIndex(); // So that it takes the game's paths.
    }
    std::vector<RouteResult> oldAnswers = before.answerAll();
    std::vector<RouteResult> newAnswers = after.answerAll();
    const auto definition = [](const Level& level, const Route& route) {
        return std::tie(route.from, route.via, route.to, route.looped, route.options,
                        itemAt(level.profiles, route.profile).name);
    };
    const std::vector<int> matches = matchRoutes(before.level().routes, after.level().routes);
    std::vector<RouteChange> changes;
    for (const Route& route : after.level().routes) {
        const int index = matches[changes.size()];
        RouteChange& change = changes.emplace_back(
            RouteChange{RouteChange::Kind::Added, route.name, {}, std::move(newAnswers[changes.size()])});
        if (index < 0)
            continue;
        const Route& old = itemAt(before.level().routes, index);
        change.before = std::move(itemAt(oldAnswers, index));
        change.kind = kindOfChange(*change.before, *change.after, tolerance);
        noteWorstBranchChange(change, {before.level(), old}, {after.level(), route}, tolerance);
        change.redefined = definition(before.level(), old) != definition(after.level(), route);
        if (change.kind == RouteChange::Kind::Cost) {
            change.causes = shareChanges(sharesOf(before.level(), change.before->breakdown.sources),
                                         sharesOf(after.level(), change.after->breakdown.sources));
        }
    }
    const std::set<int> kept(matches.begin(), matches.end());
    for (int index = 0; index < countOf(oldAnswers); ++index) {
        if (!kept.contains(index))
            changes.push_back({RouteChange::Kind::Removed, itemAt(before.level().routes, index).name,
                               std::move(itemAt(oldAnswers, index))});
    }
    return changes;
}

} // namespace waypaint
