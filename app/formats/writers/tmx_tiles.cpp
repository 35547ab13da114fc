#include "formats/grid_geometry.h"
#include "formats/mapping/guess.h"
#include "formats/mapping/palette.h"
#include "formats/names.h"
#include "formats/writers/tmx_content.h"
#include "level/directions.h"
#include "level/sunlight.h"
#include "level/user_error.h"

#include <QObject>
#include <QPainter>

namespace waypaint {
namespace {

QString exitNames(int mask) {
    QStringList names;
    for (const navlib::Direction direction : directionsIn(static_cast<navlib::DirectionMask>(mask)))
        names << QString::fromStdString(std::string(kDirectionNames[direction]));
    return names.join(',');
}

/// Adds a tile for each value in use, from `first` up.
void addTileLayer(TmxTiles& all, const QString& name,
                  const std::function<std::vector<std::uint8_t>(int)>& floorOf, int first,
                  const std::function<TmxTile(int)>& tileOf) {
    TmxTileLayer layer{name, floorOf(0)};
    for (int floor = 1; floor < all.grid.floors; ++floor)
        std::ranges::copy(floorOf(floor), std::back_inserter(layer.cells));
    for (const std::uint8_t value : layer.cells)
        layer.gids[value] = value >= first ? 1 : 0;
    for (int value = 0; int& gid : layer.gids) {
        if (gid != 0) {
            all.tiles.push_back(tileOf(value));
            gid = static_cast<int>(all.tiles.size());
        }
        ++value;
    }
    all.layers.push_back(std::move(layer));
}

/// Adds a tile for each different cost to the last layer.
void addCostTiles(TmxTiles& all, const CostPlane& costs) {
    constexpr std::size_t kMostCosts = 16384;
    std::map<double, int>& gids = all.layers.back().costGids;
    for (int floor = 0; floor < all.grid.floors; ++floor) {
        for (const Rect area : costs.differences({costs.width(), costs.height()}, floor)) {
            for (const double cost : costs.read(area, floor))
                gids.try_emplace(cost);
            gids.erase(0);
            if (gids.size() > kMostCosts)
                throw UserError(QObject::tr("A Tiled map needs a tile for each cost, and this level has more "
                                            "than 16384 different ones. Export it as .csv or .json.")
                                    .toStdString());
        }
    }
    for (auto& [cost, gid] : gids) {
        all.tiles.push_back({QColor::fromRgb(colourOfCost(cost)), "Cost", {{"cost", cost}}});
        gid = static_cast<int>(all.tiles.size());
    }
}

} // namespace

navlib::Grid tiledGridOf(const navlib::Grid& grid) {
    navlib::Grid tiled = grid;
    tiled.origin = {};
    tiled.yUp = false;
    const bool flat = isFlat(grid.shape);
    const bool hex = grid.shape != navlib::Shape::Square;
    // Tiled would round an odd width of a hexagon, or an odd height of its two points.
    const auto fits = [](double side, double step) {
        return side >= 4 && side <= 256 && std::fmod(side, step) == 0;
    };
    if (!fits(grid.cellSize.x, hex && !flat ? 2 : 1) || !fits(grid.cellSize.y, flat ? 2 : 1)) {
        if (hex)
            tiled.cellSize = flat ? navlib::Point{32, 28} : navlib::Point{28, 32};
        else
            tiled.cellSize = {grid.projection == navlib::Projection::Isometric ? 32.0 : 16.0, 16};
    }
    if (hex) {
        const double length = flat ? tiled.cellSize.x : tiled.cellSize.y;
        // Every side keeps some length, so that it can have a thin wall.
        const double point = std::min(std::round(length * (1 - grid.hexSide) / 2), std::ceil(length / 2) - 1);
        tiled.hexSide = (length - 2 * point) / length;
    }
    return tiled;
}

TmxTiles::TmxTiles(const Level& level) : grid(tiledGridOf(level.grid)) {
    const Rect all = grid.bounds();
    const auto floorsOf = [&](const Plane& plane) {
        return [&plane, all](int floor) { return plane.read(all, floor); };
    };
    addTileLayer(*this, "Terrain", floorsOf(level.terrain), 0, [&](int value) {
        const TerrainType& terrain = level.terrains[static_cast<std::size_t>(value)];
        return TmxTile{
            QColor::fromRgb(terrain.colour), QString::fromStdString(terrain.name), {{"cost", terrain.cost}}};
    });
    addCostTiles(*this, level.costs);
    for (const CostLayer& layer : level.layers) {
        const QString name = QString::fromStdString(layer.name);
        const auto values = [&](int floor) { return layerValues(level, layer, all, floor); };
        addTileLayer(*this, name, values, 1, [&](int value) {
            QColor colour = QColor::fromRgb(layer.colour);
            colour.setAlpha(value * 3 / 4);
            return TmxTile{colour, name, {{"amount", layer.weight * value / 255}}};
        });
        layers.back().properties = {{kCostLayerProperty, true}};
    }
    if (!level.exits.isAllZero()) {
        addTileLayer(*this, "One-way", floorsOf(level.exits), 1, [](int mask) {
            return TmxTile{QColor(0, 114, 178, 128), "One-way", {{"exits", exitNames(mask)}}};
        });
    }
    addTileLayer(*this, "Walls", floorsOf(level.walls), 1,
                 [](int) { return TmxTile{QColor(0x3A3F4B), "Wall", {}}; });
}

QSize TmxTiles::sheetSize() const {
    return {kColumns * tileSize().width(),
            static_cast<int>(tiles.size() + kColumns - 1) / kColumns * tileSize().height()};
}

QImage TmxTiles::sheet() const {
    QImage image(sheetSize(), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    const QPolygonF outline = cellPolygon(grid, {}).translated(-cornerOf(grid, {}));
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    for (int id = 0; const TmxTile& tile : tiles) {
        const QPoint corner(id % kColumns * tileSize().width(), id / kColumns * tileSize().height());
        painter.setBrush(tile.colour);
        painter.drawPolygon(outline.translated(corner));
        ++id;
    }
    return image;
}

} // namespace waypaint
