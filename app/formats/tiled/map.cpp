#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "formats/tiled/cells.h"
#include "formats/tiled/document.h"
#include "formats/tiled/groups.h"
#include "formats/tiled/objects.h"
#include "formats/tiled/orientation.h"

#include <QObject>

namespace waypaint {
namespace {

using navlib::Rect;

/// The cells of `area` as a grid of their own. Hexagons keep their places if it begins in an even row, or
/// for flat ones an even column.
navlib::Grid partOf(navlib::Grid grid, Rect area) {
    grid.origin = toPoint(toQPoint(grid.origin) + (cornerOf(grid, {area.x, area.y}) - cornerOf(grid, {})));
    grid.width = area.width;
    grid.height = area.height;
    return grid;
}

/// The area, grown as `partOf` needs.
Rect evenlyBegun(Rect area, navlib::Shape shape) {
    return area.united(
        Rect::of({isFlat(shape) ? area.x & ~1 : area.x, isPointy(shape) ? area.y & ~1 : area.y}));
}

/// Chunks are only how an infinite map is stored: its extent is that of its tiles.
void cropToTiles(SourceMap& map) {
    Rect box;
    for (const SourceLayer& layer : map.layers) {
        for (int y = 0; y < map.grid.height && !layer.cells.empty(); ++y) {
            for (int x = 0; x < map.grid.width; ++x) {
                if (layer.cells[map.grid.indexOf({x, y})] != 0 && !box.contains({x, y}))
                    box = box.united(Rect::of({x, y}));
            }
        }
    }
    if (box.empty())
        return;
    box = evenlyBegun(box, map.grid.shape);
    for (SourceLayer& layer : map.layers) {
        if (layer.cells.empty())
            continue;
        std::vector<std::uint32_t> cells;
        cells.reserve(box.area());
        for (int y = box.y; y < box.bottom(); ++y)
            std::copy_n(&layer.cells[map.grid.indexOf({box.x, y})], box.width, std::back_inserter(cells));
        layer.cells = std::move(cells);
        layer.grid = partOf(layer.grid, box);
    }
    map.grid = partOf(map.grid, box);
}

class TiledMapReader {
public:
    explicit TiledMapReader(const JsonIn& json)
        : json_(json), projection_(readTiledProjection(json)), library_(json.file()) {}

    SourceMap read(bool groupsAreFloors) {
        SourceMap map{.path = json_.file()};
        layers_ = flattenGroups(json_, groupsAreFloors, map);
        extent_ = findExtent();
        map.grid = gridAt({});
        if (projection_.isometric) {
            map.diamond = projection_.tile;
            map.worldPosition.x = json_["height"].number(0) * projection_.tile.width() / 2;
        }
        // All sizes first, so that a map past the limit is refused before any of it is unpacked.
        std::size_t total = 0;
        for (const NestedLayer& layer : layers_) {
            if (layer.json["type"].string() == "tilelayer")
                reserveLayerCells(map.path, map.grid, total);
        }
        for (const JsonIn& entry : json_["tilesets"].items())
            tilesets_.add(entry, library_);
        for (const NestedLayer& layer : layers_)
            map.layers.push_back(readLayer(layer));
        map.fixedCoordinates = json_["infinite"].flag(false);
        if (map.fixedCoordinates)
            cropToTiles(map);
        map.files = library_.files();
        return map;
    }

private:
    Rect checkedArea(const JsonIn& json, navlib::Cell corner) const {
        const Rect area{corner.x, corner.y, json["width"].integer(), json["height"].integer()};
        orFailIn(json_.file(), navlib::checkSize(area.width, area.height));
        return area;
    }

    Rect chunkArea(const JsonIn& chunk) const {
        return checkedArea(chunk, {chunk["x"].integer(), chunk["y"].integer()});
    }

    /// In cells. An infinite map's declared size means nothing.
    Rect findExtent() const {
        Rect extent;
        for (const NestedLayer& layer : layers_) {
            for (const JsonIn& chunk : layer.json["chunks"].items()) {
                extent = extent.united(chunkArea(chunk));
                orFailIn(json_.file(), navlib::checkSize(extent.width, extent.height));
            }
        }
        return extent.empty() ? checkedArea(json_, {}) : evenlyBegun(extent, projection_.shape);
    }

    navlib::Grid gridAt(QPointF screenOffset) const {
        const QPointF shift =
            projection_.fromScreen().map(screenOffset) - projection_.fromScreen().map(QPointF());
        const QSizeF cell = projection_.cell();
        return partOf({.cellSize = {cell.width(), cell.height()},
                       .origin = toPoint(shift),
                       .shape = projection_.shape,
                       .hexSide = projection_.hexSide},
                      extent_);
    }

