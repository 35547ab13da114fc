#include "level/objects.h"
#include "tools/object_tools.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/panels/part_list.h"
#include "ui/panels/property_form.h"
#include "ui/routes/route_overlay.h"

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

void routeForm(PropertyForm& form) {
    const auto route = [index = form.part().index](Level& level) -> Route& {
        return itemAt(level.routes, index);
    };
    const auto profiles = [](const Level& level) {
        QStringList names;
        for (const Profile& profile : level.profiles)
            names.append(QString::fromStdString(profile.name));
        return names;
    };
    form.rebuildWhen([=](const Level& level) { return profiles(level).join('\n'); });
    form.addHeading(QObject::tr("Route"));
    form.addName([=](Level& level) -> auto& { return route(level).name; });
    form.addColour(QObject::tr("Colour"), QObject::tr("How it is drawn"),
                   [=](Level& level) -> auto& { return route(level).colour; });
    form.addChoice(QObject::tr("Profile"), QObject::tr("The agent that takes the route"),
                   profiles(form.level()), [=](Level& level) -> auto& { return route(level).profile; });
}

} // namespace

void installRoutes(Editor& editor) {
    editor.addTool({"route", QObject::tr("Route"),
                    QObject::tr("Drags out a route from a start to a goal, for the current profile."), "T",
                    "route"},
                   makeRouteTool());
    editor.canvas().addOverlay(makeRouteOverlay(editor));
    editor.addProperties(Part::Kind::Route, routeForm);
    auto* list =
        new PartList(editor, QObject::tr("Routes"), routeRows, {"route"}, PartList::Order::FirstOnTop);
    QObject::connect(&editor.workspace(), &Workspace::resultsChanged, list, &PartList::refresh);
    QObject::connect(&editor.workspace(), &Workspace::changed, list, &PartList::refresh);
    editor.addPanel({"routes-panel", QObject::tr("Routes"), QObject::tr("Lists the routes and their costs.")},
                    DockPlace::RightBottom, list);
}

} // namespace waypaint
