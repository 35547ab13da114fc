#include "map_cells.h"

namespace addon {
namespace {

namespace change = navlib::change;
using navlib::Rect;
using Bytes = std::vector<std::uint8_t>;

/// Gathers `changeOf(area, values, floor)` for the part of the region that is on the map. There is one value
/// for each cell of the region, row by row, or a single one for all. The caller has checked them.
template <class Value, class ChangeOf>
void write(Map& map, Rect2i region, const std::vector<Value>& values, const ChangeOf& changeOf) {
    const auto [width, height] = region.size;
    if (width < 0 || height < 0 || (values.size() != 1 && std::ssize(values) != std::int64_t{width} * height))
        throw gd::Error(std::to_string(values.size()) + " values do not fill " +
                        gd::Variant::of(region).text());
    const auto shared = map.shared();
    const Frame& frame = shared->frame();
    const auto [first, floor] = splitFloor(region.position);
    const auto clipped = [](std::int64_t from, int length, int least, int count) {
        return std::pair(static_cast<int>(std::clamp<std::int64_t>(from, least, least + count)),
                         static_cast<int>(std::clamp<std::int64_t>(from + length, least, least + count)));
    };
    const auto [left, right] = clipped(first.x, width, frame.region().position.x, frame.region().size.x);
    const auto [top, bottom] = clipped(first.y, height, frame.region().position.y, frame.region().size.y);
    if (left == right || floor < 0 || floor >= frame.grid().floors)
        return;

    const int run = frame.keepsBlocks() ? right - left : 1;
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; x += run) {
            const navlib::Cell cell = frame.toGrid(Vector2i{x, y});
            const auto from =
                values.begin() + (std::ptrdiff_t{y - first.y} * width + x - first.x) * (values.size() != 1);
            shared->gather(changeOf(Rect{cell.x, cell.y, run, 1},
                                    values.size() == 1 ? values : std::vector<Value>(from, from + run),
                                    floor));
        }
    }
    map.self().call("emit_changed");
}

/// A single cell off the map is more likely a mistake than a block that overhangs it.
Rect2i only(Map& map, Vector2i cell) {
    map.frame().inside(cell);
    return {cell, {1, 1}};
}

void writeWalls(Map& map, Rect2i region, const Bytes& walls) {
    write(map, region, walls,
          [](Rect area, Bytes values, int floor) { return change::Walls{{area, std::move(values), floor}}; });
}

void writeCosts(Map& map, Rect2i region, const std::vector<double>& costs) {
    std::ranges::for_each(costs, checkCellCost);
    write(map, region, costs, [](Rect area, std::vector<double> values, int floor) {
        return change::BaseCosts{area, std::move(values), floor};
    });
}

void writeTerrain(Map& map, Rect2i region, const std::string& name) {
    const Bytes terrain{static_cast<std::uint8_t>(indexOf(map.shared()->names()->terrains, name, "terrain"))};
    write(map, region, terrain, [](Rect area, Bytes values, int floor) {
        return change::Terrain{{area, std::move(values), floor}};
    });
}

void writeLayer(Map& map, const std::string& name, Rect2i region, const Bytes& layerValues) {
    const int layer = indexOf(map.shared()->names()->layers, name, "layer");
    write(map, region, layerValues, [layer](Rect area, Bytes values, int floor) {
        return change::LayerValues{layer, {area, std::move(values), floor}};
    });
}

std::uint8_t valueAt(Map& map, navlib::BytePlane navlib::World::* plane, Vector2i cell) {
    const auto shared = map.shared();
    const auto world = shared->view();
    return world->grid.valueAt((*world).*plane, shared->frame().inside(cell));
}

