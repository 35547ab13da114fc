#include "analysis/route_checks.h"

#include "analysis/wording.h"
#include "level/objects.h"
#include "pipeline/path_cells.h"

#include <QObject>

namespace waypaint {
namespace {

bool exceeds(double value, double bound) { return value > bound + kCostTolerance * std::max(bound, 1e-3); }

/// With enough digits to tell a number from a bound that it just misses.
QString checkedText(double value, double bound) {
    return amountText(value, amountText(value) == amountText(bound) ? 6 : 2);
}

/// How near a line comes to a cell's centre. As for a radius, that is in steps on hexagons.
double distanceFromLine(const navlib::Lattice& lattice, Cell from, Cell to, Cell cell) {
    if (lattice.isHex()) {
        std::int64_t steps = lattice.steps(lattice.offset(from, cell));
        for (const Cell crossed : cellsOnLine(lattice, from, to))
            steps = std::min(steps, lattice.steps(lattice.offset(crossed, cell)));
        return static_cast<double>(steps);
    }
    const Cell along = to - from;
    const Cell offset = cell - from;
    const double square = 1.0 * along.x * along.x + 1.0 * along.y * along.y;
    const double share =
        square == 0 ? 0
                    : std::clamp((1.0 * offset.x * along.x + 1.0 * offset.y * along.y) / square, 0.0, 1.0);
    return std::hypot(offset.x - share * along.x, offset.y - share * along.y);
}

/// Infinite unless the path comes to the cell's floor. A link touches only its ends.
double nearestApproach(const navlib::Lattice& lattice, const navlib::Path& path, Cell cell) {
    double nearest = navlib::kUnreachable;
    Cell last = path.points.front().cell;
    for (const navlib::Waypoint& point : path.points) {
        const Cell from = point.link == navlib::kNoLink ? last : point.cell;
        if (point.cell.floor == cell.floor)
            nearest = std::min(nearest, distanceFromLine(lattice, from, point.cell, cell));
        last = point.cell;
    }
    return nearest;
}

/// The first cell of the path from which the agent covers a cell for which `holds` is true.
template <class Holds>
std::optional<Cell> firstCovering(const navlib::Lattice& lattice, const navlib::Path& path, int size,
                                  const Holds& holds) {
    Cell last = path.points.front().cell;
    for (const navlib::Waypoint& point : path.points) {
        for (const Cell cell :
             cellsOnLine(lattice, point.link == navlib::kNoLink ? last : point.cell, point.cell)) {
            if (lattice.anyCovered(cell, size, holds))
                return cell;
        }
        last = point.cell;
    }
    return std::nullopt;
}

class RouteJudge {
public:
    RouteJudge(const Level& level, std::span<const RouteResult> answers, int route)
        : RouteJudge(level, answers, route, itemAt(answers, route)) {}

    Finding judge(const Assertion& assertion) const {
        if (!answer_.branches.empty())
            return judgeBranches(assertion);
        Finding finding = passed(assertionText(assertion));
        if (!answer_.problem.empty()) {
            finding.message = QObject::tr("cannot be asked: %1").arg(outcomeText(answer_));
        } else if (assertion.kind == Assertion::Kind::Unreachable) {
            finding.message = unreachableFault(finding.cell);
        } else if (!answer_.found() &&
                   (!answer_.path.hasPoints() || assertion.kind == Assertion::Kind::Reachable)) {
            finding.message = noPathFault();
            finding.lacksPath = true;
        } else {
            finding.message = pathFault(assertion, finding.cell);
        }
        if (!finding.message.isEmpty())
            finding.outcome = Finding::Outcome::Failed;
        return finding;
    }

    /// Whether one of the route's branches fails a check.
    bool fails(const RouteResult& branch) const {
        const RouteJudge judge(level_, answers_, index_, branch);
        if (route_.assertions.empty())
            return !branch.found() && !(route_.options.partial && branch.path.hasPoints());
        return std::ranges::any_of(route_.assertions, [&](const Assertion& assertion) {
            return judge.judge(assertion).outcome == Finding::Outcome::Failed;
        });
    }

