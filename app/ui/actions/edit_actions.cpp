#include "tools/edge_tools.h"
#include "tools/ink.h"
#include "tools/select_tools.h"
#include "ui/actions/stamp_data.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/features.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace waypaint {
namespace {

void addSelectionActions(Editor& editor) {
    const auto all = [&editor] { return Region(editor.document().level().grid.bounds()); };
    editor.addCommand(
        Menu::Edit, {"select-all", QObject::tr("Select &All"), QObject::tr("Selects every cell."), "Ctrl+A"},
        [&editor, all] { editor.document().select(QObject::tr("Select All"), all()); });
    editor.addCommand(
        Menu::Edit,
        {ids::kSelectNone, QObject::tr("Select &None"), QObject::tr("Drops the selection."), "Ctrl+Shift+A"},
        [&] { editor.document().select(QObject::tr("Select None"), {}); });
    editor.addCommand(Menu::Edit,
                      {"invert", QObject::tr("&Invert Selection"),
                       QObject::tr("Selects the cells that are not selected."), "Ctrl+I"},
                      [&editor, all] {
                          editor.document().select(QObject::tr("Invert Selection"),
                                                   all().subtracted(editor.document().selection()));
                      });
}

bool hasSelection(Editor& editor) {
    if (editor.document().selection().empty())
        editor.notify(QObject::tr("Select some cells first, with R or W."));
    return !editor.document().selection().empty();
}

void clearSelected(Document& document, const QString& name) {
    document.editCells(name, [floor = document.floor()](EditState& state) {
        clearRegion(state.level, state.selection, floor);
    });
}

void deleteSelected(Editor& editor) {
    Document& document = editor.document();

    const Part part = document.focus();
    if (!document.selection().empty())
        return clearSelected(document, QObject::tr("Delete"));
    if (part.kind < Part::Kind::Marker)
        return editor.notify(QObject::tr("Select some cells, an object or a route first."));
    document.edit(QObject::tr("Delete"), [&](Level& level) {
        requireEditable(level, part);
        removePart(level, part);
    });
    // Otherwise a second press would take the next object in the list.
    document.setFocus({});
}

void fenceSelected(Editor& editor) {
    if (!hasSelection(editor))
        return;
    editor.document().editCells(
        QObject::tr("Draw Thin Walls"), [floor = editor.document().floor()](EditState& state) {
            requireEditable(state.level, {Part::Kind::Walls});
            addThinWalls(state.level, edgesAround(state.selection, floor, state.level.lattice()));
        });
}

/// Makes the result of `make` the stamp.
template <class Make> bool makeStamp(Editor& editor, StampTool& clipboard, const Make& make) {
    std::optional<Stamp> stamp = computeWithProgress(&editor, QObject::tr("Copying…"), make);
    if (stamp)
        clipboard.setStamp(std::make_shared<const Stamp>(std::move(*stamp)));
    emit editor.toolChanged();
    return stamp.has_value();
}

bool copySelected(Editor& editor, StampTool& clipboard) {
    if (!hasSelection(editor))
        return false;
    const auto copy = [state = editor.document().state(), floor = editor.document().floor()] {
        return copyRegion(state.level, state.selection, floor);
    };
    if (!makeStamp(editor, clipboard, copy))
        return false;
    QGuiApplication::clipboard()->setMimeData(new StampData(clipboard.stamp()));
    return true;
}

/// Makes the copy on the system's clipboard the stamp. If something else is there, the last stamp stays.
bool takeCopy(Editor& editor, StampTool& clipboard) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (const auto* own = dynamic_cast<const StampData*>(data))
        clipboard.setStamp(own->stamp());
    else if (data != nullptr && data->hasFormat(kStampMimeType))
        return makeStamp(editor, clipboard,
                         [bytes = data->data(kStampMimeType)] { return decodeStamp(bytes); });
    if (!clipboard.stamp())
        editor.notify(QObject::tr("Copy a selection first."));
    return clipboard.stamp() != nullptr;
}