void describeWalls(MapClass& c) {
    c.method("set_wall(cell, wall = true)", "Makes a cell a wall, or opens it.",
             [](Map& map, Vector2i cell, bool wall) {
                 writeWalls(map, only(map, cell), {static_cast<std::uint8_t>(wall)});
             });
    c.method("fill_walls(region, wall = true)",
             "Does as [method set_wall] for a block. What lies off the map is left out.",
             [](Map& map, Rect2i region, bool wall) {
                 writeWalls(map, region, {static_cast<std::uint8_t>(wall)});
             });
    c.method("set_walls(region, walls)", "Sets each cell of a block, row by row. Any value but 0 is a wall.",
             [](Map& map, Rect2i region, const Bytes& walls) { writeWalls(map, region, walls); });
    c.method("is_wall(cell)",
             "Returns whether a cell is a wall or off the map. [method can_stand] also counts doors, terrain "
             "and size.",
             [](Map& map, Vector2i cell) {
                 return !map.frame().contains(cell) || valueAt(map, &navlib::World::walls, cell) != 0;
             });
    c.method(
        "set_thin_wall(cell, neighbour, wall = true)",
        "Puts a wall on the side that two cells share, or takes it away. It stops moves and sight both ways.",
        [](Map& map, Vector2i cell, Vector2i neighbour, bool wall) {
            map.gather(change::ThinWall{map.frame().edgeBetween(cell, neighbour), wall});
        });
    c.method("has_thin_wall(cell, neighbour)", "Returns whether a thin wall lies between two cells.",
             [](Map& map, Vector2i cell, Vector2i neighbour) {
                 return map.shared()->view()->hasThinWall(map.frame().edgeBetween(cell, neighbour));
             });
    c.method("set_exits(cell, directions)",
             "Makes a cell one-way. Each [enum Direction] by which it may be left is a bit, such as "
             "[code]1 << WaypaintMap.DIRECTION_EAST[/code]. 0 makes it ordinary again.",
             [](Map& map, Vector2i at, std::uint8_t directions) {
                 const navlib::Cell cell = map.frame().inside(at);
                 map.checkAndGather(change::Exits{{Rect::of(cell), {directions}, cell.floor}});
             });
    c.method("get_exits(cell)", "Returns what [method set_exits] set.",
             [](Map& map, Vector2i cell) { return valueAt(map, &navlib::World::exits, cell); });
}

void describeCosts(MapClass& c) {
    c.method(
        "set_cost(cell, cost)",
        "Gives a cell its own cost in place of its terrain's: up to 1,000,000, or [constant @GDScript.INF] "
        "for one that nobody passes. Layers still add to it. 0 brings the terrain's cost back.",
        [](Map& map, Vector2i cell, double cost) { writeCosts(map, only(map, cell), {cost}); });
    c.method("fill_cost(region, cost)", "Does as [method set_cost] for a block.",
             [](Map& map, Rect2i region, double cost) { writeCosts(map, region, {cost}); });
    c.method(
        "set_costs(region, costs)", "Does as [method set_cost] for each cell of a block, row by row.",
        [](Map& map, Rect2i region, const std::vector<double>& costs) { writeCosts(map, region, costs); });
    c.method("set_fixed_cost(cell, cost)",
             "Fixes a cell's cost for every profile, whatever its terrain and layers.",
             [](Map& map, Vector2i cell, double cost) {
                 map.checkAndGather(change::CellCost{map.frame().inside(cell), cost});
             });
    c.method("clear_fixed_cost(cell)", "Undoes [method set_fixed_cost].",
             [](Map& map, Vector2i cell) { map.gather(change::CellCost{map.frame().inside(cell), {}}); });

    c.method(
        "set_terrain(cell, terrain)", "Gives a cell one of the terrains.",
        [](Map& map, Vector2i cell, const std::string& name) { writeTerrain(map, only(map, cell), name); });
    c.method("fill_terrain(region, terrain)", "Does as [method set_terrain] for a block.",
             [](Map& map, Rect2i region, const std::string& name) { writeTerrain(map, region, name); });
    c.method("get_terrain(cell)", "Returns the name of a cell's terrain.", [](Map& map, Vector2i cell) {
        return map.shared()->view()->terrains.at(valueAt(map, &navlib::World::terrain, cell)).name;
    });

    c.method("set_layer_value(layer, cell, value)", "Sets a cell's value in a cost layer, from 0 to 255.",
             [](Map& map, const std::string& layer, Vector2i cell, std::uint8_t value) {
                 writeLayer(map, layer, only(map, cell), {value});
             });
    c.method("fill_layer(layer, region, value)", "Does as [method set_layer_value] for a block.",
             [](Map& map, const std::string& layer, Rect2i region, std::uint8_t value) {
                 writeLayer(map, layer, region, {value});
             });
    c.method(
        "set_layer_values(layer, region, values)",
        "Sets each cell of a block, row by row. The data of an image in [constant Image.FORMAT_L8] will do.",
        [](Map& map, const std::string& layer, Rect2i region, const Bytes& values) {
            writeLayer(map, layer, region, values);
        });
    c.method("get_layer_value(layer, cell)", "Returns a cell's value in a cost layer.",
             [](Map& map, const std::string& layer, Vector2i cell) {
                 const auto shared = map.shared();
                 const auto world = shared->view();
                 return world->grid.valueAt(world->layers[indexOf(world->layers, layer, "layer")].values,
                                            shared->frame().inside(cell));
             });
}

} // namespace

void checkCellCost(double cost) {
    if (cost != navlib::kImpassable && !(cost >= 0 && cost <= navlib::kMaxCost)) // NOLINT: NaN must fail.
        throw gd::Error("a cost must be from 0 to 1000000, or INF, and not " + gd::Variant::of(cost).text());
}

void describeMapCells(MapClass& c) {
    describeWalls(c);
    describeCosts(c);
}

} // namespace addon
