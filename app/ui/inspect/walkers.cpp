#include "analysis/walk_position.h"
#include "render/cell_colours.h"
#include "render/marks.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/inspection.h"

#include <QAction>
#include <QPainterPath>

namespace waypaint {
namespace {

constexpr double kPlainCellsPerSecond = 9;
constexpr double kLongestWalkSeconds = 12;
constexpr double kRestSeconds = 1;

/// What an agent covers, round the centre of the cell where it stands, in pixels.
QPainterPath bodyShape(const Viewport& view, int size) {
    const navlib::Lattice lattice = view.projection->lattice();
    QPainterPath shape;
    if (lattice.isHex()) {
        const double radius = std::max(view.zoom * (size - 0.6), 6.0);
        shape.addEllipse(QPointF(), radius, radius);
        return shape;
    }
    const Rect cells = lattice.bodyBounds({}, size);
    const double half = std::max((size - 0.25) / 2, 6 / view.zoom);
    const QPointF middle(cells.x + size / 2.0, cells.y + size / 2.0);
    shape.addRoundedRect({middle - QPointF(half, half), QSizeF(2 * half, 2 * half)}, 4 / view.zoom,
                         4 / view.zoom);
    return (view.projection->fromCellSpace() * view.transform()).map(shape).translated(-view.centreOf({}));
}

/// An agent on each route. They start together and spend cost at one rate, so the cheapest route wins.
class Walkers : public QObject {
public:
    explicit Walkers(Editor& editor) : QObject(&editor), editor_(editor) {
        timer_.setInterval(16);
        connect(&timer_, &QTimer::timeout, this, &Walkers::advance);
        connect(&editor.workspace(), &Workspace::switched, this, [this] { spent_ = 0; });
    }

    void setWalking(bool walking) {
        spent_ = 0;
        clock_.start();
        walking ? timer_.start() : timer_.stop();
        editor_.canvas().requestFrame();
    }

    void paint(QPainter& painter, const Viewport& view) const {
        const Baker& baker = editor_.document().baker();
        if (!timer_.isActive() || !baker.isCurrent())
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        for (std::size_t index = 0; index < baker.results().answers.size(); ++index) {
            const RouteResult& answer = baker.results().answers[index];
            const Route& route = baker.results().routes[index];
            if (!answer.path.hasPoints())
                continue;
            const int size = itemAt(editor_.document().level().profiles, route.profile).size;
            const auto [from, to, share] = positionAfter(answer, spent_);
            const bool isHere = view.shows(share < 0.5 ? from : to);
            const QPointF at = QLineF(view.centreOf(from), view.centreOf(to)).pointAt(share);
            const QPainterPath body = bodyShape(view, size).translated(at);
            painter.setOpacity(isHere ? 1 : 0.3);
            painter.setBrush(toQColor(route.colour, size == 1 ? 1 : 0.6));
            for (const QPen& pen : {QPen(kOutlineColour, 4), QPen(Qt::white, 1.8)}) {
                painter.setPen(pen);
                painter.drawPath(body);
            }
        }
    }

private:
    void advance() {
        const double seconds = static_cast<double>(clock_.restart()) / 1000;
        const Document& document = editor_.document();
        double dearest = 0;
        for (const RouteResult& answer : document.baker().results().answers)
            dearest = std::max(dearest, answer.path.cost);
        const double rate = std::max(kPlainCellsPerSecond * document.level().lattice().straightLength(),
                                     dearest / kLongestWalkSeconds);
        spent_ = spent_ > dearest + rate * kRestSeconds ? 0 : spent_ + rate * seconds;
        if (dearest > 0)
            editor_.canvas().requestFrame();
    }

    Editor& editor_;
    QTimer timer_;
    QElapsedTimer clock_;
    double spent_ = 0;
};

} // namespace

void installWalkers(Inspection& inspection) {
    auto* walkers = new Walkers(inspection.editor);
    inspection.editor.canvas().addOverlay(
        {Overlay::Depth::Routes, std::bind_front(&Walkers::paint, walkers)});
    QAction* action = inspection.editor.addCommand(
        Menu::Inspect,
        {ids::kWalkRoutes, QObject::tr("&Walk the Routes"),
         QObject::tr("Sends an agent along each route, slowly where the ground is dear."), "F5", "walk"},
        [] {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, walkers, &Walkers::setWalking);
}

} // namespace waypaint
