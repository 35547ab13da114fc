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
    const QSizeF cells(level_.grid.width, level_.grid.height);
    const double zoom =
        std::min({(width() - 2 * kMargin) / cells.width(), (height() - 2 * kMargin) / cells.height(), 48.0});
    const QSizeF spare = (QSizeF(size()) - cells * zoom) / 2;
    const Viewport view{std::max(zoom, 1e-3), {spare.width(), spare.height()}, size()};
    paintReference(painter, view, level_, art_);
    if (!raster_->paint(painter, view, true, QDeadlineTimer(kSliceMs)))
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    paintObjects(painter, view, level_);
}

} // namespace waypaint