    Finding passed(const QString& check) const {
        const std::optional<Cell> start = answer_.path.hasPoints()
                                              ? answer_.path.points.front().cell
                                              : cellOfEndpoint(level_, answer_.branch.value_or(route_).from);
        return {Finding::Outcome::Passed,
                QObject::tr("route %1").arg(quotedName(route_.name)),
                check,
                {},
                {Part::Kind::Route, index_},
                start};
    }

private:
    RouteJudge(const Level& level, std::span<const RouteResult> answers, int route, const RouteResult& answer)
        : level_(level),
          answers_(answers),
          index_(route),
          route_(itemAt(level.routes, route)),
          answer_(answer) {}

    /// It names one that fails, and the worst if that is among them.
    Finding judgeBranches(const Assertion& assertion) const {
        Finding named = passed(assertionText(assertion));
        int failures = 0;
        for (const RouteResult& branch : answer_.branches) {
            Finding finding = RouteJudge(level_, answers_, index_, branch).judge(assertion);
            if (finding.outcome == Finding::Outcome::Passed ||
                (++failures > 1 && branch.branch != answer_.branch))
                continue;
            named = std::move(finding);
            named.message.prepend(branchText(level_, route_, branch) + ' ');
        }
        if (failures > 1)
            named.message =
                QObject::tr("%1 (%2 of %3 fail)")
                    .arg(named.message, QString::number(failures), QString::number(answer_.branches.size()));
        return named;
    }

    QString noPathFault() const {
        if (answer_.brokenLeg && answer_.path.status != navlib::PathStatus::StartBlocked)
            return QObject::tr("has no path to stop %1").arg(answer_.missedStop + 1);
        if (answer_.path.status == navlib::PathStatus::Unreachable || answer_.path.hasPoints())
            return QObject::tr("has no path to its goal");
        return QObject::tr("has no path (%1)").arg(outcomeText(answer_));
    }

    /// A start or a waypoint that is walled up would make the assertion hold for no good reason.
    QString unreachableFault(std::optional<Cell>& place) const {
        if (answer_.found())
            return QObject::tr("should be unreachable, but has a path that costs %1")
                .arg(outcomeText(answer_));
        if (answer_.coversGoalFrom) {
            place = answer_.coversGoalFrom;
            return QObject::tr("should be unreachable, but the agent's body covers the goal from %1")
                .arg(cellText(*place));
        }
        if (answer_.path.status == navlib::PathStatus::StartBlocked ||
            answer_.path.status == navlib::PathStatus::OutOfBounds)
            return QObject::tr("cannot be asked: %1").arg(outcomeText(answer_));
        if (answer_.path.status == navlib::PathStatus::GoalBlocked && answer_.brokenLeg &&
            answer_.missedStop != route_.stopCount() - 1)
            return QObject::tr("cannot be asked: stop %1 is blocked").arg(answer_.missedStop + 1);
        return {};
    }

    QString pathFault(const Assertion& assertion, std::optional<Cell>& place) const {
        const double cost = answer_.path.cost;
        const QString found = checkedText(cost, assertion.amount);
        const QString bound = amountText(assertion.amount, 6);
        switch (assertion.kind) {
        case Assertion::Kind::CostAtMost:
            return exceeds(cost, assertion.amount)
                       ? QObject::tr("costs %1, which is over %2").arg(found, bound)
                       : "";
        case Assertion::Kind::CostAtLeast:
            return exceeds(assertion.amount, cost)
                       ? QObject::tr("costs %1, which is under %2").arg(found, bound)
                       : "";
        case Assertion::Kind::LayerAtMost:
        case Assertion::Kind::CanAvoid:
            return layerFault(assertion);
        case Assertion::Kind::Passes:
        case Assertion::Kind::Avoids:
            return markerFault(assertion, place);
        case Assertion::Kind::CostNear:
            return fairnessFault(assertion);
        case Assertion::Kind::Enters:
        case Assertion::Kind::StaysOut:
            return zoneFault(assertion, place);
        default:
            return {};
        }
    }

