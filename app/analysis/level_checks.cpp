#include "analysis/level_checks.h"

#include "analysis/accepting.h"
#include "analysis/route_checks.h"
#include "analysis/stealth_checks.h"
#include "analysis/sweep.h"
#include "analysis/wave_report.h"
#include "analysis/wording.h"
#include "formats/reimport.h"
#include "level/thin_walls.h"

#include <navlib/cost_table.h>

#include <QFileInfo>
#include <QObject>

#include <set>

namespace waypaint {
namespace {

using Outcome = Finding::Outcome;

/// Where agents can stand once the doors are open.
class FitChecker {
public:
    explicit FitChecker(const Level& level) : level_(level) {
        for (const Profile& profile : level.profiles) {
            tables_.emplace_back(level.terrains, level.layers, profile);
            bodies_.push_back(bodySweep(level.lattice(), profile.size));
        }
    }

    bool anyFits(navlib::ProfileMask profiles, std::initializer_list<Cell> cells) const {
        for (std::size_t profile = 0; profile < tables_.size(); ++profile) {
            if ((profiles >> profile & 1U) != 0 &&
                std::ranges::all_of(cells, [&](Cell cell) { return fits(profile, cell); }))
                return true;
        }
        return false;
    }

private:
    bool fits(std::size_t profile, Cell cell) const {
        const navlib::Lattice lattice = level_.lattice();
        const auto isOpen = [&](Cell offset) {
            const Cell covered = lattice.moved(cell, offset);
            return level_.grid.contains(covered) && level_.walls.at(covered) == 0 &&
                   tables_[profile].terrainCosts[level_.terrain.at(covered)] != navlib::kImpassable;
        };
        const auto isFenced = [&](Edge edge) {
            return hasThinWall(level_, {lattice.moved(cell, edge.cell), edge.side});
        };
        return std::ranges::all_of(bodies_[profile].cells, isOpen) &&
               std::ranges::none_of(bodies_[profile].edges, isFenced);
    }

    const Level& level_;
    std::vector<navlib::CostTable> tables_;
    std::vector<Sweep> bodies_;
};

void checkMarkers(const Level& level, const FitChecker& checker, std::vector<Finding>& findings) {
    std::set<std::string_view> names;
    for (int index = 0; index < countOf(level.markers); ++index) {
        const Marker& marker = itemAt(level.markers, index);
        const auto report = [&](Outcome outcome, const char* problem, const QString& check,
                                const QString& message) {
            findings.push_back({outcome,
                                QObject::tr("marker %1").arg(quotedName(marker.name)),
                                check,
                                message,
                                {Part::Kind::Marker, index},
                                marker.cell});
            allowAccepting(findings.back(), level, problem, idOf(marker));
        };
        if (level.walls.at(marker.cell) != 0)
            report(Outcome::Failed, "marker-in-wall", QObject::tr("is on open ground"),
                   QObject::tr("is in a wall"));
        else if (!checker.anyFits(navlib::kAllProfiles, {marker.cell}))
            report(Outcome::Warning, "marker-without-room", QObject::tr("has room for an agent"),
                   QObject::tr("is where no profile can stand"));
        if (!marker.name.empty() && !names.insert(marker.name).second)
            report(Outcome::Warning, "marker-name-taken", QObject::tr("has a name of its own"),
                   QObject::tr("has the name of an earlier marker, which routes take instead"));
    }
}

void checkLinks(const Level& level, const FitChecker& checker, std::vector<Finding>& findings) {
    for (int index = 0; index < countOf(level.links); ++index) {
        const Link& link = itemAt(level.links, index);
        const auto report = [&](Cell cell, const QString& message) {
            findings.push_back({Outcome::Failed,
                                QObject::tr("link %1").arg(quotedName(link.name)),
                                QObject::tr("leads somewhere"),
                                message,
                                {Part::Kind::Link, index},
                                cell});
            allowAccepting(findings.back(), level, "link-to-nowhere", idOf(link));
        };
        if (level.walls.at(link.to) != 0)
            report(link.to, QObject::tr("ends in a wall"));
        else if (level.walls.at(link.from) != 0)
            report(link.from, QObject::tr("starts in a wall"));
        else if (link.from == link.to)
            report(link.to, QObject::tr("ends where it starts"));
        else if (!checker.anyFits(link.profiles, {link.from, link.to}))
            report(link.to, QObject::tr("has no profile that may use it and fits at both ends"));
    }
}

void checkDoors(const Level& level, std::vector<Finding>& findings) {
    const auto isWall = [&](Cell cell) { return level.walls.at(cell) != 0; };
    const auto isWalledUp = [&](Edge edge) {
        return hasThinWall(level, edge) || isWall(edge.cell) || isWall(level.lattice().flipped(edge).cell);
    };
    for (int index = 0; index < countOf(level.doors); ++index) {
        const Door& door = itemAt(level.doors, index);
        if ((!door.cells.empty() || !door.edges.empty()) && std::ranges::all_of(door.cells, isWall) &&
            std::ranges::all_of(door.edges, isWalledUp)) {
            findings.push_back({Outcome::Warning,
                                QObject::tr("door %1").arg(quotedName(door.name)),
                                QObject::tr("can open"),
                                QObject::tr("is all wall, so opening it does nothing"),
                                {Part::Kind::Door, index},
                                door.cells.empty() ? door.edges.front().cell : door.cells.front()});
            allowAccepting(findings.back(), level, "door-all-wall", idOf(door));
        }
    }
    for (int index = 0; index < countOf(level.routes); ++index) {
        const Route& route = itemAt(level.routes, index);
        for (const auto& [name, open] : route.options.doors) {
            if (navlib::indexOfName(level.doors, name) < 0) {
                findings.push_back({Outcome::Warning,
                                    QObject::tr("route %1").arg(quotedName(route.name)),
                                    QObject::tr("has its doors"),
                                    QObject::tr("sets the door %1, which is gone").arg(quotedName(name)),
                                    {Part::Kind::Route, index}});
            }
        }
    }
}

} // namespace

std::vector<Finding> checkObjects(const Level& level) {
    const FitChecker checker(level);
    std::vector<Finding> findings;
    checkMarkers(level, checker, findings);
    checkLinks(level, checker, findings);
    checkDoors(level, findings);
    checkStealthObjects(level, findings);
    return findings;
}

std::vector<Finding> checkSource(const Level& level) {
    const QString problem = level.source ? sourceProblem(*level.source) : QString();
    if (problem.isEmpty())
        return {};
    const QString name = QFileInfo(QString::fromStdString(level.source->path)).fileName();
    return {{Finding::Outcome::Failed, QObject::tr("source %1").arg(quotedName(name.toStdString())),
             QObject::tr("is as it was imported"), problem}};
}

std::vector<BuiltInCheck> builtInChecks() {
    return {
        {[](const AnalysisContext& context) { return checkSource(context.level()); },
         [](const Level& a, const Level& b) { return a.source == b.source; }},
        {[](const AnalysisContext& context) { return checkObjects(context.level()); }},
        {checkSealedAreas, haveSameSeals},
        {checkWaves, [](const Level& a, const Level& b) { return !hasWaveChecks(a) && !hasWaveChecks(b); }}};
}

std::vector<Finding> checkLevel(AnalysisContext& context) {
    if (checksDependOnTies(context.level()))
        context.bakeIndex();
    std::vector<Finding> findings = checkRoutes(context.level(), context.answerAll());
    for (const BuiltInCheck& check : builtInChecks())
        std::ranges::move(check.run(context), std::back_inserter(findings));
    return findings;
}

} // namespace waypaint
