#include "analysis/no_path.h"

#include "analysis/wording.h"
#include "level/keys.h"
#include "level/objects.h"
#include "level/world_objects.h"

#include <QObject>

namespace waypaint {
namespace {

/// What the hit is called, for one of its kinds.
QString obstacleName(const Level& level, const Breach::Hit& hit, Obstacles kind) {
    if (hit.link != navlib::kNoLink) {
        return (kind == obstacle::kOneWay ? QObject::tr("the link %1 leads only the other way")
                                          : QObject::tr("the link %1 is for other profiles"))
            .arg(quotedName(itemAt(level.links, levelLinkOf(level, hit.link)).name));
    }
    if (kind == obstacle::kOneWay)
        return QObject::tr("the one-way cell at %1 cannot be left in that direction").arg(cellText(hit.cell));
    return QObject::tr("the terrain %1 is impassable")
        .arg(quotedName(level.terrains[level.terrain.at(hit.cell)].name));
}

bool isPartOf(const Level& level, const Breach::Hit& hit, const Door& door) {
    if (!hit.side)
        return std::ranges::count(door.cells, hit.cell) > 0;
    return std::ranges::any_of(
        door.edges, [&](Edge edge) { return level.lattice().stored(edge) == Edge{hit.cell, *hit.side}; });
}

QString shutDoorText(const Door& door, int profile) {
    if (!door.admits(profile))
        return QObject::tr("the door %1 is for other profiles").arg(quotedName(door.name));
    if (!keyOf(door).empty())
        return QObject::tr("the door %1 is shut, and its key is %2")
            .arg(quotedName(door.name), quotedName(keyOf(door)));
    return QObject::tr("the door %1 is shut").arg(quotedName(door.name));
}

/// Empty without a wall or a thin wall.
QString describeWalls(const Level& level, const std::vector<Breach::Hit>& hits) {
    std::vector<Breach::Hit> walls;
    std::ranges::copy_if(hits, std::back_inserter(walls),
                         [](const Breach::Hit& hit) { return (hit.kinds & obstacle::kWall) != 0; });
    if (walls.empty())
        return {};
    const Breach::Hit& first = walls.front();
    if (walls.size() == 1 && first.side)
        return QObject::tr("the thin wall between %1 and %2 is in the way")
            .arg(cellText(first.cell), cellText(level.lattice().neighbour(first.cell, *first.side)));
    if (walls.size() == 1)
        return QObject::tr("the wall at %1 is in the way").arg(cellText(first.cell));
    const auto thin =
        std::ranges::count_if(walls, [](const Breach::Hit& hit) { return hit.side.has_value(); });
    const QString text = thin == 0 ? QObject::tr("%1 walls are in the way, from %2 on")
                         : thin == std::ssize(walls)
                             ? QObject::tr("%1 thin walls are in the way, from %2 on")
                             : QObject::tr("%1 walls and thin walls are in the way, from %2 on");
    return text.arg(walls.size()).arg(cellText(first.cell));
}

QString describeHits(const Level& level, int profile, const std::vector<Breach::Hit>& hits) {
    constexpr qsizetype kMostNamed = 4;
    QStringList causes;
    for (const Breach::Hit& hit : hits) {
        for (const Obstacles kind : {obstacle::kTerrain, obstacle::kOneWay, obstacle::kForeignLink}) {
            if ((hit.kinds & kind) != 0)
                causes << obstacleName(level, hit, kind);
        }
        for (const Door& door :
             (hit.kinds & obstacle::kShutDoor) != 0 ? level.doors : std::span<const Door>()) {
            if (!door.open && isPartOf(level, hit, door))
                causes << shutDoorText(door, profile);
        }
    }
    causes.removeDuplicates();
    if (causes.size() > kMostNamed)
        causes = causes.first(kMostNamed) << QObject::tr("%1 more").arg(causes.size() - kMostNamed);
    if (const QString walls = describeWalls(level, hits); !walls.isEmpty())
        causes << walls;
    return causes.join(QObject::tr(", and "));
}

Blocker narrowGap(AnalysisContext& context, const Route& route, const Breach& breach) {
    Blocker blocker{obstacle::kNarrow, {}, {}, breach.way};
    navlib::Query& query = context.queryFor(route);
    // The query does not know which doors the route opens.
    const RouteOptions options =
        withKeysAt(context.level(), route.options, cellOfEndpoint(context.level(), route.from));
    if (options.doors.empty() && options.keys.empty())
        std::ranges::copy_if(breach.way, std::back_inserter(blocker.cells),
                             [&](Cell cell) { return !query.inspect(cell).fits; });
    if (blocker.cells.empty())
        blocker.cells.push_back(breach.hits.front().cell);
    const Profile& profile = itemAt(context.level().profiles, route.profile);
    const int width = context.level().lattice().bodyBounds({}, profile.size).width;
    blocker.text =
        QObject::tr("the gap at %1 is too narrow for %2, which is %3 cells wide")
            .arg(cellText(blocker.cells.front()), quotedName(profile.name), QString::number(width));
    return blocker;
}

Blocker blockerOf(const Level& level, int profile, Obstacles kinds, const Breach& breach) {
    Blocker blocker{kinds, describeHits(level, profile, breach.hits), {}, breach.way};
    for (const Breach::Hit& hit : breach.hits) {
        if (hit.side)
            blocker.edges.push_back({hit.cell, *hit.side});
        else
            blocker.cells.push_back(hit.cell);
    }
    for (const Edge edge : blocker.edges)
        blocker.cells.push_back(edge.cell);
    return blocker;
}

} // namespace

std::vector<Blocker> findBlockers(AnalysisContext& context, const Route& route, std::size_t most) {
    using namespace obstacle;
    if (const Route branch = context.worstBranchOf(route); branch != route)
        return findBlockers(context, branch, most);
    if (route.isPatrol()) {
        const std::optional<Route> leg = context.answer(route).brokenLeg;
        return leg ? findBlockers(context, *leg, most) : std::vector<Blocker>();
    }
    const Level level = withDoorsOf(context.level(), route);
    const BreachFinder finder(context, route);
    std::vector<Blocker> blockers;
    for (const Obstacles kinds :
         {kShutDoor, kOneWay, kForeignLink, kTerrain, kNarrow, kWall, kAnyRemovable}) {
        if (blockers.size() == most || (finder.present() & kinds) == 0 ||
            (kinds == kAnyRemovable && !blockers.empty()))
            continue;
        const std::optional<Breach> breach = finder.find(kinds);
        if (!breach)
            continue;
        if (breach->hits.empty())
            return {};
        if (kinds == kNarrow) {
            blockers.push_back(narrowGap(context, route, *breach));
            continue;
        }
        blockers.push_back(blockerOf(level, route.profile, kinds, *breach));
    }
    return blockers;
}

} // namespace waypaint
