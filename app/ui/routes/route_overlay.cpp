#include "ui/routes/route_overlay.h"

#include "level/objects.h"
#include "render/route_painter.h"
#include "ui/editor.h"

#include <QLocale>

namespace waypaint {
namespace {

class RouteOverlay : public Overlay {
public:
    explicit RouteOverlay(Editor& editor) : editor_(editor) {}

    Depth depth() const override { return Depth::Routes; }

    void paint(QPainter& painter, const Viewport& view) override {
        const Document& document = editor_.document();
        const Level& level = document.level();
        std::vector<DrawnRoute> drawn;
        for (int index = 0; index < countOf(level.routes); ++index) {
            const Route& route = itemAt(level.routes, index);
            const RouteResult* answer = latestAnswer(document, index);
            drawn.push_back(
                {.colour = route.colour,
                 .points = answer != nullptr ? answer->path.points : std::vector<navlib::Waypoint>(),
                 .start = cellOfEndpoint(level, route.from),
                 .goal = cellOfEndpoint(level, route.to),
                 .label = QString::fromStdString(route.name) + "  " + describeAnswer(document, index),
                 .stale = !document.baker().isCurrent(),
                 .selected = document.focus() == Part{Part::Kind::Route, index}});
        }
        paintRoutes(painter, view, drawn);
    }

private:
    Editor& editor_;
};

} // namespace

const RouteResult* latestAnswer(const Document& document, int route) {
    const BakeResults& results = document.baker().results();
    const bool matches = route < countOf(results.answers) &&
                         itemAt(results.routes, route).name == itemAt(document.level().routes, route).name;
    return matches ? &itemAt(results.answers, route) : nullptr;
}

QString describeAnswer(const Document& document, int route) {
    const RouteResult* answer = latestAnswer(document, route);
    if (answer == nullptr || !document.baker().isCurrent())
        return QObject::tr("…");
    if (!answer->problem.empty())
        return QString::fromStdString(answer->problem);
    switch (answer->path.status) {
    case navlib::PathStatus::Found:
        return QLocale().toString(answer->path.cost, 'f', 2);
    case navlib::PathStatus::StartBlocked:
        return QObject::tr("start is blocked");
    case navlib::PathStatus::GoalBlocked:
        return QObject::tr("goal is blocked");
    case navlib::PathStatus::OutOfBounds:
        return QObject::tr("outside the level");
    default:
        return QObject::tr("no path");
    }
}

std::shared_ptr<Overlay> makeRouteOverlay(Editor& editor) { return std::make_shared<RouteOverlay>(editor); }

} // namespace waypaint
