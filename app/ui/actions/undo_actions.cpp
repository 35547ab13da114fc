#include "ui/editor.h"
#include "ui/features.h"

#include <QMenu>

namespace waypaint {

void installUndo(Editor& editor) {
    QAction* undo = editor.addCommand(
        Menu::Edit,
        {ids::kUndo, QObject::tr("&Undo"), QObject::tr("Takes back the last edit."), "Ctrl+Z", "undo"}, [&] {
            if (editor.document().runningEdit().isEmpty())
                editor.document().history().undo();
            else
                editor.document().cancel();
        });
    QAction* redo =
        editor.addCommand(Menu::Edit,
                          {ids::kRedo, QObject::tr("&Redo"), QObject::tr("Makes the undone edit again."),
                           "Ctrl+Shift+Z; Ctrl+Y", "redo"},
                          [&] { editor.document().history().redo(); });
    editor.menu(Menu::Edit).addSeparator();

    const auto follow = [=, &editor] {
        undo->setEnabled(editor.document().history().canUndo() || !editor.document().runningEdit().isEmpty());
        redo->setEnabled(editor.document().history().canRedo());
    };
    // The history's index moves only after the document has settled.
    const auto watch = [=](OpenLevel& open) {
        QObject::connect(&open.document.history(), &QUndoStack::indexChanged, &open.disk, follow);
    };
    QObject::connect(&editor.workspace(), &Workspace::added, undo, watch);
    QObject::connect(&editor.workspace(), &Workspace::listChanged, undo, follow);
    watch(editor.workspace().current());
    follow();
}

} // namespace waypaint
