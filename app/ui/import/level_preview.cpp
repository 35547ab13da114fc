#include "ui/import/level_preview.h"

#include "render/level_image.h"
#include "render/object_painter.h"
#include "render/over_art.h"

#include <QPainter>
#include <QTimer>

namespace waypaint {

void LevelPreview::setLevel(const Level& level, const QImage& art) {
    level_ = art.isNull() ? level : levelOverArt(level);
    art_ = art;
    raster_.emplace(level_);
    update();
}

void LevelPreview::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kMargin = 12;
    constexpr int kSliceMs = 20;
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    if (!raster_)
        return;
    const Viewport view = Viewport::fitting(level_.grid, size(), kMargin);
    paintReference(painter, view, level_, art_);
    if (!raster_->paint(painter, view, true, QDeadlineTimer(kSliceMs)))
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    paintObjects(painter, view, level_);
}

} // namespace waypaint
