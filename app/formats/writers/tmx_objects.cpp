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
        const TmxAttributes properties{{"open", door.open}};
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
        QStringList profiles;
        for (const std::string& name : profileNames(level.profiles, link.profiles))
            profiles << QString::fromStdString(name);
        objects.push_back({link.name,
                           "Link",
                           Kind::Line,
                           toQPoint(grid.centreOf(link.from)),
                           toQPoint(grid.centreOf(link.to)),
                           {{"cost", link.cost}, {"profiles", profiles.join(',')}}});
        if (link.to.floor != floor)
            objects.back().properties.emplace_back("toFloor", link.to.floor);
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
    layers.push_back({"Doors", doorObjects(level, grid, floor)});
    layers.push_back({"Links", linkObjects(level, grid, floor)});
    layers.push_back({"Markers", {}});
    for (const Marker& marker : level.markers) {
        if (marker.cell.floor == floor)
            layers.back().objects.push_back(
                {marker.name, marker.tag, Kind::Point, toQPoint(grid.centreOf(marker.cell))});
    }
    return layers;
}

} // namespace waypaint
