#pragma once

#include "render/level_raster.h"

#include <QWidget>

namespace waypaint {

/// The floor with the fewest walls. A world's lowest is often one small cellar.
int roomiestFloor(const Level& level);

/// One floor of a level. It is fitted to the widget until the wheel zooms it, and the other buttons pan it.
class LevelPreview : public QWidget {
    Q_OBJECT

public:
    /// The level has a source. `art` may be null.
    void setLevel(const Level& level, const QImage& art, int floor = 0);
    void setHighlight(Region cells);
    Viewport view() const;

    QSize sizeHint() const override { return {520, 420}; }
    QSize minimumSizeHint() const override { return {240, 160}; }

signals:
    /// By the left button. `dragged` is for each further cell that it passes.
    void pressed(navlib::Cell cell, Qt::KeyboardModifiers modifiers);
    void dragged(navlib::Cell cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    Viewport fitted() const;

    Level level_;
    int floor_ = 0;
    QImage art_;
    std::optional<LevelRaster> raster_;
    Region highlight_;
    std::optional<Viewport> zoomed_;
    QPointF pointer_;
};

} // namespace waypaint
