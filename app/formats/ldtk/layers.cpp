#include "formats/ldtk/layers.h"

#include "formats/io/files.h"
#include "formats/names.h"
#include "formats/readers/readers.h"

#include <QJsonArray>
#include <QObject>

#include <map>

namespace waypaint {
namespace {

void readIntGridCells(const JsonIn& instance, SourceLayer& layer) {
    const auto fail = [&](const QString& cause) {
        failIn(instance.file(), QObject::tr("layer '%1': %2").arg(layer.traits.name, cause));
    };
    if (const JsonIn dense = instance["intGridCsv"]) {
        const QJsonArray array = dense.raw().toArray();
        if (static_cast<std::size_t>(array.size()) != layer.cells.size())
            fail(QObject::tr("it holds %1 cells, but its size calls for %2")
                     .arg(array.size())
                     .arg(layer.cells.size()));
        for (qsizetype i = 0; i < array.size(); ++i) {
            const int value = array.at(i).toInt(-1);
            if (value < 0)
                fail(QObject::tr("cell %1 is not a value of an IntGrid").arg(i + 1));
            layer.cells[static_cast<std::size_t>(i)] = static_cast<std::uint32_t>(value);
        }
        return;
    }
    if (!instance["intGrid"])
        fail(QObject::tr("its cells are missing"));
    // Before LDtk 1.0, only filled cells were listed, and their values counted from 0.
    for (const JsonIn& entry : instance["intGrid"].items()) {
        const auto index = static_cast<std::size_t>(
            entry["coordId"].numberIn(0, static_cast<double>(layer.cells.size() - 1)));
        layer.cells[index] = static_cast<std::uint32_t>(entry["v"].numberIn(-1, 1e9) + 1);
    }
}

void readIntGrid(const JsonIn& instance, const JsonIn& definition, SourceLayer& layer) {
    readIntGridCells(instance, layer);
    std::map<int, QString> groups;
    for (const JsonIn& group : definition["intGridValuesGroups"].items())
        groups[group["uid"].integer()] = group["identifier"].string({});
    std::map<std::uint32_t, Traits> named;
    int position = 0;
    for (const JsonIn& value : definition["intGridValues"].items()) {
        Traits& traits = named[static_cast<std::uint32_t>(value["value"].integer(++position))];
        traits.name = value["identifier"].string({});
        traits.colour = parseColour(value["color"].text(""));
        if (const QString group = groups[value["groupUid"].integer(0)]; !group.isEmpty())
            traits.classes = {group};
    }
    indexCells(layer, [&](std::uint32_t value) { return valueWith(named[value], value); });
}

std::vector<JsonIn> tilesOf(const JsonIn& instance) {
    std::vector<JsonIn> tiles = instance["autoLayerTiles"].items();
    std::ranges::move(instance["gridTiles"].items(), std::back_inserter(tiles));
    return tiles;
}

/// A cell's value is its whole stack of tiles, with the enum tags of them all as classes.
void readTileStacks(const std::vector<JsonIn>& tiles, const JsonIn& tileset, SourceLayer& layer) {
    std::map<int, QStringList> tags;
    for (const JsonIn& tag : tileset["enumTags"].items()) {
        for (const JsonIn& id : tag["tileIds"].items())
            tags[id.integer()] << tag["enumValueId"].string();
    }
    std::vector<Traits> stacks(1);
    std::map<std::pair<std::uint32_t, int>, std::uint32_t> stackWith; // By the stack below, and the tile.
    const navlib::Grid& grid = layer.grid;
    for (const JsonIn& tile : tiles) {
        const navlib::Point corner = tile["px"].point();
        const navlib::Cell cell = grid.cellAt(
            {grid.origin.x + corner.x + grid.cellSize.x / 2, grid.origin.y + corner.y + grid.cellSize.y / 2});
        if (!grid.contains(cell))
            continue;
        std::uint32_t& stack = layer.cells[grid.indexOf(cell)];
        const int id = tile["t"].integer(0);
        const auto [entry, isNew] =
            stackWith.try_emplace({stack, id}, static_cast<std::uint32_t>(stacks.size()));
        if (isNew) {
            Traits traits = stacks[stack];
            traits.ids.prepend(QString::number(id));
            (traits.classes += tags[id]).removeDuplicates();
            stacks.push_back(std::move(traits));
        }
        stack = entry->second;
    }
    indexCells(layer, [&](std::uint32_t stack) { return valueWith(stacks[stack]); });
}

std::vector<Sprite> spritesOf(const std::vector<JsonIn>& tiles, const JsonIn& tileset, QPointF offset) {
    std::vector<Sprite> sprites;
    if (!tileset["relPath"])
        return sprites;
    const QString image = resolvePath(tileset["relPath"].string(), tileset.file());
    const int side = tileset["tileGridSize"].integer();
    for (const JsonIn& tile : tiles) {
        const navlib::Cell source = tile["src"].cell();
        const navlib::Point corner = tile["px"].point();
        const int flipX = tile["f"].integer(0) & 1;
        const int flipY = tile["f"].integer(0) >> 1 & 1;
        sprites.push_back(
            {.image = image,
             .area = {source.x, source.y, side, side},
             .placement = QTransform(1 - 2 * flipX, 0, 0, 1 - 2 * flipY, offset.x() + corner.x + flipX * side,
                                     offset.y() + corner.y + flipY * side)});
    }
    return sprites;
}

} // namespace

JsonIn ldtkDefinition(const JsonIn& project, const char* list, const JsonIn& uid) {
    for (const JsonIn& definition : project["defs"][list].items()) {
        if (uid && definition["uid"].raw() == uid.raw())
            return definition;
    }
    return {{}, project.file(), {}};
}

SourceLayer readLdtkLayer(const JsonIn& instance, const JsonIn& project, std::size_t& totalCells) {
    const double side = instance["__gridSize"].numberIn(1, 1e6);
    const QPointF offset(instance["__pxTotalOffsetX"].number(instance["pxOffsetX"].number(0)),
                         instance["__pxTotalOffsetY"].number(instance["pxOffsetY"].number(0)));
    SourceLayer layer{
        .traits = {.name = instance["__identifier"].string()},
        .id = instance["layerDefUid"] ? "layer" + QString::number(instance["layerDefUid"].integer()) : "",
        .visible = instance["visible"].flag(true),
        .opacity = instance["__opacity"].number(1),
        .grid = {instance["__cWid"].integer(),
                 instance["__cHei"].integer(),
                 {side, side},
                 {offset.x(), offset.y()}}};
    const QString type = instance["__type"].string();
    if (type == "Entities") {
        layer.kind = SourceLayer::Kind::Objects;
        layer.objects = readLdtkEntities(instance, project, offset);
        return layer;
    }
    reserveLayerCells(instance.file(), layer.grid, totalCells);
    layer.cells.resize(layer.grid.cellCount());
    const std::vector<JsonIn> tiles = tilesOf(instance);
    const JsonIn tileset = ldtkDefinition(project, "tilesets", instance["__tilesetDefUid"]);
    layer.sprites = spritesOf(tiles, tileset, offset);
    if (type == "IntGrid") {
        readIntGrid(instance, ldtkDefinition(project, "layers", instance["layerDefUid"]), layer);
    } else {
        layer.kind = SourceLayer::Kind::Tiles;
        readTileStacks(tiles, tileset, layer);
    }
    return layer;
}

} // namespace waypaint
