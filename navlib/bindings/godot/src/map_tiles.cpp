#include "map_cells.h"

#include <unordered_map>

// Maps from TileMapLayers.
namespace addon {

using gd::Ref;
using gd::Variant;

struct TileMapLayer : gd::Object {
    static constexpr const char* kName = "TileMapLayer";
};

enum class EmptyCells : std::uint8_t { Auto, Open, Walls };

struct TileRules : gd::Instance {
    static constexpr const char* kName = "WaypaintTileRules";
    static constexpr const char* kParent = "Resource";

    std::uint32_t collisionMask = UINT32_MAX;
    std::string wallData;
    std::string costData;
    std::string terrainData;
    EmptyCells emptyCells = EmptyCells::Auto;
};

/// What one tile says, or all the tiles of a cell together.
struct Tile {
    bool isThere = false;
    bool isWall = false;
    bool collides = false;
    std::uint8_t terrain = 0;
    double cost = 0;

    void cover(const Tile& upper) {
        isThere = isThere || upper.isThere;
        isWall = isWall || upper.isWall;
        terrain = upper.terrain != 0 ? upper.terrain : terrain;
        cost = upper.cost != 0 ? upper.cost : cost;
    }
};

namespace {

Variant tileSetOf(const TileMapLayer& layer) {
    Variant tileSet = layer.value.call("get_tile_set");
    if (tileSet.objectPointer() == nullptr)
        throw gd::Error(layer.value.call("get_name").text() + " has no tile set");
    return tileSet;
}

std::pair<Numbering, Vector2i> geometryOf(const TileMapLayer& layer) {
    const Variant tileSet = tileSetOf(layer);
    Numbering numbering{static_cast<Numbering::Shape>(tileSet.call<std::uint8_t>("get_tile_shape"))};
    if (numbering.shape != Numbering::Shape::Square) {
        numbering.layout = static_cast<Numbering::Layout>(tileSet.call<std::uint8_t>("get_tile_layout"));
        numbering.isVertical = tileSet.call<int>("get_tile_offset_axis") != 0;
    }
    return {numbering, tileSet.call<Vector2i>("get_tile_size")};
}

Frame frameOf(const std::vector<TileMapLayer>& layers) {
    navlib::Rect used;
    for (const TileMapLayer& layer : layers) {
        if (geometryOf(layer) != geometryOf(layers[0]))
            throw gd::Error("the layers' tile sets differ in shape, layout or size");
        const auto [position, size] = layer.value.call<Rect2i>("get_used_rect");
        used = used.united({position.x, position.y, size.x, size.y});
    }
    if (used.empty())
        throw gd::Error("the layers have no tiles");
    const auto [numbering, size] = geometryOf(layers[0]);
    return {numbering,
            {{used.x, used.y}, {used.width, used.height}},
            {static_cast<float>(size.x), static_cast<float>(size.y)},
            1};
}

/// Calls `visit(data)` for the `TileData` of every tile in the set.
template <class Visit> void forEachTile(const Variant& tileSet, const Visit& visit) {
    for (int s = 0; s < tileSet.call<int>("get_source_count"); ++s) {
        const Variant source = tileSet.call("get_source", tileSet.call("get_source_id", s));
        const int tiles =
            source.call<bool>("is_class", "TileSetAtlasSource") ? source.call<int>("get_tiles_count") : 0;
        for (int t = 0; t < tiles; ++t) {
            const Variant tile = source.call("get_tile_id", t);
            for (int a = 0; a < source.call<int>("get_alternative_tiles_count", tile); ++a)
                visit(source.call("get_tile_data", tile, source.call("get_alternative_tile_id", tile, a)));
        }
    }
}

} // namespace

/// Reads cells by the rules, and the tile sets, as they were when it was made.
class TileReader {
public:
    TileReader(std::vector<TileMapLayer> layers, const TileRules& rules) : layers_(std::move(layers)) {
        for (const std::string& name : {rules.wallData, rules.costData, rules.terrainData}) {
            const auto hasIt = [&](const TileMapLayer& layer) {
                return tileSetOf(layer).call<bool>("has_custom_data_layer_by_name", name);
            };
            if (!name.empty() && std::ranges::none_of(layers_, hasIt))
                throw gd::Error("no tile set has a custom data layer named '" + name + "'");
        }
        // Every terrain of the tile sets is listed, painted or not, so that profiles can name it.
        for (const TileMapLayer& layer : layers_) {
            const Variant tileSet = tileSetOf(layer);
            forEachTile(tileSet, [&](const Variant& data) {
                tiles_[data.objectPointer()] = read(data, tileSet, rules);
            });
        }
    }