    SourceLayer readLayer(const NestedLayer& nested) {
        const JsonIn& json = nested.json;
        const TiledProject& project = library_.project();
        SourceLayer layer{
            .traits = project.withDefaults(project.traitsOf(json, TiledOwner::Layer), TiledOwner::Layer),
            .floor = nested.floor,
            .scope = nested.scope,
            .group = nested.group,
            .id = tiledLayerId(json),
            .visible = nested.visible,
            .opacity = nested.opacity};
        const QString type = json["type"].string();
        if (type == "tilelayer") {
            layer.kind = SourceLayer::Kind::Tiles;
            layer.grid = gridAt(nested.offset);
            readCells(json, layer);
            indexCells(layer, [&](std::uint32_t gid) { return valueWith(tileInCell(gid, json)); });
        } else if (type == "objectgroup") {
            layer.kind = SourceLayer::Kind::Objects;
            for (const JsonIn& object : json["objects"].items())
                layer.objects.push_back(
                    readTiledObject(object, projection_, nested.offset, tilesets_, library_));
        } else {
            layer.kind = SourceLayer::Kind::Picture;
            if (const QString image = json["image"].string({}); !image.isEmpty())
                layer.sprites = {{.image = resolvePath(image, json.file()),
                                  .transparent = tiledClearColour(json),
                                  .placement = picturePlacement(nested.offset)}};
        }
        return layer;
    }

    /// An image layer starts at the top left of the whole map as the screen shows it.
    QTransform picturePlacement(QPointF offset) const {
        const double left =
            projection_.isometric ? (1 - json_["height"].number(0)) * projection_.tile.width() / 2 : 0;
        return QTransform::fromTranslate(offset.x() + left, offset.y()) * projection_.fromScreen();
    }

    void readCells(const JsonIn& json, SourceLayer& layer) const {
        layer.cells.resize(layer.grid.cellCount());
        if (!json["chunks"] && !json_["infinite"].flag(false)) {
            if (json["width"].integer(extent_.width) != extent_.width ||
                json["height"].integer(extent_.height) != extent_.height)
                failIn(json.file(),
                       QObject::tr("layer '%1': its size is not the map's").arg(layer.traits.name));
            readTiledCells(json, json["data"], layer.cells);
        } else if (!json["chunks"] && (json["data"].raw().isArray() || !json["data"].string({}).isEmpty())) {
            failIn(json.file(), QObject::tr("layer '%1': in an infinite map, cells must lie in chunks")
                                    .arg(layer.traits.name));
        }
        std::vector<std::uint32_t> gids;
        std::size_t unpacked = 0;
        for (const JsonIn& chunk : json["chunks"].items()) {
            const Rect area = chunkArea(chunk);
            unpacked += area.area();
            if (unpacked > layer.cells.size())
                failIn(json.file(), QObject::tr("layer '%1': its chunks overlap").arg(layer.traits.name));
            gids.resize(area.area());
            readTiledCells(json, chunk["data"], gids);
            auto row = gids.cbegin();
            for (int y = area.y; y < area.bottom(); ++y, row += area.width)
                std::copy_n(row, area.width,
                            &layer.cells[layer.grid.indexOf({area.x - extent_.x, y - extent_.y})]);
        }
        // An empty cell may still carry flips.
        std::ranges::replace_if(layer.cells, [](std::uint32_t gid) { return (gid & kGidMask) == 0; }, 0);
    }

    Traits tileInCell(std::uint32_t gid, const JsonIn& layer) {
        const TiledTile tile = tilesets_.tile(gid, layer, library_);
        QRectF box({}, tile.fitsGrid ? projection_.tile : tile.size);
        box.moveBottomLeft(projection_.tileBox().bottomLeft());
        return library_.project().withDefaults(
            tile.traits.mapped(tile.drawnIn(box, projection_.shape) * projection_.fromScreen()),
            TiledOwner::Tile);
    }

    JsonIn json_;
    TiledProjection projection_;
    std::vector<NestedLayer> layers_;
    Rect extent_;
    TiledLibrary library_;
    TilesetList tilesets_;
};

} // namespace

SourceMap readTiledMap(const JsonIn& json, bool groupsAreFloors) {
    if (json.raw()["type"].toString("map") != "map" || json.raw()["tilewidth"].isUndefined())
        failIn(json.file(), QObject::tr("is neither a Tiled map nor an LDtk project, nor a list of rows"));
    return TiledMapReader(json).read(groupsAreFloors);
}

SourceMap readTiledOrJson(const QString& path, const Mapping& mapping) {
    const JsonIn json = loadTiledDocument(path);
    if (json.raw().isArray())
        return readJsonTable(json, mapping);
    if (isLdtkProject(json))
        return readLdtkProject(json, mapping);
    return readTiledMap(json, mapping.floors);
}

} // namespace waypaint
