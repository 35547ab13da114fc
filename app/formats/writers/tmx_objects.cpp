#include "formats/grid_geometry.h"
#include "formats/names.h"
#include "formats/writers/tmx_content.h"
#include "level/thin_walls.h"
#include "level/world_objects.h"

#include <unordered_map>

namespace waypaint {
namespace {

using Kind = TmxObject::Kind;

/// Tiled places an isometric map's objects along its axes, where a cell is one tile's height each way.
navlib::Grid objectGridOf(const Level& level) {
    navlib::Grid grid = tiledGridOf(level.grid);
    if (std::exchange(grid.projection, navlib::Projection::Orthogonal) == navlib::Projection::Isometric)
        grid.cellSize.x = grid.cellSize.y;
    return grid;
}

/// Waypaint's own go first, and hide a designer's of the same name.
TmxAttributes withProperties(TmxAttributes own, const Properties& more) {
    for (const auto& [key, value] : more) {
        const QString name = QString::fromStdString(key);
        if (std::ranges::count(own, name, &TmxAttributes::value_type::first) == 0)
            own.emplace_back(name, QString::fromStdString(value));
    }
    return own;
}

QString profileList(const Level& level, navlib::ProfileMask profiles) {
    QStringList names;
    for (const std::string& name : profileNames(level.profiles, profiles))
        names << QString::fromStdString(name);
    return names.join(',');
}

/// A line like `model` for each straight run of the edges, which are stored ones in reading order.
void addEdgeLines(std::vector<TmxObject>& objects, TmxObject model, const std::vector<Edge>& edges,
                  const navlib::Grid& grid, int floor) {
    std::array<std::unordered_map<Cell, std::size_t>, 2> runs; // By the cell that would go on with each.
    for (const Edge edge : edges) {
        if (edge.cell.floor != floor)
            continue;
        const bool upright = edge.side == navlib::Direction::East;
        const auto ends = grid.endsOf(edge);
        model.from = toQPoint(ends[upright ? 0 : 1]);
        model.to = toQPoint(ends[upright ? 1 : 0]);
        auto& open = runs[upright ? 0 : 1];
        const auto run = open.extract(edge.cell);
        if (run)
            objects[run.mapped()].to = model.to;
        else
            objects.push_back(model);
        if (grid.shape == navlib::Shape::Square)
            open[edge.cell + (upright ? Cell{0, 1} : Cell{1, 0})] = run ? run.mapped() : objects.size() - 1;
    }
}

std::vector<TmxObject> doorObjects(const Level& level, const navlib::Grid& grid, int floor) {
    std::vector<TmxObject> objects;
    for (const Door& door : level.doors) {
        const TmxAttributes properties = withProperties(
            {{"open", door.open}, {"profiles", profileList(level, door.profiles)}}, door.properties);
        for (const Cell cell : door.cells) {
            const QPointF corner = cornerOf(grid, cell);
            if (cell.floor == floor)
                objects.push_back({door.name, "Door", Kind::Rectangle, corner,
                                   corner + toQPoint(grid.cellSize), properties});
        }
        addEdgeLines(objects, {door.name, "Door", Kind::Line, {}, {}, properties}, door.edges, grid, floor);
    }
    return objects;
}

std::vector<TmxObject> linkObjects(const Level& level, const navlib::Grid& grid, int floor) {
    std::vector<TmxObject> objects;
    for (const navlib::Link& link : worldLinks(level)) {
        if (link.from.floor != floor)
            continue;
        TmxAttributes own{{"cost", link.cost}, {"profiles", profileList(level, link.profiles)}};
        if (level.grid.floors > 1)
            own.emplace_back("toFloor", link.to.floor);
        const bool isUpright = link.from.x == link.to.x && link.from.y == link.to.y;
        objects.push_back({link.name, "Link", isUpright ? Kind::Point : Kind::Line,
                           toQPoint(grid.centreOf(link.from)), toQPoint(grid.centreOf(link.to)),
                           withProperties(own, link.properties)});
    }
    return objects;
}

/// A rectangle for each block of a zone's squares, or for each of its hexagons.
std::vector<TmxObject> zoneObjects(const Level& level, const navlib::Grid& grid, int floor) {
    const bool isHex = grid.shape != navlib::Shape::Square;
    std::vector<TmxObject> objects;
    for (const Zone& zone : level.zones) {
        std::map<Span, std::size_t> blocks; // By the span that would go on with each.
        const auto add = [&](const Span& span) {
            const QRectF box = boxRound(grid, span.rect());
            const auto block = blocks.extract(span);
            if (block)
                objects[block.mapped()].to = box.bottomRight();
            else
                objects.push_back({zone.name, zone.tag, Kind::Rectangle, box.topLeft(), box.bottomRight(),
                                   withProperties({}, zone.properties)});
            if (!isHex)
                blocks[{span.y + 1, span.left, span.right}] = block ? block.mapped() : objects.size() - 1;
        };
        for (const Span& span : zone.floor == floor ? zone.cells.spans() : std::span<const Span>()) {
            const int step = isHex ? 1 : span.right - span.left;
            for (int left = span.left; left < span.right; left += step)
                add({span.y, left, left + step});
        }
    }
    return objects;
}

/// Each is on the floor where it starts.
std::vector<TmxObject> patrolObjects(const Level& level, const navlib::Grid& grid, int floor) {
    std::vector<TmxObject> objects;
    for (const navlib::Patrol& patrol : worldPatrols(level)) {
        if (patrol.waypoints.front().floor != floor)
            continue;
        QPolygonF corners;
        QStringList floors;
        for (const Cell waypoint : patrol.waypoints) {
            corners << toQPoint(grid.centreOf(waypoint));
            floors << QString::number(waypoint.floor);
        }
        objects.push_back({patrol.name,
                           "Patrol",
                           patrol.looped ? Kind::Polygon : Kind::Line,
                           corners.front(),
                           corners.back(),
                           {},
                           corners.mid(1, corners.size() - 2)});
        if (floors.count(floors.front()) < floors.size())
            objects.back().properties = {{"floors", floors.join(',')}};
    }
    return objects;
}

} // namespace

std::vector<TmxObjectLayer> tmxObjectLayers(const Level& level, int floor) {
    const navlib::Grid grid = objectGridOf(level);
    std::vector<TmxObjectLayer> layers;
    if (!level.thinWalls.isAllZero()) {
        layers.push_back({"Thin walls", {}});
        addEdgeLines(layers.back().objects, {{}, "Wall", Kind::Line, {}},
                     thinWallsIn(level, grid.bounds(), floor), grid, floor);
    }
    if (!level.zones.empty())
        layers.push_back({"Zones", zoneObjects(level, grid, floor)});
    if (std::ranges::any_of(level.routes, &Route::exported))
        layers.push_back({"Patrols", patrolObjects(level, grid, floor)});
    layers.push_back({"Doors", doorObjects(level, grid, floor)});
    layers.push_back({"Links", linkObjects(level, grid, floor)});
    layers.push_back({"Markers", {}});
    for (const Marker& marker : level.markers) {
        if (marker.cell.floor == floor)
            layers.back().objects.push_back({marker.name,
                                             marker.tag,
                                             Kind::Point,
                                             toQPoint(grid.centreOf(marker.cell)),
                                             {},
                                             withProperties({}, marker.properties)});
    }
    return layers;
}

} // namespace waypaint
