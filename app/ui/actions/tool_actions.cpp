#include "tools/edge_tools.h"
#include "tools/object_tools.h"
#include "tools/paint_tools.h"
#include "tools/select_tools.h"
#include "ui/editor.h"
#include "ui/features.h"

#include <QMenu>

namespace waypaint {

void installPaintTools(Editor& editor) {
    using enum ToolOption;
    editor
        .addTool(
            {ids::kBrush, QObject::tr("Brush"),
             QObject::tr("Paints. Shift-click draws a line, the right button erases, and Alt-click picks."),
             "B", "brush"},
            makeBrushTool(), {Target, Size, Round, Ink, Softness, Mirror})
        ->trigger();
    editor.addTool({"eraser", QObject::tr("Eraser"),
                    QObject::tr("Erases. On a sunlit or sight layer it makes shade or a hiding place."), "E",
                    "eraser"},
                   makeEraserTool(), {Target, Size, Round, Softness, Mirror});
    editor.addTool({"line", QObject::tr("Line"),
                    QObject::tr("Draws a line. Shift keeps it straight or diagonal."), "L", "line"},
                   makeLineTool(), {Target, Size, Round, Ink, Mirror});
    editor.addTool({"rectangle", QObject::tr("Rectangle"),
                    QObject::tr("Draws a rectangle. Shift keeps it square, or makes a hexagon of hexagons."),
                    "P", "rectangle"},
                   makeRectangleTool(), {Target, Filled, Size, Ink, Mirror});
    editor.addTool({"ellipse", QObject::tr("Ellipse"),
                    QObject::tr("Draws an ellipse. Shift keeps it round, or makes a hexagon of hexagons."),
                    "C", "ellipse"},
                   makeEllipseTool(), {Target, Filled, Size, Ink, Mirror});
    editor.addTool({"fill", QObject::tr("Fill"), QObject::tr("Fills a patch of like cells, up to the walls."),
                    "F", "fill"},
                   makeFillTool(), {Target, Ink, Mirror});
    editor.addTool(
        {"thin-wall", QObject::tr("Thin Wall"),
         QObject::tr("Draws a wall along cells' edges, such as a fence. Shift goes round a block of cells."),
         "N", "thin-wall"},
        makeThinWallTool(), {Mirror});
    editor.addTool({"picker", QObject::tr("Picker"),
                    QObject::tr("Takes a cell's wall, terrain or cost value to paint with."), "I", "picker"},
                   makePickerTool(), {Target, Ink});
    editor.addToolSeparator();
    editor.addTool(
        {ids::kSelect, QObject::tr("Select"),
         QObject::tr("Selects a rectangle. Shift adds, Ctrl subtracts, and a drag from inside moves."), "R",
         "select"},
        makeSelectTool(), {Turn});
    editor.addTool({"wand", QObject::tr("Magic Wand"),
                    QObject::tr("Selects a patch of like cells. Shift adds and Ctrl subtracts."), "W",
                    "wand"},
                   makeWandTool(), {Target, Turn});
}

void installObjectTools(Editor& editor) {
    editor.addToolColumn();
    editor.addTool(
        {"objects", QObject::tr("Move Objects"),
         QObject::tr("Chooses and drags markers, links, doors, zones, one-way cells and routes' stops."), "V",
         "pointer"},
        makeObjectTool());
    editor.addTool({ids::kMarker, QObject::tr("Marker"),
                    QObject::tr("Places a named cell, such as a spawn point."), "M", "marker"},
                   makeMarkerTool(), {ToolOption::Tag});
    editor.addTool(
        {ids::kLink, QObject::tr("Link"),
         QObject::tr("Joins two cells, as a jump, a ladder or a teleporter does. Click both, or drag."), "K",
         "link"},
        makeLinkTool(), {ToolOption::BothWays});
    editor.addTool({ids::kStairs, QObject::tr("Stairs"),
                    QObject::tr("Joins a cell to the floor above, both ways. With Ctrl, or from the top "
                                "floor, to the one below."),
                    "U", "stairs"},
                   makeStairsTool());
    editor.addTool(
        {"one-way", QObject::tr("One-Way Cells"),
         QObject::tr("Paints cells that can be left only along your drag, or by the chosen arrows."), "O",
         "one-way"},
        makeOneWayTool(), {ToolOption::Exits});
    editor.addTool({ids::kDoor, QObject::tr("Door"),
                    QObject::tr("Paints a door. Start on a door, or hold Shift, to add to it."), "D", "door"},
                   makeDoorTool());
    editor.addTool(
        {ids::kThinDoor, QObject::tr("Thin Door"),
         QObject::tr("Draws a door along cells' edges, such as a gate. Shift adds to the chosen door."),
         "Shift+D", "thin-door"},
        makeThinDoorTool());
}

void installBrushKeys(Editor& editor) {
    editor.menu(Menu::Edit).addSeparator();
    const auto resize = [&editor](int sign) {
        editor.changeSettings([=](ToolSettings& settings) {
            settings.size = std::clamp(settings.size + sign * (1 + settings.size / 8), 1, kMaxBrushSize);
        });
    };
    editor.addCommand(Menu::Edit,
                      {"smaller", QObject::tr("Smaller Brush"), QObject::tr("Shrinks the brush."), "["},
                      [=] { resize(-1); });
    editor.addCommand(Menu::Edit,
                      {"larger", QObject::tr("Larger Brush"), QObject::tr("Enlarges the brush."), "]"},
                      [=] { resize(1); });
}

} // namespace waypaint
