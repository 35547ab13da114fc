#include "formats/tiled/orientation.h"

#include "formats/io/files.h"

#include <QObject>

#include <cmath>

namespace waypaint {
namespace {

TiledProjection hexagonalProjection(const JsonIn& map, QSizeF tile) {
    using enum navlib::Shape;
    const bool flat = map["staggeraxis"].string("y") == "x";
    const bool even = map["staggerindex"].string("odd") == "even";
    const QSizeF pointy = flat ? tile.transposed() : tile;
    const double side = map["hexsidelength"].number(0);
    if (side < 0 || side > pointy.height())
        failIn(map.file(), QObject::tr("its hexagons' side length must be from 0 to the size of a tile"));
    // Tiled rounds half of the width, and the height of each point, down to whole pixels.
    const QSizeF cell(2 * std::floor(pointy.width() / 2),
                      side + 2 * std::floor((pointy.height() - side) / 2));
    if (cell.isEmpty())
        failIn(map.file(), QObject::tr("its hexagons must be at least 2 pixels across"));
    const navlib::Shape shape = flat ? (even ? FlatEven : FlatOdd) : (even ? PointyEven : PointyOdd);
    return {.tile = flat ? cell.transposed() : cell, .shape = shape, .hexSide = side / cell.height()};
}

} // namespace

TiledProjection readTiledProjection(const JsonIn& map) {
    const QString orientation = map["orientation"].string("orthogonal").toLower();
    if (orientation == "staggered") {
        failIn(map.file(), QObject::tr("a staggered map cannot be imported: its columns and rows are those "
                                       "of neither a square nor a hexagonal grid"));
    }
    if (!QStringList{"orthogonal", "isometric", "oblique", "hexagonal"}.contains(orientation))
        failIn(map.file(), QObject::tr("the orientation '%1' is unknown").arg(orientation));
    const QSizeF tile(map["tilewidth"].numberIn(1, 1e6), map["tileheight"].numberIn(1, 1e6));
    if (orientation == "hexagonal")
        return hexagonalProjection(map, tile);
    TiledProjection projection{orientation == "isometric", tile};
    if (orientation == "oblique")
        projection.skew = {map["skewx"].number(0), map["skewy"].number(0)};
    if (!projection.toScreen().isInvertible())
        failIn(map.file(), QObject::tr("its skew flattens each cell to a line"));
    return projection;
}

} // namespace waypaint