    QString layerFault(const Assertion& assertion) const {
        const int layer = navlib::indexOfName(level_.layers, assertion.subject);
        if (layer < 0)
            return QObject::tr("is checked against the layer %1, which is gone")
                .arg(quotedName(assertion.subject));
        if (assertion.kind == Assertion::Kind::CanAvoid) {
            if (!answer_.unavoidable.contains(assertion.subject))
                return {};
            return QObject::tr("has no way that stays out of %1").arg(quotedName(assertion.subject));
        }
        const double cells = itemAt(answer_.breakdown.exposure, layer) / level_.lattice().straightLength();
        if (!exceeds(cells, assertion.amount))
            return {};
        return QObject::tr("crosses %1 cells of %2, which is over %3")
            .arg(checkedText(cells, assertion.amount), quotedName(assertion.subject),
                 amountText(assertion.amount, 6));
    }

    QString markerFault(const Assertion& assertion, std::optional<Cell>& place) const {
        const QString name = quotedName(assertion.subject);
        const std::optional<Cell> cell = cellOfEndpoint(level_, MarkerRef{assertion.subject});
        if (!cell)
            return QObject::tr("is checked against the marker %1, which is gone").arg(name);
        place = cell;
        const double distance = nearestApproach(level_.lattice(), answer_.path, *cell);
        // A smoothed line crosses a cell without touching its centre.
        const bool crosses = firstCovering(level_.lattice(), answer_.path, 1, [&](Cell each) {
                                 return each == *cell;
                             }).has_value();
        const bool touches = crosses || !exceeds(distance, std::max(assertion.amount, 0.5));
        if (touches == (assertion.kind == Assertion::Kind::Passes))
            return {};
        if (distance == navlib::kUnreachable)
            return QObject::tr("should pass %1, but never comes to its floor").arg(name);
        if (!touches)
            return QObject::tr("should pass %1, but stays %2 cells away").arg(name, amountText(distance));
        return crosses ? QObject::tr("should avoid %1, but goes through it").arg(name)
                       : QObject::tr("should avoid %1, but comes within %2 cells")
                             .arg(name, amountText(distance));
    }

    QString zoneFault(const Assertion& assertion, std::optional<Cell>& place) const {
        const QString name = quotedName(assertion.subject);
        std::vector<Zone> zones;
        std::ranges::copy_if(level_.zones, std::back_inserter(zones),
                             [&](const Zone& zone) { return zone.answersTo(assertion.subject); });
        if (zones.empty())
            return QObject::tr("is checked against the zone %1, which is gone").arg(name);
        const std::optional<Cell> entry = firstCovering(
            level_.lattice(), answer_.path, itemAt(level_.profiles, route_.profile).size, [&](Cell cell) {
                return std::ranges::any_of(zones, [&](const Zone& zone) { return zone.contains(cell); });
            });
        if (entry.has_value() == (assertion.kind == Assertion::Kind::Enters))
            return {};
        if (!entry)
            return QObject::tr("should enter %1, but stays out of it").arg(name);
        place = entry;
        return QObject::tr("should stay out of %1, but enters it at %2").arg(name, cellText(*entry));
    }

    QString fairnessFault(const Assertion& assertion) const {
        const QString name = quotedName(assertion.subject);
        const int other = navlib::indexOfName(level_.routes, assertion.subject);
        if (other < 0)
            return QObject::tr("is checked against the route %1, which is gone").arg(name);
        if (!itemAt(answers_, other).path.hasPoints())
            return QObject::tr("is checked against the route %1, which has no path").arg(name);
        const double theirs = itemAt(answers_, other).path.cost;
        const double gap = std::abs(answer_.path.cost - theirs);
        if (!exceeds(theirs + gap, theirs * (1 + assertion.amount / 100)))
            return {};
        return QObject::tr("costs %1 and %2 costs %3, which is more than %4% apart")
            .arg(checkedText(answer_.path.cost, theirs), name, amountText(theirs),
                 amountText(assertion.amount, 6));
    }

