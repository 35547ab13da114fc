#pragma once

#include "render/level_raster.h"

#include <QWidget>

namespace waypaint {

/// A whole level, fitted to the widget.
class LevelPreview : public QWidget {
public:
    /// The level has a source. `art` may be null.
    void setLevel(const Level& level, const QImage& art);

    QSize sizeHint() const override { return {520, 420}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Level level_;
    QImage art_;
    std::optional<LevelRaster> raster_;
};

} // namespace waypaint
