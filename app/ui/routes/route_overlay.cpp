#include "ui/routes/route_overlay.h"

#include "analysis/wording.h"
#include "level/objects.h"
#include "render/route_painter.h"
#include "ui/inspect/inspection.h"

namespace waypaint {
namespace {

class RouteOverlay : public Overlay {
public:
    explicit RouteOverlay(Editor& editor) : editor_(editor) {}

    Depth depth() const override { return Depth::Routes; }

    void paint(QPainter& painter, const Viewport& view) override {
        const Document& document = editor_.document();
        const Level& level = document.level();
        if (inspection_ == nullptr)
            inspection_ = editor_.findChild<Inspection*>();
        if (inspection_->showsSearch && inspection_->route() != nullptr) {
            const Route& route = *inspection_->route();
            return paintRoutes(painter, view,
                               std::array{DrawnRoute{.colour = route.colour,
                                                     .start = cellOfEndpoint(level, route.from),
                                                     .goal = cellOfEndpoint(level, route.to)}});
        }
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
    const Inspection* inspection_ = nullptr;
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
    return outcomeText(*answer);
}

std::shared_ptr<Overlay> makeRouteOverlay(Editor& editor) { return std::make_shared<RouteOverlay>(editor); }

} // namespace waypaint
