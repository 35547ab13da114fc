#include "level/objects.h"
#include "tools/object_tools.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/panels/part_list.h"
#include "ui/routes/route_answers.h"
#include "ui/routes/route_form.h"

namespace waypaint {
namespace {

std::vector<PartRow> routeRows(const Document& document) {
    std::vector<PartRow> rows;
    for (const Route& route : document.level().routes) {
        rows.push_back({.part = {Part::Kind::Route, countOf(rows)},
                        .name = QString::fromStdString(route.name),
                        .colour = route.colour,
                        .detail = describeAnswer(document, countOf(rows)).left(24),
                        .cell = cellOfEndpoint(document.level(), route.from)});
    }
    return rows;
}

} // namespace

void installRoutes(Editor& editor) {
    editor.addTool({ids::kRoute, QObject::tr("Route"),
                    QObject::tr("Drags out a route from a start to a goal, for the current profile."), "T",
                    "route"},
                   makeRouteTool());

    editor.addProperties(Part::Kind::Route, [&editor](PropertyForm& form) { buildRouteForm(editor, form); });
    auto* list = new PartList(editor, QObject::tr("Routes"), routeRows, {ids::kRoute, ids::kPatrol},
                              PartList::Order::FirstOnTop);
    for (const ActionId id : {ids::kWalkRoutes, ids::kInspectWhy, ids::kInspectSearch, ids::kInspectWaves})
        list->addActionButton(id);
    QObject::connect(&editor.workspace(), &Workspace::resultsChanged, list, &PartList::refresh);
    QObject::connect(&editor.workspace(), &Workspace::changed, list, &PartList::refresh);
    editor.addPanel({"routes-panel", QObject::tr("Routes"), QObject::tr("Lists the routes and their costs.")},
                    DockPlace::RightBottom, list);
}

} // namespace waypaint
