#include "analysis/route_checks.h"
#include "render/route_painter.h"
#include "ui/canvas/canvas.h"
#include "ui/inspect/inspection.h"
#include "ui/routes/route_answers.h"

namespace waypaint {
namespace {

std::vector<DrawnRoute> drawnRoutes(const OpenLevel& open) {
    const Document& document = open.document;
    std::vector<DrawnRoute> all;
    for (const Route& route : document.level().routes) {
        const int index = countOf(all);
        DrawnRoute& drawn = all.emplace_back(drawnStopsOf(document.level(), route));
        if (const RouteResult* answer = latestAnswer(document, index))
            drawn.points = answer->path.points;
        drawn.label = QString::fromStdString(route.name) + " · " + describeAnswer(document, index);
        const std::vector<Finding> failures = failedChecks(open, index);
        drawn.failing = !failures.empty();
        if (drawn.failing && !failures.front().lacksPath)
            drawn.label = QString::fromStdString(route.name) + " · " + failures.front().message;
        drawn.stale = document.baker().currentAnswer(index) == nullptr;
        drawn.selected = document.focus() == Part{Part::Kind::Route, index};
    }
    for (int index = 0; index < countOf(document.level().routes); ++index) {
        const auto fails = [&](const RouteResult& branch) {
            return branchFails(document.level(), document.baker().results().answers, index, branch);
        };
        if (const RouteResult* answer = latestAnswer(document, index))
            addBranches(all, index, *answer, fails);
    }
    return all;
}

} // namespace

void installRouteOverlay(Inspection& inspection) {
    Editor& editor = inspection.editor;
    const auto kept = std::make_shared<std::optional<std::vector<DrawnRoute>>>();
    for (const auto signal : {&Workspace::changed, &Workspace::resultsChanged, &Workspace::focusChanged})
        QObject::connect(&editor.workspace(), signal, &inspection, [kept] { kept->reset(); });
    const auto paint = [&inspection, kept](QPainter& painter, const Viewport& view) {
        const Document& document = inspection.editor.document();
        LabelLayout& labels = inspection.editor.canvas().labels();
        if (inspection.showsSearch && inspection.route() != nullptr) {
            const std::array ends{drawnStopsOf(document.level(), *inspection.route())};
            return paintRoutes(painter, labels, view, document.level(), ends);
        }
        if (inspection.showsWaves) {
            std::vector<DrawnRoute> ends;
            for (const Route& route : document.level().routes)
                ends.push_back(drawnStopsOf(document.level(), route));
            return paintRoutes(painter, labels, view, document.level(), ends);
        }
        if (!*kept)
            *kept = drawnRoutes(inspection.editor.workspace().current());
        paintRoutes(painter, labels, view, document.level(), **kept);
    };
    editor.canvas().addOverlay({Overlay::Depth::Routes, paint});
}

} // namespace waypaint
