#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <QMouseEvent>
#include <QPainter>

namespace waypaint {
namespace {

/// The whole level, with a frame around what the canvas shows.
class Minimap : public QWidget {
public:
    explicit Minimap(Editor& editor) : editor_(editor) {
        setMinimumSize(80, 60);
        setCursor(Qt::PointingHandCursor);
        connect(&editor.canvas(), &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
        connect(&editor.canvas(), &Canvas::rasterCompleted, this, [this] {
            picture_ = {};
            update();
        });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Viewport own = view();
        const Rect cells = editor_.document().level().grid.bounds();
        const QRect sheet = own.boundsOf(cells).toRect();
        // At most a pixel a cell: the projection gives them their shapes.
        const double scale = own.zoom * devicePixelRatioF();
        const QSize pixels =
            (QSizeF(cells.width, cells.height) * std::min(scale, 1.0)).toSize().expandedTo({1, 1});
        if (picture_.size() != pixels) {
            const QImage& source =
                editor_.canvas().raster().overview(std::max(pixels.width(), pixels.height()));
            picture_ = source.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            // Where a reference image shows through on the canvas.
            QPainter paper(&picture_);
            paper.setCompositionMode(QPainter::CompositionMode_DestinationOver);
            paper.fillRect(picture_.rect(), toQColor(kPaperColour));
        }
        QPainter painter(this);
        painter.fillRect(rect(), palette().dark());
        own.paintCells(painter, {cells, picture_});
        const QRectF frame = own.toScreen(editor_.canvas().view().visiblePlane());
        painter.setPen(QPen(palette().link(), 2));
        painter.drawRect(frame.intersected(sheet));
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override {
        editor_.canvas().centreOn(view().toPlane(event->position()));
    }

private:
    Viewport view() const {
        return Viewport::fitting(*editor_.canvas().view().projection,
                                 editor_.document().level().grid.bounds(), size(), 6, width());
    }

    Editor& editor_;
    QImage picture_;
};

} // namespace

void installMinimap(Editor& editor) {
    const ActionSpec spec{"minimap-panel", QObject::tr("Minimap"),
                          QObject::tr("Shows the whole level. Click or drag in it to move the view.")};
    editor.addPanel(spec, DockPlace::RightBottom, described(new Minimap(editor), spec.text, spec.tip));
}

} // namespace waypaint
