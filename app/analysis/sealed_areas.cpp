#include "analysis/level_checks.h"
#include "analysis/wording.h"
#include "formats/mapping/name_hints.h"
#include "level/world_objects.h"
#include "pipeline/to_world.h"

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
    std::vector<const Marker*> markers;
    int ends = 0; ///< How many of the markers are starts or goals.
    std::vector<AcceptedProblem> acceptedBy;

    const char* problem() const { return markers.empty() ? "sealed-area" : "sealed-marker"; }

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
    bare.walls = worldPlane(level.grid, level.walls);
    bare.thinWalls = worldPlane(level.grid, level.thinWalls);
    bare.profiles.front().corners = cutsCorners(level) ? navlib::Corners::Always : navlib::Corners::Never;
    for (navlib::Link& link : bare.links)
        link.profiles = navlib::kAllProfiles;
    return bare;
}

/// `islandAt` gives null for a wall.
void addContents(const Level& level, const std::function<Island*(Cell)>& islandAt) {
    for (const Marker& marker : level.markers) {
        if (Island* island = islandAt(marker.cell)) {
            island->markers.push_back(&marker);
            island->ends += namesAnEnd(QString::fromStdString(marker.name + ' ' + marker.tag)) ? 1 : 0;
        }
    }
    for (const AcceptedProblem& entry : level.accepted) {
        Island* island = entry.cell ? islandAt(*entry.cell) : nullptr;
        if (island != nullptr && entry.name == island->problem())
            island->acceptedBy.push_back(entry);
    }
}

/// The main one first, and then those that most likely matter.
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
    addContents(level, [&](Cell cell) {
        const bool isOpen = level.grid.contains(cell) && level.walls.at(cell) == 0;
        return isOpen ? &byRegion.at(query.inspect(cell).region) : nullptr;
    });
    std::vector<Island> islands;
    islands.reserve(byRegion.size());
    for (auto& [region, island] : byRegion)
        islands.push_back(std::move(island));
    std::ranges::sort(islands, {}, [&](const Island& island) {
        return std::tuple(-island.ends, -std::ssize(island.markers),
                          -static_cast<std::ptrdiff_t>(island.cells), level.grid.indexOf(island.first()));
    });
    return islands;
}

/// All of them are accepted, or none.
Finding findingFor(std::span<const Island> islands, const QString& subject, QString message) {
    const Island& first = islands.front();
    if (!first.markers.empty())
        message = QObject::tr("%1, with the marker %2 inside")
                      .arg(message, quotedName(first.markers.front()->name));
    Finding finding{first.acceptedBy.empty() ? Finding::Outcome::Warning : Finding::Outcome::Accepted,
                    subject.arg(cellText(first.first())),
                    QObject::tr("is connected"),
                    message,
                    {},
                    first.first()};
    std::map<int, std::vector<Span>> spans;
    for (const Island& island : islands) {
        for (const auto& [floor, own] : island.spans)
            spans[floor].insert(spans[floor].end(), own.begin(), own.end());
        if (island.acceptedBy.empty())
            finding.acceptance.push_back({island.problem(), {}, island.first()});
        std::ranges::copy(island.acceptedBy, std::back_inserter(finding.acceptance));
    }
    for (auto& [floor, all] : spans)
        finding.area.emplace(floor, std::move(all));
    return finding;
}

void reportSealed(std::span<const Island> islands, std::vector<Finding>& findings) {
    constexpr std::size_t kMostListed = 10;
    for (const Island& island : islands.first(std::min(islands.size(), kMostListed))) {
        findings.push_back(
            island.cells == 1
                ? findingFor({&island, 1}, QObject::tr("the cell at %1"), QObject::tr("is sealed off"))
                : findingFor({&island, 1}, QObject::tr("the area at %1"),
                             QObject::tr("is sealed off (%1 cells)").arg(island.cells)));
    }
    if (islands.size() > kMostListed) {
        const std::span rest = islands.subspan(kMostListed);
        findings.push_back(findingFor(rest, QObject::tr("the area at %1"),
                                      QObject::tr("is one of %1 more that are sealed off").arg(rest.size())));
    }
}

} // namespace

std::vector<Finding> checkSealedAreas(const AnalysisContext& context) {
    std::vector<Island> islands = wallIslands(context);
    std::vector<Island> open;
    std::vector<Island> accepted;
    for (std::size_t index = 1; index < islands.size(); ++index)
        (islands[index].acceptedBy.empty() ? open : accepted).push_back(std::move(islands[index]));
    std::vector<Finding> findings;
    reportSealed(open, findings);
    reportSealed(accepted, findings);
    return findings;
}

bool haveSameSeals(const Level& a, const Level& b) {
    return a.grid == b.grid && a.walls == b.walls && a.thinWalls == b.thinWalls && a.links == b.links &&
           a.markers == b.markers && a.accepted == b.accepted && cutsCorners(a) == cutsCorners(b);
}

} // namespace waypaint
