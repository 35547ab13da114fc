#include "level/sunlight.h"
#include "render/cell_colours.h"
#include "render/marks.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <QMouseEvent>
#include <QtMath>

namespace waypaint {
namespace {

/// The sky from above, in a corner of the canvas. A sun near the rim is low, and casts long shadows.
class SunDial : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SunDial)

public:
    explicit SunDial(Editor& editor) : QWidget(&editor.canvas()), editor_(editor) {
        setObjectName("sun-dial");
        described(this, tr("Sun"),
                  tr("Drag the sun to move the shadows. Near the rim it is low, and they are long."));
        setFixedSize(104, 104);
        setCursor(Qt::OpenHandCursor);
        connect(&editor.workspace(), &Workspace::changed, this, &SunDial::follow);
        connect(&editor.workspace(), &Workspace::focusChanged, this, &SunDial::follow);
        connect(&editor.workspace(), &Workspace::settled, this, [this] { dragging_ = false; });
        connect(&editor.canvas(), &Canvas::viewChanged, this, &SunDial::follow);
        follow();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (layer() < 0)
            return;
        const CostLayer& lit = itemAt(editor_.document().level().layers, layer());
        const double angle = qDegreesToRadians(lit.sun->direction);
        const double distance = std::log1p(lit.sun->shadowLength) / std::log1p(kMaxShadowLength) * kReach;
        const QPointF shadow = QPointF(std::cos(angle), std::sin(angle)) * distance;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(QRectF(rect()).center());
        painter.setPen(QPen(QColor(255, 255, 255, 50), 1));
        painter.setBrush(QColor(0x22, 0x2C, 0x4C, 230));
        painter.drawEllipse(QPointF(), 50, 50);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(QPointF(), kReach, kReach);
        painter.drawEllipse(QPointF(), kReach / 2, kReach / 2);
        painter.setPen(roundPen(QColor(0x0A, 0x0D, 0x18), 7));
        painter.drawLine(QPointF(), shadow);
        painter.fillRect(QRectF(-3.5, -3.5, 7, 7), QColor(0xC5, 0xCB, 0xDC));
        painter.translate(-shadow);
        painter.setPen(roundPen(toQColor(lit.colour), 1.6));
        painter.setBrush(toQColor(lit.colour));
        painter.drawEllipse(QPointF(), 5, 5);
        for (int ray = 0; ray < 8; ++ray) {
            painter.drawLine(QLineF(8, 0, 10.5, 0));
            painter.rotate(45);
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        editor_.document().waitForEdit();
        dragging_ = event->button() == Qt::LeftButton && layer() >= 0;
        if (dragging_ && itemAt(editor_.document().level().layers, layer()).view.locked) {
            dragging_ = false;
            editor_.notify(tr("The sun's layer is locked."));
        }
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!dragging_)
            return;
        const QPointF shadow = QRectF(rect()).center() - event->position();
        const double share = std::min(std::hypot(shadow.x(), shadow.y()) / kReach, 1.0);
        const double degrees = std::round(qRadiansToDegrees(std::atan2(shadow.y(), shadow.x())));
        EditState state = editor_.document().committed();
        itemAt(state.level.layers, layer()).sun =
            Sun{std::fmod(degrees + 360, 360),
                std::round(std::expm1(share * std::log1p(kMaxShadowLength)) * 2) / 2};
        editor_.document().preview(std::move(state));
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override {
        if (std::exchange(dragging_, false))
            editor_.document().commit(tr("Move Sun"));
    }

private:
    static constexpr double kReach = 40; ///< Pixels from the centre at the longest shadow.

    /// The sunlit layer that is being painted, or else the first that is visible, or -1.
    int layer() const {
        const std::vector<CostLayer>& layers = editor_.document().level().layers;
        const Part target = editor_.document().target();
        const auto shines = [](const CostLayer& lit) { return lit.sun && lit.view.visible; };
        if (target.kind == Part::Kind::Layer && shines(itemAt(layers, target.index)))
            return target.index;
        const auto found = std::ranges::find_if(layers, shines);
        return found == layers.end() ? -1 : static_cast<int>(found - layers.begin());
    }

    void follow() {
        move(parentWidget()->width() - width() - 8, 8);
        setVisible(layer() >= 0);
    }

    Editor& editor_;
    bool dragging_ = false;
};

} // namespace

void installSunDial(Editor& editor) { new SunDial(editor); }

} // namespace waypaint
