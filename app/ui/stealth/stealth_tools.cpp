#include "level/watchers.h"
#include "tools/guard_tools.h"
#include "tools/ink.h"
#include "tools/zone_tools.h"
#include "ui/editor.h"
#include "ui/features.h"

namespace waypaint {
namespace {

void zoneFromSelection(Editor& editor) {
    Document& document = editor.document();
    if (document.selection().empty())
        return editor.notify(QObject::tr("Select the zone's cells first, with R or W."));
    document.waitForEdit();
    const int index = countOf(document.level().zones);
    document.edit(QObject::tr("Draw Zone"), [&](Level& level) {
        requireEditable(level, {Part::Kind::Objects});
        addZone(level, document.selection(), document.floor());
    });
    document.setFocus({Part::Kind::Zone, index});
}

void addSightOfPatrols(Document& document) {
    document.waitForEdit();
    const int index = countOf(document.level().layers);
    document.edit(QObject::tr("Add Layer"), [](Level& level) {
        const int layer = addSightLayer(level);
        for (int route = 0; route < countOf(level.routes); ++route) {
            if (itemAt(level.routes, route).exported && !itemAt(level.routes, route).vision)
                startWatching(level, {Part::Kind::Route, route}, layer);
        }
    });
    document.setFocus({Part::Kind::Layer, index});
}

} // namespace

void installSightActions(Editor& editor) {
    editor.addCommand(Menu::Level,
                      {ids::kAddSight,
                       QObject::tr("Add Si&ght Layer"),
                       QObject::tr("Adds a cost layer of what the patrols and watchers can see."),
                       {},
                       "watcher"},
                      [&editor] { addSightOfPatrols(editor.document()); });
}

void installZoneTools(Editor& editor) {
    using enum ToolOption;
    editor.addTool(
        {ids::kZone, QObject::tr("Zone"),
         QObject::tr(
             "Makes a zone of the room that you click, or of a rectangle. Shift adds to the chosen zone."),
         "A", "zone"},
        makeZoneTool(), {AreaShape});
    editor.addTool({ids::kRoof, QObject::tr("Roof"),
                    QObject::tr("Puts the room that you click, or a rectangle, indoors and out of the sun."),
                    "H", "roof"},
                   makeRoofTool(), {AreaShape});
    editor.addToolSeparator();
    editor.addCommand(Menu::Edit,
                      {"zone-from-selection", QObject::tr("&Zone from Selection"),
                       QObject::tr("Makes a zone of the selected cells.")},
                      [&editor] { zoneFromSelection(editor); });
}

void installGuardTools(Editor& editor) {
    editor.addTool(
        {ids::kPatrol, QObject::tr("Patrol"),
         QObject::tr("Clicks out a route through waypoints. A click on its first stop closes the loop."),
         "Shift+T", "patrol"},
        makePatrolTool());
    editor.addTool({ids::kWatcher, QObject::tr("Watcher"),
                    QObject::tr("Drags out a guard or a camera, from where it stands to as far as it sees."),
                    "G", "watcher"},
                   makeWatcherTool());
}

} // namespace waypaint
