#include "ui/dialogs/prompts.h"
#include "ui/dialogs/size_dialog.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/files/exports.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/level_files.h"
#include "ui/import/import_file.h"
#include "ui/look/controls.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>

namespace waypaint {
namespace {

/// Tells the user what happens to a level behind their back.
void reportOn(Editor& editor, OpenLevel& open) {
    const auto notify = [&editor, &open](const QString& text) { editor.notify(open, text); };
    QObject::connect(&open.document, &Document::refused, &editor, notify);
    QObject::connect(&open.disk, &DiskWatcher::unreadable, &editor, notify);
    QObject::connect(&open.recovery, &RecoveryWriter::failed, &editor, [notify](const QString& reason) {
        notify(QObject::tr("No recovery copy can be kept, so save often. %1").arg(reason));
    });
    QObject::connect(&open.disk, &DiskWatcher::conflict, &open.disk, [&editor, &open] {
        const auto answer = ask(
            &editor, QMessageBox::Question,
            QObject::tr("%1 was changed by another program.").arg(open.document.title()),
            QObject::tr("You have unsaved changes too. Reloading can be undone."),
            QMessageBox::Yes | QMessageBox::No,
            {{QMessageBox::Yes, QObject::tr("Reload")}, {QMessageBox::No, QObject::tr("Keep My Changes")}});
        if (answer == QMessageBox::Yes)
            open.disk.reload();
    });
}

void addFileLists(Editor& editor) {
    QMenu* recent = editor.menu(Menu::File).addMenu(QObject::tr("Open &Recent"));
    const auto listRecent = [&editor, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            // Queued, since opening a file makes this list anew.
            QObject::connect(
                recent->addAction(withoutMnemonic(QDir::toNativeSeparators(path))), &QAction::triggered,
                &editor, [&editor, path] { openFiles(editor, {path}); }, Qt::QueuedConnection);
        }
        recent->setEnabled(!recent->isEmpty());
    };
    QObject::connect(&editor.menu(Menu::File), &QMenu::aboutToShow, recent, listRecent);
    listRecent();

    QMenu* samples = editor.menu(Menu::File).addMenu(QObject::tr("Open Sa&mple"));
    for (const QFileInfo& file : QDir(":/samples").entryInfoList({"*.waylevel"}, QDir::Files, QDir::Name)) {
        const QString name = file.completeBaseName();
        samples->addAction(name, &editor, [&editor, name] { openSample(editor, name); })
            ->setStatusTip(QObject::tr("Opens a copy of this sample level."));
    }
}

} // namespace

void installFileActions(Editor& editor) {
    Workspace& workspace = editor.workspace();
    reportOn(editor, workspace.current());
    QObject::connect(&workspace, &Workspace::added, &editor,
                     [&](OpenLevel& open) { reportOn(editor, open); });
    const auto add = [&](const ActionSpec& spec, std::function<void()> run) {
        return editor.addCommand(Menu::File, spec, std::move(run));
    };
    QMenu& menu = editor.menu(Menu::File);

    add({"new", QObject::tr("&New Level…"), QObject::tr("Starts an empty level."), "Ctrl+N", "new"}, [&] {
        if (const std::optional<navlib::Grid> grid = askNewGrid(&editor))
            workspace.add(starterLevel(*grid));
    });
    add({ids::kOpen, QObject::tr("&Open…"), QObject::tr("Opens a level, or imports a map."), "Ctrl+O",
         "open"},
        [&] {
            const QString filters =
                QObject::tr("Levels and maps (*.waylevel %1);;All files (*)").arg(importPatterns());
            openFiles(editor, QFileDialog::getOpenFileNames(&editor, QObject::tr("Open"),
                                                            workingFolder(editor), filters));
        });
    addFileLists(editor);
    add({"reopen", QObject::tr("Reopen Closed Level"), QObject::tr("Opens the level that was closed last."),
         "Ctrl+Shift+T"},
        [&] { reopenClosedLevel(editor); });
    menu.addSeparator();
    add({ids::kSave, QObject::tr("&Save"), QObject::tr("Saves the level."), "Ctrl+S", "save"},
        [&] { save(editor, workspace.current()); });
    add({"save-as", QObject::tr("Save &As…"), QObject::tr("Saves the level under a new name."),
         "Ctrl+Shift+S"},
        [&] { saveAs(editor, workspace.current()); });
    menu.addSeparator();
    add({ids::kExport, QObject::tr("&Export"), QObject::tr("Repeats this level's last export."), "Ctrl+E",
         "export"},
        [&] { exportAgain(editor, workspace.current()); });
    add({"export-as", QObject::tr("E&xport As…"), QObject::tr("Writes the file that the game loads."),
         "Ctrl+Shift+E"},
        [&] { exportAs(editor, workspace.current()); });
    editor.addToggle(
        Menu::File,
        {"export-on-save", QObject::tr("Export on Save"), QObject::tr("Repeats the export after each save.")},
        settings::kExportOnSave);
    menu.addSeparator();
    add({"close", QObject::tr("&Close"), QObject::tr("Closes the level."), "Ctrl+W"},
        [&] { closeLevel(editor, workspace.currentIndex()); });
    add({"quit", QObject::tr("&Quit"), QObject::tr("Closes the editor."), "Ctrl+Q"}, [&] {
        editor.close();
    })->setMenuRole(QAction::QuitRole);
}

} // namespace waypaint