    navlib::World world(const Frame& frame, EmptyCells emptyCells) {
        std::vector<Tile> cells(frame.grid().cellCount());
        for (const TileMapLayer& layer : layers_) {
            for (const Vector2i cell : layer.value.call<Cells>("get_used_cells").items())
                cells[frame.grid().indexOf(frame.inside(cell))].cover(tileAt(layer, cell));
        }
        const auto isGround = [](const Tile& tile) { return tile.isThere && !tile.isWall; };
        emptyIsWall_ = emptyCells == EmptyCells::Auto ? std::ranges::any_of(cells, isGround)
                                                      : emptyCells == EmptyCells::Walls;

        navlib::World world{.grid = frame.grid(), .terrains = terrains_};
        const bool hasCosts = std::ranges::any_of(cells, [](const Tile& tile) { return tile.cost != 0; });
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const bool isExtra = !frame.contains(frame.fromGrid(frame.grid().cellOf(i)));
            world.walls.push_back(static_cast<std::uint8_t>(isExtra || isWall(cells[i])));
            world.terrain.push_back(cells[i].terrain);
            if (hasCosts)
                world.baseCosts.push_back(cells[i].cost);
        }
        return world;
    }

    void update(Map& map, const std::vector<Vector2i>& cells) const {
        const auto shared = map.shared();
        std::vector<navlib::Change> changes;
        for (const Vector2i at : cells) {
            const navlib::Cell cell = shared->frame().inside(at);
            Tile tile;
            for (const TileMapLayer& layer : layers_)
                tile.cover(tileAt(layer, at));
            changes.insert(changes.end(), {navlib::change::wall(cell, isWall(tile)),
                                           navlib::change::Terrain{{navlib::Rect::of(cell), {tile.terrain}}},
                                           navlib::change::BaseCosts{navlib::Rect::of(cell), {tile.cost}}});
        }
        for (navlib::Change& change : changes)
            shared->gather(std::move(change));
        map.self().call("emit_changed");
    }

private:
    bool isWall(const Tile& tile) const { return tile.isThere ? tile.isWall : emptyIsWall_; }

    Tile read(const Variant& data, const Variant& tileSet, const TileRules& rules) {
        const auto custom = [&](const std::string& name) {
            return data.call<bool>("has_custom_data", name) && !name.empty()
                       ? data.call("get_custom_data", name)
                       : Variant();
        };
        Tile tile{.isThere = true};
        for (int i = 0; i < tileSet.call<int>("get_physics_layers_count"); ++i) {
            const auto bits = tileSet.call<std::uint32_t>("get_physics_layer_collision_layer", i);
            if ((bits & rules.collisionMask) != 0 && data.call<int>("get_collision_polygons_count", i) > 0)
                tile.collides = true;
        }
        if (const Variant wall = custom(rules.wallData); !wall.isNull())
            tile.isWall = wall.as<bool>();
        if (const Variant cost = custom(rules.costData); !cost.isNull())
            checkCellCost(tile.cost = cost.as<double>());
        if (const Variant terrain = custom(rules.terrainData); !terrain.isNull() && !terrain.text().empty()) {
            if (navlib::indexOfName(terrains_, terrain.text()) < 0)
                terrains_.push_back({terrain.text()});
            tile.terrain = static_cast<std::uint8_t>(indexOf(terrains_, terrain.text(), "terrain"));
        }
        return tile;
    }

