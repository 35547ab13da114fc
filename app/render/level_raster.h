#pragma once

#include "render/cell_colours.h"
#include "render/viewport.h"

#include <QDeadlineTimer>
#include <QImage>

class QPainter;

namespace waypaint {

/// One floor's cells as pictures: one with a pixel a cell, and ever smaller halves of it. It redoes only
/// the blocks that change, and those within a time limit, so a frame's cost does not grow with the level.
class LevelRaster {
public:
    explicit LevelRaster(const Level& level, int floor = 0);

    void setLevel(const Level& level, int floor = 0);
    const Level& level() const { return level_; }
    int floor() const { return floor_; }

    /// Redoes the changed blocks that touch `area`. False if the deadline came first.
    bool refresh(Rect area, QDeadlineTimer deadline = QDeadlineTimer::Forever);

    /// Draws the cells, with relief on the walls when they are large enough. Seen from afar, blocks
    /// that the deadline leaves out keep their old look, and it returns false.
    bool paint(QPainter& painter, const Viewport& view, bool showGrid,
               QDeadlineTimer deadline = QDeadlineTimer::Forever);

    /// The smallest picture that has at least `side` pixels along its longer side, or else the largest.
    const QImage& overview(int side) const;

private:
    void reset();
    void invalidate(Rect area);
    void redoBlock(Rect block);

    Level level_;
    int floor_;
    CellColours colours_;
    std::vector<QImage> pictures_;
    /// Once there are thin walls, the first picture without their shade, for views that draw them as lines.
    QImage unshaded_;
    navlib::Grid blocks_;
    std::vector<bool> stale_; ///< By block.
    QImage frame_;            ///< Kept between frames for its memory.
};

} // namespace waypaint
