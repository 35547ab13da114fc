#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

#include <QTransform>

namespace waypaint {

/// How a map, or a tileset's collision editor, lays its grid out on the screen. Objects are placed
/// along the grid's axes, while images, offsets and rotations are the screen's.
struct TiledProjection {
    bool isometric = false;
    QSizeF tile = {1, 1};
    QPointF skew = {}; ///< An oblique map's: each row lies x further right, and each column y further down.
    navlib::Shape shape = navlib::Shape::Square;
    double hexSide = 0.5; ///< As in `navlib::Grid`.

    /// A cell's extent along the grid's axes.
    QSizeF cell() const { return isometric ? QSizeF(tile.height(), tile.height()) : tile; }
    QTransform toScreen() const;
    QTransform fromScreen() const { return toScreen().inverted(); }
    /// The screen's box for the tile in cell 0,0. A larger tile keeps its bottom left corner.
    QRectF tileBox() const { return {QPointF(skew.x(), 0), tile}; }
};

/// From an object's unrotated screen position to its rotated one.
QTransform tiledRotation(const JsonIn& object, const TiledProjection& projection);

/// The outline on the screen of an object that is not a tile; empty for a point.
Shapes tiledOutline(const JsonIn& object, const TiledProjection& projection);

} // namespace waypaint