    Tile tileAt(const TileMapLayer& layer, Vector2i cell) const {
        void* const data = layer.value.call("get_cell_tile_data", cell).objectPointer();
        if (data == nullptr) // A scene tile has none.
            return {.isThere = layer.value.call<int>("get_cell_source_id", cell) >= 0};
        const auto found = tiles_.find(data);
        if (found == tiles_.end())
            throw gd::Error("the tile set has changed, so the map must be made again");
        Tile tile = found->second;
        tile.isWall = tile.isWall || (tile.collides && layer.value.call<bool>("is_collision_enabled"));
        return tile;
    }

    std::vector<TileMapLayer> layers_;
    std::unordered_map<void*, Tile> tiles_; ///< By `TileData`.
    std::vector<navlib::Terrain> terrains_ = navlib::World{}.terrains;
    bool emptyIsWall_ = false;
};

namespace {

Ref<Map> mapOf(const std::vector<TileMapLayer>& layers, const Ref<TileRules>& given) {
    const Ref<TileRules> rules = given ? given : Ref<TileRules>::make();
    const Frame frame = frameOf(layers);
    const auto reader = std::make_shared<TileReader>(layers, *rules);
    auto map = Ref<Map>::make(reader->world(frame, rules->emptyCells), frame);
    map->tiles = reader;
    return map;
}

void describeTileRules() {
    gd::Class<TileRules> c(
        "Says which tiles are walls, and what the others cost.",
        "For [method WaypaintMap.from_tile_map_layers] and [WaypaintLevel2D]. A cell is a wall if any of "
        "its tiles is. Of its costs and terrains, that of the last layer counts.");
    c.enumeration<EmptyCells>(
        "EmptyCells", {{"EMPTY_CELLS_AUTO", EmptyCells::Auto,
                        "They are walls if the layers have ground, and open if the layers have only walls."},
                       {"EMPTY_CELLS_OPEN", EmptyCells::Open, "They are open."},
                       {"EMPTY_CELLS_WALLS", EmptyCells::Walls, "They are walls."}});
    c.field("collision_mask",
            "A tile with a collision polygon on one of these layers makes its whole cell a wall.",
            &TileRules::collisionMask, gd::kHintPhysicsLayers);
    c.field("wall_data", "The name of a custom data layer that is [code]true[/code] for walls.",
            &TileRules::wallData);
    c.field("cost_data",
            "The name of a custom data layer with each tile's cost. 0 leaves the terrain's cost.",
            &TileRules::costData);
    c.field("terrain_data",
            "The name of a custom data layer with each tile's terrain, such as [code]Water[/code]. Terrains "
            "cost 1, "
            "until a [WaypaintProfile] or [method WaypaintMap.set_terrain_cost] says otherwise.",
            &TileRules::terrainData);
    c.field("empty_cells", "What the cells with no tile are.", &TileRules::emptyCells);
}

} // namespace

void describeMapTiles(MapClass& c) {
    describeTileRules();
    c.staticMethod(
        "from_tile_map_layer(layer, rules = null)",
        "Returns a map of the layer's used rectangle, with its cells and its local positions. Every tile "
        "shape and layout will do. With no rules, tiles that collide are walls.",
        [](const TileMapLayer& layer, const Ref<TileRules>& rules) { return mapOf({layer}, rules); });
    c.staticMethod("from_tile_map_layers(layers, rules = null)",
                   "The same for layers that lie on one another, such as ground and walls.",
                   [](const gd::Array<TileMapLayer>& layers, const Ref<TileRules>& rules) {
                       return mapOf(layers.items(), rules);
                   });
    c.method(
        "update_tiles(cells)",
        "Reads these cells of the layers again, as after [method TileMapLayer.set_cell]. They must lie in "
        "[member region].",
        [](Map& map, const Cells& cells) {
            if (!map.tiles)
                throw gd::Error("this map was not made from layers");
            map.tiles->update(map, cells.items());
        });
}

} // namespace addon
