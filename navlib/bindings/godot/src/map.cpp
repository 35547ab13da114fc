#include "map.h"

#include "map_files.h"

namespace addon {
namespace {

using gd::Ref;

enum class CellShape : std::uint8_t { Square, Isometric, PointyOdd, PointyEven, FlatOdd, FlatEven };

Numbering numberingOf(CellShape shape) {
    if (shape == CellShape::Square)
        return {};
    if (shape == CellShape::Isometric)
        return {Numbering::Shape::Isometric, Numbering::Layout::DiamondDown};
    const bool shiftsOdd = shape == CellShape::PointyOdd || shape == CellShape::FlatOdd;
    return {Numbering::Shape::Hexagon,
            shiftsOdd ? Numbering::Layout::Stacked : Numbering::Layout::StackedOffset,
            shape >= CellShape::FlatOdd};
}

struct PreparedChange : gd::Instance {
    static constexpr const char* kName = "WaypaintChange";
    static constexpr const char* kParent = "RefCounted";

    explicit PreparedChange(Map& owner) : map(owner), change(owner.shared()->prepare()) {}

    Ref<Map> map;
    navlib::PreparedChange change;
};

void describePreparedChange() {
    gd::Class<PreparedChange> c(
        "A sweeping change, made ready while its map goes on answering.",
        "It comes from [method WaypaintMap.prepare_changes]. Use it from one thread at a time.");
    c.method("advance(work = 1000)",
             "Works for about so many microseconds, and returns [code]true[/code] once the change is ready.",
             [](PreparedChange& self, int work) { return self.change.advance(work); });
    c.method("finish()", "Does all the work that is left. It suits [WorkerThreadPool].",
             [](PreparedChange& self) { self.change.finish(); });
    c.method("publish()", "Makes the change, once. That is quick if it is ready.", [](PreparedChange& self) {
        self.map->shared()->ready().publish(std::move(self.change)).orThrow();
        self.map->self().call("emit_changed");
    });
}

void describeGeometry(MapClass& c) {
    c.constant("FLOOR_STRIDE", kFloorStride, "Each floor adds this to the [code]y[/code] of its cells.");
    c.staticMethod("on_floor(cell, floor)", "Returns the cell with the same column and row on that floor.",
                   [](Vector2i cell, std::uint8_t floor) {
                       return Vector2i{cell.x, splitFloor(cell).first.y + floor * kFloorStride};
                   });
    c.staticMethod("floor_of(cell)", "Returns the floor of a cell.",
                   [](Vector2i cell) { return splitFloor(cell).second; });
    c.property("region", "The cells of floor 0.", [](Map& map) { return map.frame().region(); });
    c.property("floor_count", "How many floors there are.",
               [](Map& map) { return map.frame().grid().floors; });
    c.property("cell_size", "The size of the box round one cell.",
               [](Map& map) { return toVector(map.frame().grid().cellSize); });
    c.method("is_in_bounds(cell)", "Returns whether the cell is on the map.",
             [](Map& map, Vector2i cell) { return map.frame().contains(cell); });
    c.method("map_to_local(cell)",
             "Returns the centre of a cell, as [method TileMapLayer.map_to_local] does.",
             [](Map& map, Vector2i cell) {
                 const Frame frame = map.frame();
                 return frame.middleOf(frame.toGrid(cell));
             });
    c.method("local_to_map(position, floor = 0)", "Returns the cell under a position. It may be off the map.",
             [](Map& map, Vector2 position, int floor) {
                 const Frame frame = map.frame();
                 return frame.fromGrid(frame.grid().cellAt(toPoint(position), floor));
             });
    c.method(
        "get_body_offset(profile = '')",
        "Returns the way from the centre of an agent's cell to the middle of its body. It is zero unless "
        "the agent's size is even.",
        [](Map& map, const std::string& profile) {
            const auto shared = map.shared();
            return toVector(shared->frame().bodyOffset(shared->sizeOf(shared->profileNamed(profile))));
        });
    c.method("set_placement(cell_size, origin = Vector2(0, 0))",
             "Scales and moves all positions. [param origin] is the top left corner of the map or, if it is "
             "isometric, the top corner. Emits [signal replaced].",
             [](Map& map, Vector2 cellSize, Vector2 origin) {
                 map.rebuild([&](navlib::World& world) {
                     world.grid.cellSize = toPoint(cellSize);
                     world.grid.origin = toPoint(origin);
                 });
             });
}

void describeUpdates(MapClass& c) {
    c.signal("replaced",
             "Emitted before [signal Resource.changed] when the map has been made anew: after its file was "
             "exported again, or its rules or lists changed. A [WaypaintCrowd] must then be made again.");
    c.method(
        "update()",
        "Applies the changes so far, and builds the index of a new map. Every question does so first, so "
        "call this only to choose when that time is spent.",
        [](Map& map) { map.shared()->ready(); });
    c.method(
        "catch_up(work = 1000)",
        "Spends up to about so many microseconds on an index that changes have left behind, and returns "
        "whether it is now current. Answers are exact either way, and a current index gives them sooner.",
        [](Map& map, int work) {
            return map.shared()->ready().catchUp(work) == navlib::IndexState::Current;
        });
    c.method(
        "prepare_changes()",
        "Takes back the changes to cells, costs and door states since the last question or [method update], "
        "and returns them to be published later. It keeps a sweeping change out of a single frame.",
        [](Map& map) { return Ref<PreparedChange>::make(map); });
    c.method("get_memory_use()", "Returns the bytes of the map, its graphs and its indexes.",
             [](Map& map) { return static_cast<std::int64_t>(map.shared()->ready().memory().total()); });
}

} // namespace

Map::Map() : Map({.grid = {1, 1}, .walls = {1}}, Frame({1, 1})) {}

Map::Map(navlib::World world, const Frame& frame)
    : shared_(std::make_shared<SharedMap>(std::move(world), frame)) {}

Map::~Map() { stopWatching(*this); }

std::shared_ptr<SharedMap> Map::shared() const {
    const std::scoped_lock lock(mutex_);
    return shared_;
}

void Map::replace(navlib::World world, const Frame& frame) {
    auto next = std::make_shared<SharedMap>(std::move(world), frame);
    {
        const std::scoped_lock lock(mutex_);
        shared_.swap(next);
    }
    self().call("emit_signal", "replaced");
    self().call("emit_changed");
}

void Map::rebuild(const std::function<void(navlib::World&)>& edit) {
    const auto old = shared();
    navlib::World world = *old->view();
    edit(world);
    if (world == *old->view())
        return;
    const Frame placed = old->frame().placedAs(world.grid);
    replace(std::move(world), placed);
}

void Map::gather(navlib::Change change) {
    shared()->gather(std::move(change));
    self().call("emit_changed");
}

void Map::checkAndGather(navlib::Change change) {
    shared()->checkAndGather(std::move(change));
    self().call("emit_changed");
}

void Map::applyNow(const navlib::Change& change) {
    shared()->applyNow(change);
    self().call("emit_changed");
}

void describeMap() {
    MapClass c(
        "A grid of walls and costs that finds the cheapest paths in microseconds.",
        "Load a [code].nav[/code] file from Waypaint as any resource, or use [method from_tile_map_layer] "
        "or [method create].\n"
        "[codeblock]\n"
        "var map: WaypaintMap = load(\"res://level.nav\")\n"
        "var path := map.find_path(Vector2i(0, 0), Vector2i(4, 0))\n"
        "if path.is_found():\n"
        "\tprint(path.cost, path.cells)\n"
        "[/codeblock]\n"
        "Change it at any time: the next question sees the change, and each change emits "
        "[signal Resource.changed]. Any number of threads may ask at once.\n"
        "Profiles, terrains, layers and objects go by name, and an empty profile name means the first. A "
        "call that is refused prints an error, changes nothing, and returns [code]null[/code] or an empty "
        "value. Having no path is no error.");
    c.enumeration<CellShape>(
        "CellShape",
        {{"CELL_SHAPE_SQUARE", CellShape::Square, "Squares or rectangles."},
         {"CELL_SHAPE_ISOMETRIC", CellShape::Isometric,
          "Diamonds, as in [constant TileSet.TILE_LAYOUT_DIAMOND_DOWN]."},
         {"CELL_SHAPE_POINTY_ODD", CellShape::PointyOdd, "Hexagons whose odd rows are shifted right."},
         {"CELL_SHAPE_POINTY_EVEN", CellShape::PointyEven, "Hexagons whose even rows are shifted right."},
         {"CELL_SHAPE_FLAT_ODD", CellShape::FlatOdd, "Hexagons whose odd columns are shifted down."},
         {"CELL_SHAPE_FLAT_EVEN", CellShape::FlatEven, "Hexagons whose even columns are shifted down."}});
    c.staticMethod(
        "create(region, cell_size = Vector2(1, 1), cell_shape = 0, floor_count = 1)",
        "Returns a map whose cells are all open and cost 1. They lie where those of a [TileMapLayer] would.",
        [](Rect2i region, Vector2 cellSize, CellShape shape, int floors) {
            const Frame frame(numberingOf(shape), region, cellSize, floors);
            return Ref<Map>::make(navlib::World{.grid = frame.grid()}, frame);
        });
    for (const auto part : {describeGeometry, describeUpdates, describeMapFiles, describeMapTiles,
                            describeMapCells, describeMapRules, describeMapObjects, describeMapPaths,
                            describeMapAreas, describeMapSight, describeMapDrawing})
        part(c);
    describePreparedChange();
}

} // namespace addon