void addTurnAction(Editor& editor, StampTool& clipboard, const ActionSpec& spec, Turn turn) {
    editor.addCommand(Menu::Edit, spec, [&editor, &clipboard, turn, name = spec.text] {
        if (editor.tools().tool() == &clipboard && clipboard.stamp()) {
            makeStamp(editor, clipboard, [stamp = clipboard.stamp(), turn] { return turned(*stamp, turn); });
        } else if (hasSelection(editor)) {
            editor.document().editCells(name, [turn, floor = editor.document().floor()](EditState& state) {
                state.selection = turnRegion(state.level, state.selection, turn, floor);
            });
        }
    });
}

} // namespace

void installClipboard(Editor& editor) {
    const auto tool = std::make_shared<StampTool>();
    StampTool& clipboard = *tool;
    QAction* stamp =
        editor.addTool({ids::kStamp, QObject::tr("Stamp"),
                        QObject::tr("Puts what was last copied under each click."), "S", "stamp"},
                       tool, {ToolOption::Turn});
    editor.addCommand(
        Menu::Edit,
        {"cut", QObject::tr("Cu&t"), QObject::tr("Copies the selection and clears it."), "Ctrl+X"}, [&] {
            if (copySelected(editor, clipboard))
                clearSelected(editor.document(), QObject::tr("Cut"));
        });
    editor.addCommand(Menu::Edit,
                      {"copy", QObject::tr("&Copy"),
                       QObject::tr("Copies the selection, with all layers and objects."), "Ctrl+C"},
                      [&] { copySelected(editor, clipboard); });
    editor.addCommand(Menu::Edit,
                      {"paste", QObject::tr("&Paste"),
                       QObject::tr("Takes the copy as a stamp, to place with a click."), "Ctrl+V"},
                      [&editor, &clipboard, stamp] {
                          if (!takeCopy(editor, clipboard))
                              return;
                          editor.document().select(QObject::tr("Select None"), {});
                          stamp->trigger();
                      });
    editor.addCommand(Menu::Edit,
                      {"delete", QObject::tr("&Delete"),
                       QObject::tr("Clears the selection, or else removes the chosen object."),
                       "Del; Backspace"},
                      [&] { deleteSelected(editor); });
    editor.menu(Menu::Edit).addSeparator();
    addSelectionActions(editor);
    editor.menu(Menu::Edit).addSeparator();
    addTurnAction(editor, clipboard,
                  {ids::kFlipHorizontal, QObject::tr("Flip Horizontally"),
                   QObject::tr("Mirrors the selection or the stamp left to right."), "X", "flip-horizontal"},
                  Turn::FlipHorizontal);
    addTurnAction(editor, clipboard,
                  {ids::kFlipVertical, QObject::tr("Flip Vertically"),
                   QObject::tr("Mirrors the selection or the stamp top to bottom."), "Y", "flip-vertical"},
                  Turn::FlipVertical);
    addTurnAction(
        editor, clipboard,
        {ids::kRotateRight, QObject::tr("Rotate Right"),
         QObject::tr("Turns the selection or the stamp clockwise: by a quarter, or on hexagons a sixth."),
         "Z", "rotate-right"},
        Turn::RotateRight);
    addTurnAction(editor, clipboard,
                  {ids::kRotateLeft, QObject::tr("Rotate Left"),
                   QObject::tr("Turns the selection or the stamp anticlockwise."), "Shift+Z", "rotate-left"},
                  Turn::RotateLeft);
    editor.addCommand(Menu::Edit,
                      {"fence", QObject::tr("Thin &Wall Round Selection"),
                       QObject::tr("Draws a thin wall along the selection's outline."), "Shift+N",
                       "thin-wall"},
                      [&] { fenceSelected(editor); });
}

} // namespace waypaint
