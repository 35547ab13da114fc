#pragma once

#include "level/level.h"

#include <QImage>
#include <QPolygonF>
#include <QVariant>

// What a level becomes in a Tiled map, before it is XML.
namespace waypaint {

using TmxAttributes = std::vector<std::pair<QString, QVariant>>;

/// The level's grid with Tiled's sizes, which are whole pixels. Its origin is 0,0, and y runs down.
navlib::Grid tiledGridOf(const navlib::Grid& grid);

struct TmxTile {
    QColor colour;
    QString type;
    TmxAttributes properties;
};

struct TmxTileLayer {
    QString name;
    std::vector<std::uint8_t> cells; ///< Of all floors.
    std::array<int, 256> gids = {};
    std::map<double, int> costGids = {}; ///< For cells with costs of their own, which go before `gids`.
    TmxAttributes properties = {};
};

struct TmxTiles {
    static constexpr int kColumns = 16;

    /// Throws a `UserError` if the level needs too many tiles.
    explicit TmxTiles(const Level& level);

    QSize tileSize() const { return QSizeF(grid.cellSize.x, grid.cellSize.y).toSize(); }
    QSize sheetSize() const;
    QImage sheet() const;

    navlib::Grid grid;
    std::vector<TmxTile> tiles;
    std::vector<TmxTileLayer> layers;
};

struct TmxObject {
    enum class Kind : std::uint8_t { Point, Rectangle, Line, Polygon };

    std::string name;
    std::string type;
    Kind kind;
    QPointF from;
    QPointF to = {}; ///< A rectangle's far corner, or a line's end.
    TmxAttributes properties = {};
    QPolygonF via = {}; ///< A line's or a polygon's corners between its ends.
};

struct TmxObjectLayer {
    QString name;
    std::vector<TmxObject> objects;
};

std::vector<TmxObjectLayer> tmxObjectLayers(const Level& level, int floor);

} // namespace waypaint
