#include "ui/dialogs/command_palette.h"
#include "ui/dialogs/prompts.h"
#include "ui/dialogs/shortcut_list.h"
#include "ui/editor.h"
#include "ui/features.h"

namespace waypaint {

void installHelpActions(Editor& editor) {
    editor.addCommand(Menu::Help,
                      {"find-action", QObject::tr("&Find Action…"), QObject::tr("Finds any action by name."),
                       "Ctrl+Shift+P", "search"},
                      [&] { showCommandPalette(editor); });
    editor.addCommand(
        Menu::Help,
        {"shortcuts", QObject::tr("&Keyboard Shortcuts"), QObject::tr("Lists the shortcuts."), "F1"},
        [&] { showShortcuts(editor); });
    editor
        .addCommand(Menu::Help, {"about", QObject::tr("&About Waypaint"), QObject::tr("Shows the version.")},
                    [&] {
                        ask(&editor, QMessageBox::Information,
                            QObject::tr("Waypaint %1").arg(WAYPAINT_VERSION),
                            QObject::tr("Paint a level, watch the routes move, and ship exactly that to the "
                                        "game.\nBuilt with Qt %1.")
                                .arg(qVersion()),
                            QMessageBox::Ok);
                    })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace waypaint
