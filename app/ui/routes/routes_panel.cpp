#include "level/objects.h"
#include "tools/object_tools.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/text.h"
#include "ui/panels/part_list.h"
#include "ui/routes/route_answers.h"
#include "ui/routes/route_form.h"

namespace waypaint {
namespace {

/// A long reason ends with the name that it is about.
QString endOfText(const QString& text) {
    constexpr qsizetype kMostLetters = 22;
    return text.size() <= kMostLetters ? text : "…" + text.right(kMostLetters - 1);
}

std::vector<PartRow> routeRows(const OpenLevel& open) {
    const Document& document = open.document;
    std::vector<PartRow> rows;
    for (const Route& route : document.level().routes) {
        QStringList failures;
        for (const Finding& failure : failedChecks(open, countOf(rows)))
            failures << sentence(failure.text());
        rows.push_back({.part = {Part::Kind::Route, countOf(rows)},
                        .name = QString::fromStdString(route.name),
                        .colour = route.colour,
                        .detail = endOfText(describeAnswer(document, countOf(rows))),
                        .cell = cellOfEndpoint(document.level(), route.from),
                        .tip = failures.join(". "),
                        .failing = !failures.empty()});
    }
    return rows;
}

} // namespace

void installRoutes(Editor& editor) {
    editor.addTool(
        {ids::kRoute, QObject::tr("Route"),
         QObject::tr("Makes a route for the current profile. Click its start and its goal, or drag."), "T",
         "route"},
        makeRouteTool());

    editor.addProperties(Part::Kind::Route, [&editor](PropertyForm& form) { buildRouteForm(editor, form); });
    auto* list = new PartList(
        editor, QObject::tr("Routes"),
        [&editor](const Document&) { return routeRows(editor.workspace().current()); },
        {ids::kRoute, ids::kPatrol}, PartList::Order::FirstOnTop);
    list->setHint(QObject::tr("For a route, press T and click a start and a goal."));
    for (const ActionId id : {ids::kWalkRoutes, ids::kInspectWhy, ids::kInspectSearch, ids::kInspectWaves})
        list->addActionButton(id);
    QObject::connect(&editor.workspace(), &Workspace::resultsChanged, list, &PartList::refresh);
    QObject::connect(&editor.workspace(), &Workspace::changed, list, &PartList::refresh);
    editor.addPanel({"routes-panel", QObject::tr("Routes"), QObject::tr("Lists the routes and their costs.")},
                    DockPlace::RightBottom, list);
}

} // namespace waypaint
