#include "analysis/stealth_checks.h"

#include "analysis/weight_flips.h"
#include "analysis/wording.h"
#include "level/keys.h"
#include "level/objects.h"
#include "level/watchers.h"
#include "level/world_objects.h"

#include <QObject>

namespace waypaint {
namespace {

void checkZones(const Level& level, std::vector<Finding>& findings) {
    for (int index = 0; index < countOf(level.zones); ++index) {
        const Zone& zone = itemAt(level.zones, index);
        const auto isAllWall = [&](const Span& span) {
            return std::ranges::count(level.walls.read(span.rect(), zone.floor), 0) == 0;
        };
        if (std::ranges::all_of(zone.cells.spans(), isAllWall)) {
            findings.push_back({Finding::Outcome::Warning,
                                QObject::tr("zone %1").arg(quotedName(zone.name)),
                                QObject::tr("can be entered"),
                                QObject::tr("is all wall"),
                                {Part::Kind::Zone, index},
                                firstCellOf(zone)});
        }
    }
}

void checkWatchers(const Level& level, std::vector<Finding>& findings) {
    forEachPossibleWatcher(level, [&](Part part, const auto& item) {
        if (!item.vision || sightLayerOf(level, item.vision) >= 0)
            return;
        const QString kind =
            part.kind == Part::Kind::Marker ? QObject::tr("marker %1") : QObject::tr("route %1");
        findings.push_back(
            {Finding::Outcome::Failed, kind.arg(quotedName(item.name)), QObject::tr("has a sight layer"),
             QObject::tr("watches for %1, which is no sight layer").arg(quotedName(item.vision->layer)),
             part});
    });
}

void checkPatrols(const Level& level, std::vector<Finding>& findings) {
    const std::set<std::string> keys = keysIn(level);
    for (int index = 0; index < countOf(level.routes); ++index) {
        const Route& route = itemAt(level.routes, index);
        const auto report = [&](Finding::Outcome outcome, const QString& check, const QString& message) {
            findings.push_back({outcome,
                                QObject::tr("route %1").arg(quotedName(route.name)),
                                check,
                                message,
                                {Part::Kind::Route, index},
                                cellOfEndpoint(level, route.from)});
        };
        if (route.exported && !patrolOf(level, route))
            report(Finding::Outcome::Failed, QObject::tr("can be exported"),
                   QObject::tr("is marked for export, so each of its stops must be one cell or one marker"));
        for (const std::string& key : route.options.keys) {
            if (!keys.contains(key))
                report(Finding::Outcome::Warning, QObject::tr("has a door for each key"),
                       QObject::tr("has the key %1, which opens no door").arg(quotedName(key)));
        }
        for (int layer = 0; route.vision && layer < countOf(level.layers); ++layer) {
            if (itemAt(level.layers, layer).sight && layerWeight(level, route.profile, layer) != 0)
                report(Finding::Outcome::Warning, QObject::tr("walks where its sight is taken from"),
                       QObject::tr(
                           "watches, but its profile pays for %1, so it strays from where its sight is taken")
                           .arg(quotedName(itemAt(level.layers, layer).name)));
        }
    }
}

} // namespace

void checkStealthObjects(const Level& level, std::vector<Finding>& findings) {
    checkZones(level, findings);
    checkWatchers(level, findings);
    checkPatrols(level, findings);
}

} // namespace waypaint
