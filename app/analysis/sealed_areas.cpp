#include "analysis/level_checks.h"
#include "analysis/wording.h"

#include "level/world_objects.h"
#include <QObject>

namespace waypaint {
namespace {

bool cutsCorners(const Level& level) {
    return std::ranges::any_of(level.profiles, [](const Profile& profile) {
        return profile.moves == navlib::Moves::Eight && profile.corners == navlib::Corners::Always;
    });
}

struct Island {
    std::vector<Span> spans;
    std::size_t cells = 0;
};

/// Largest first.
std::vector<Island> wallIslands(const AnalysisContext& context) {
    const Level& level = context.level();
    navlib::World bare{
        .grid = level.grid, .walls = level.walls.read(level.grid.bounds()), .links = worldLinks(level)};
    bare.profiles.front().corners = cutsCorners(level) ? navlib::Corners::Always : navlib::Corners::Never;
    for (navlib::Link& link : bare.links)
        link.profiles = navlib::kAllProfiles;
    const navlib::NavMap map = context.bake(std::move(bare));
    navlib::Query query(map);
    std::map<int, Island> byRegion;
    const Region open =
        Region(level.grid.bounds()).subtracted(Region::ofMask(level.grid.bounds(), map.world().walls));
    context.poll();
    for (const Span& span : open.spans()) {
        Island& island = byRegion[query.inspect({span.left, span.y}).region];
        island.spans.push_back(span);
        island.cells += span.rect().area();
    }
    std::vector<Island> islands;
    islands.reserve(byRegion.size());
    for (auto& [region, island] : byRegion)
        islands.push_back(std::move(island));
    std::ranges::sort(islands, {}, [](const Island& island) {
        return std::tuple(-static_cast<std::ptrdiff_t>(island.cells), island.spans.front().y,
                          island.spans.front().left);
    });
    return islands;
}

} // namespace

std::vector<Finding> checkSealedAreas(const AnalysisContext& context) {
    constexpr std::size_t kMostListed = 10;
    const std::vector<Island> islands = wallIslands(context);
    std::vector<Finding> findings;
    const auto report = [&](const QString& subject, QString message, std::vector<Span> spans) {
        const Region area(std::move(spans));
        const Cell first{area.spans().front().left, area.spans().front().y};
        const auto& markers = context.level().markers;
        const auto inside =
            std::ranges::find_if(markers, [&](const Marker& marker) { return area.contains(marker.cell); });
        if (inside != markers.end())
            message = QObject::tr("%1, with the marker %2 inside").arg(message, quotedName(inside->name));
        findings.push_back({Finding::Outcome::Warning,
                            subject.arg(cellText(first)),
                            QObject::tr("is connected"),
                            message,
                            {},
                            first,
                            area});
    };
    std::vector<Span> rest;
    for (std::size_t index = 1; index < islands.size(); ++index) {
        const Island& island = islands[index];
        if (index > kMostListed)
            rest.insert(rest.end(), island.spans.begin(), island.spans.end());
        else if (island.cells == 1)
            report(QObject::tr("the cell at %1"), QObject::tr("is sealed off"), island.spans);
        else
            report(QObject::tr("the area at %1"), QObject::tr("is sealed off (%1 cells)").arg(island.cells),
                   island.spans);
    }
    if (!rest.empty())
        report(QObject::tr("the area at %1"),
               QObject::tr("is one of %1 more that are sealed off").arg(islands.size() - kMostListed - 1),
               rest);
    return findings;
}

bool haveSameSeals(const Level& a, const Level& b) {
    return a.grid == b.grid && a.walls == b.walls && a.links == b.links && a.markers == b.markers &&
           cutsCorners(a) == cutsCorners(b);
}

} // namespace waypaint