    const Level& level_;
    std::span<const RouteResult> answers_;
    int index_;
    const Route& route_;
    const RouteResult& answer_;
};

} // namespace

QString assertionText(const Assertion& assertion) {
    const QString amount = amountText(assertion.amount, 6);
    const QString name = quotedName(assertion.subject);
    const bool onIt = assertion.amount == 0;
    switch (assertion.kind) {
    case Assertion::Kind::Reachable:
        break;
    case Assertion::Kind::Unreachable:
        return QObject::tr("is unreachable");
    case Assertion::Kind::CostAtMost:
        return QObject::tr("costs at most %1").arg(amount);
    case Assertion::Kind::CostAtLeast:
        return QObject::tr("costs at least %1").arg(amount);
    case Assertion::Kind::LayerAtMost:
        return QObject::tr("crosses at most %1 cells of %2").arg(amount, name);
    case Assertion::Kind::Passes:
        return onIt ? QObject::tr("passes %1").arg(name)
                    : QObject::tr("passes within %1 cells of %2").arg(amount, name);
    case Assertion::Kind::Avoids:
        return onIt ? QObject::tr("avoids %1").arg(name)
                    : QObject::tr("stays over %1 cells from %2").arg(amount, name);
    case Assertion::Kind::CostNear:
        return QObject::tr("costs within %1% of %2").arg(amount, name);
    case Assertion::Kind::Enters:
        return QObject::tr("enters %1").arg(name);
    case Assertion::Kind::StaysOut:
        return QObject::tr("stays out of %1").arg(name);
    case Assertion::Kind::CanAvoid:
        return QObject::tr("has a way that stays out of %1").arg(name);
    }
    return QObject::tr("is reachable");
}

bool checksDependOnTies(const Level& level) {
    const bool costsDepend = std::ranges::any_of(level.routes, costDependsOnTies);
    const auto depends = [&](const Assertion& assertion) {
        const Assertion::Subject subject = assertion.subjectKind();
        return assertion.kind == Assertion::Kind::LayerAtMost || subject == Assertion::Subject::Marker ||
               subject == Assertion::Subject::Zone || (costsDepend && assertion.hasAmount());
    };
    return std::ranges::any_of(level.routes, [&](const Route& route) {
        // Where one leg ends can decide whether the next has a path.
        return (route.isPatrol() && costDependsOnTies(route)) ||
               std::ranges::any_of(route.assertions, depends);
    });
}

Finding checkAssertion(const Level& level, std::span<const RouteResult> answers, int route, int assertion) {
    return RouteJudge(level, answers, route).judge(itemAt(itemAt(level.routes, route).assertions, assertion));
}

std::vector<Finding> checkRoute(const Level& level, std::span<const RouteResult> answers, int index) {
    const Route& route = itemAt(level.routes, index);
    const RouteJudge judge(level, answers, index);
    if (route.assertions.empty()) {
        const bool suffices = route.options.partial && itemAt(answers, index).path.hasPoints();
        return {suffices ? judge.passed(QObject::tr("has a path")) : judge.judge({})};
    }
    std::vector<Finding> findings;
    findings.reserve(route.assertions.size());
    for (const Assertion& assertion : route.assertions)
        findings.push_back(judge.judge(assertion));
    return findings;
}

bool branchFails(const Level& level, std::span<const RouteResult> answers, int route,
                 const RouteResult& branch) {
    return RouteJudge(level, answers, route).fails(branch);
}

std::vector<Finding> checkRoutes(const Level& level, std::span<const RouteResult> answers) {
    std::vector<Finding> findings;
    for (int index = 0; index < countOf(level.routes); ++index)
        std::ranges::move(checkRoute(level, answers, index), std::back_inserter(findings));
    return findings;
}

} // namespace waypaint
