#pragma once

#include "level/directions.h"
#include "level/level.h"
#include "level/region.h"

#include <QImage>
#include <QLineF>
#include <QPolygonF>
#include <QTransform>

class QPainter;

namespace waypaint {

struct Viewport;

/// Colours for a block of cells: `source`, a part of `image`, is stretched over their columns and rows.
struct CellImage {
    CellImage(Rect block, const QImage& colours) : CellImage(block, colours, colours.rect()) {}
    CellImage(Rect block, const QImage& colours, const QRectF& part)
        : cells(block), image(colours), source(part) {}

    Rect cells;
    const QImage& image; ///< Premultiplied, with 32 bits a pixel.
    QRectF source;
};

/// A floor seen from near enough for each cell to have several pixels.
struct CloseUp {
    const Level& level;
    const QImage& colours; ///< A pixel a cell.
    bool showGrid;
    QImage& frame; ///< Scratch memory, which the caller keeps between frames.
};

/// Where cells lie on the plane, which a `Viewport` zooms and pans to the screen. On the plane, x grows
/// right, y grows down, and a cell has an area of 1. All floors lie alike, and cells outside the level have
/// places too. The geometry is `navlib::Grid`'s, and nothing else in the app knows a cell's shape.
class Projection {
public:
    /// Hexagons and diamonds have the game's proportions, and with `topDown` diamonds are squares.
    /// It lives for ever.
    static const Projection& of(const navlib::Grid& grid, bool topDown = false);
    virtual ~Projection() = default;

    navlib::Lattice lattice() const { return navlib::Lattice(grid_.shape); }
    bool isIsometric() const { return grid_.projection == navlib::Projection::Isometric; }

    Cell cellAt(QPointF point, int floor = 0) const { return grid_.cellAt({point.x(), point.y()}, floor); }
    QPointF centreOf(Cell cell) const { return toQt(grid_.centreOf(cell)); }
    /// Its corners, clockwise.
    QPolygonF outlineOf(Cell cell) const;
    /// An upright rectangle inside the cell, for text or a sign.
    QRectF roomIn(Cell cell) const;
    virtual QRectF boundsOf(Rect cells) const;
    /// A block that holds every cell that touches the area, and perhaps others.
    virtual Rect cellsUnder(const QRectF& area) const;
    /// From columns and rows, where cell x,y covers x to x + 1 and y to y + 1, to the plane. Hexagons lie up
    /// to a quarter of a cell to either side of where it puts them.
    QTransform fromCellSpace() const;

    QLineF lineOf(navlib::Edge edge) const;
    /// The side of a cell that is nearest to the point, by its stored name.
    navlib::Edge edgeNear(QPointF point, int floor = 0) const;
    QPointF cornerNear(QPointF point) const { return lineOf(sideFromCornerNear(point)).p1(); }
    /// The unbroken chain of edges, by their stored names, that keeps closest to the line between the
    /// corners nearest to two points. Empty if that is one corner.
    std::vector<navlib::Edge> edgesAlong(QPointF from, QPointF to, int floor = 0) const;

    // These take time that depends on what is visible, and not on the level. They are in cell_runs.cpp.
    virtual void paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const;
    /// With the painter's pen.
    virtual void paintGrid(QPainter& painter, const Viewport& view, Rect cells) const;
    virtual void paintRegion(QPainter& painter, const Viewport& view, const Region& region,
                             const QColor& fill, const QColor& outline) const;
    /// With relief on the walls.
    virtual void paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const;

protected:
    /// From this many pixels a cell, a close-up shows its grid, and its walls' relief.
    static constexpr double kGridZoom = 6;
    static constexpr double kReliefZoom = 5;

    /// Only the grid's shape, projection and proportions count.
    explicit Projection(const navlib::Grid& grid);

    /// A region's outline, with a shadow that keeps it readable on any ground.
    static void paintOutline(QPainter& painter, const QList<QLineF>& edges, const QColor& colour);

private:
    static QPointF toQt(navlib::Point point) { return {point.x, point.y}; }
    /// A side that begins at the nearest corner.
    navlib::Edge sideFromCornerNear(QPointF point) const;

    navlib::Grid grid_; ///< Its world is the plane.
};

} // namespace waypaint
