#include "level/sunlight.h"
#include "render/cell_colours.h"
#include "render/marks.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/property_form.h"

#include <QHBoxLayout>
#include <QMouseEvent>

#include <cmath>

namespace waypaint {
namespace {

/// The sky from above. A sun near the rim is low, and casts long shadows.
class SunDial : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SunDial)

public:
    SunDial(Editor& editor, int layer) : editor_(editor), layer_(layer) {
        described(this, tr("Sun"),
                  tr("Drag the sun to move the shadows. Near the rim it is low, and they are long."));
        setFixedSize(104, 104);
        setCursor(Qt::OpenHandCursor);
        connect(&editor.workspace(), &Workspace::changed, this, qOverload<>(&QWidget::update));
        connect(&editor.canvas(), &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
        connect(&editor.workspace(), &Workspace::settled, this, [this] { dragging_ = false; });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!shines())
            return;
        const CostLayer& lit = itemAt(editor_.document().level().layers, layer_);
        const double distance = std::log1p(lit.sun->shadowLength) / std::log1p(kMaxShadowLength) * kReach;
        const QLineF way = slant().map(QLineF::fromPolar(1, -lit.sun->direction)).unitVector();
        const QPointF shadow = QPointF(way.dx(), way.dy()) * distance;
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
        dragging_ = event->button() == Qt::LeftButton && shines();
        if (const Level& level = editor_.document().level();
            dragging_ && itemAt(level.layers, layer_).view.locked) {
            dragging_ = false;
            editor_.notify(tr("The layer %1 is locked. Unlock it in the Layers panel.")
                               .arg(QString::fromStdString(itemAt(level.layers, layer_).name)));
        }
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!dragging_ || !shines())
            return;
        const QPointF shadow = QRectF(rect()).center() - event->position();
        const double share = std::min(std::hypot(shadow.x(), shadow.y()) / kReach, 1.0);
        const double degrees = std::round(-slant().inverted().map(QLineF({}, shadow)).angle());
        EditState state = editor_.document().committed();
        itemAt(state.level.layers, layer_).sun =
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

    /// The form outlives its layer for a moment.
    bool shines() const {
        const std::vector<CostLayer>& layers = editor_.document().level().layers;
        return layer_ < countOf(layers) && itemAt(layers, layer_).sun;
    }

    /// From the level's directions to those on the screen, which differ for diamonds.
    QTransform slant() const {
        const Projection& projection = *editor_.canvas().view().projection;
        return projection.isIsometric() ? projection.fromCellSpace() : QTransform();
    }

    Editor& editor_;
    int layer_;
    bool dragging_ = false;
};

/// The first that has a sun, or -1.
int sunlitLayer(const Level& level) {
    const auto found =
        std::ranges::find_if(level.layers, [](const CostLayer& layer) { return layer.sun.has_value(); });
    return found == level.layers.end() ? -1 : static_cast<int>(found - level.layers.begin());
}

} // namespace

void installSunDial(Editor& editor) {
    editor.addProperties(Part::Kind::Layer, [&editor](PropertyForm& form) {
        if (itemAt(form.level().layers, form.part().index).sun)
            form.addRow({}, new SunDial(editor, form.part().index), [](Level&) {});
    });
    QToolButton* button =
        iconButton("sun", QObject::tr("Move the sun"), QObject::tr("Show the sun's dial in Properties"));
    editor.tabRow().addWidget(button);
    QObject::connect(button, &QToolButton::clicked, &editor, [&editor] {
        editor.document().setFocus({Part::Kind::Layer, sunlitLayer(editor.document().level())});
        editor.showPanel(ids::kPropertiesPanel);
    });
    const auto follow = [&editor, button] {
        button->setVisible(sunlitLayer(editor.document().level()) >= 0);
    };
    QObject::connect(&editor.workspace(), &Workspace::settled, button, follow);
    follow();
}

} // namespace waypaint
