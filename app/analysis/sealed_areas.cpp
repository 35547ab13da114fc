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
    std::map<int, std::vector<Span>> spans; ///< By floor, in reading order.
    std::size_t cells = 0;

    Cell first() const {
        const auto& [floor, lowest] = *spans.begin();
        return {lowest.front().left, lowest.front().y, floor};
    }
    void add(int floor, Span span) {
        spans[floor].push_back(span);
        cells += span.rect().area();
    }
};

/// Only walls, thin walls and links count.
navlib::World bareWorld(const Level& level) {
    navlib::World bare{.grid = level.grid, .links = worldLinks(level)};
    const auto append = [&](navlib::BytePlane& values, const Plane& plane) {
        const std::size_t area = level.grid.bounds().area();
        values.resize(level.grid.cellCount());
        for (int floor = 0; floor < level.grid.floors; ++floor)
            plane.read(level.grid.bounds(),
                       std::span(values).subspan(level.grid.indexOf({0, 0, floor}), area), floor);
    };
    append(bare.walls, level.walls);
    if (!level.thinWalls.isAllZero())
        append(bare.thinWalls, level.thinWalls);
    bare.profiles.front().corners = cutsCorners(level) ? navlib::Corners::Always : navlib::Corners::Never;
    for (navlib::Link& link : bare.links)
        link.profiles = navlib::kAllProfiles;
    return bare;
}

/// Largest first.
std::vector<Island> wallIslands(const AnalysisContext& context) {
    const Level& level = context.level();
    const Rect bounds = level.grid.bounds();
    const navlib::NavMap map = context.bake(bareWorld(level));
    const bool fenced = !level.thinWalls.isAllZero();
    navlib::Query query(map);
    std::map<int, Island> byRegion;
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        const Region open =
            Region(bounds).subtracted(Region::ofMask(bounds, level.walls.read(bounds, floor)));
        const auto regionAt = [&](int x, int y) { return query.inspect({x, y, floor}).region; };
        for (Span span : open.spans()) {
            context.poll();
            // Only a thin wall can part two open cells that are side by side.
            for (int x = span.left + 1; fenced && x < span.right; ++x) {
                const bool mayPart = (level.thinWalls.at({x - 1, span.y, floor}) |
                                      level.thinWalls.at({x, span.y, floor})) != 0;
                if (mayPart && regionAt(x, span.y) != regionAt(span.left, span.y)) {
                    byRegion[regionAt(span.left, span.y)].add(floor, {span.y, span.left, x});
                    span.left = x;
                }
            }
            byRegion[regionAt(span.left, span.y)].add(floor, span);
        }
    }
    std::vector<Island> islands;
    islands.reserve(byRegion.size());
    for (auto& [region, island] : byRegion)
        islands.push_back(std::move(island));
    std::ranges::sort(islands, {}, [&](const Island& island) {
        return std::pair(-static_cast<std::ptrdiff_t>(island.cells), level.grid.indexOf(island.first()));
    });
    return islands;
}

} // namespace

std::vector<Finding> checkSealedAreas(const AnalysisContext& context) {
    constexpr std::size_t kMostListed = 10;
    const std::vector<Island> islands = wallIslands(context);
    std::vector<Finding> findings;
    const auto report = [&](const QString& subject, QString message, std::span<const Island> some) {
        std::map<int, std::vector<Span>> spans;
        for (const Island& island : some) {
            for (const auto& [floor, own] : island.spans)
                spans[floor].insert(spans[floor].end(), own.begin(), own.end());
        }
        std::map<int, Region> area;
        for (auto& [floor, all] : spans)
            area.emplace(floor, std::move(all));
        const Cell first = some.front().first();
        const auto& markers = context.level().markers;
        const auto inside = std::ranges::find_if(markers, [&](const Marker& marker) {
            return area.contains(marker.cell.floor) && area.at(marker.cell.floor).contains(marker.cell);
        });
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
    for (std::size_t index = 1; index < std::min(islands.size(), kMostListed + 1); ++index) {
        const std::span one = std::span(islands).subspan(index, 1);
        if (one.front().cells == 1)
            report(QObject::tr("the cell at %1"), QObject::tr("is sealed off"), one);
        else
            report(QObject::tr("the area at %1"),
                   QObject::tr("is sealed off (%1 cells)").arg(one.front().cells), one);
    }
    if (islands.size() > kMostListed + 1) {
        const std::span rest = std::span(islands).subspan(kMostListed + 1);
        report(QObject::tr("the area at %1"),
               QObject::tr("is one of %1 more that are sealed off").arg(rest.size()), rest);
    }
    return findings;
}

bool haveSameSeals(const Level& a, const Level& b) {
    return a.grid == b.grid && a.walls == b.walls && a.thinWalls == b.thinWalls && a.links == b.links &&
           a.markers == b.markers && cutsCorners(a) == cutsCorners(b);
}

} // namespace waypaint
