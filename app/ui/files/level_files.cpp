#include "ui/files/level_files.h"

#include "formats/io/files.h"
#include "formats/level_file.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/files/exports.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/startup.h"
#include "ui/import/import_file.h"

#include <QApplication>

namespace waypaint {
namespace {

constexpr int kRecentCount = 12;

void noteRecent(Editor& editor, const QString& path) {
    QStringList recent = recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    settings::kRecentFiles.set(recent.mid(0, kRecentCount));
    rememberOpenFiles(editor.workspace());
}

int indexOfFile(const Workspace& workspace, const QString& path) {
    for (int index = 0; index < workspace.count(); ++index) {
        const QString& own = workspace.at(index).document.path();
        if (!own.isEmpty() && (own == path || (QFileInfo::exists(own) && QFileInfo(own) == QFileInfo(path))))
            return index;
    }
    return -1;
}

void openFile(Editor& editor, const QString& path) {
    if (const int index = indexOfFile(editor.workspace(), path); index >= 0)
        return editor.workspace().setCurrent(index);
    if (suffixOf(path) != "waylevel")
        return importFile(editor, path, AskMapping::IfNeeded);
    std::optional<Level> level = computeWithProgress(
        &editor, QObject::tr("Opening %1…").arg(fileNameOf(path)), [path] { return loadLevel(path); });
    if (!level)
        return;
    addLevelFile(editor, std::move(*level), path);
    noteRecent(editor, path);
}

} // namespace

QStringList recentFiles() { return settings::kRecentFiles.get(); }

OpenLevel& addLevelFile(Editor& editor, Level level, const QString& path, const QString& title) {
    OpenLevel& open = editor.workspace().add(std::move(level), path, title);
    open.lastExport = lastExportOf(path);
    return open;
}

void openFiles(Editor& editor, const QStringList& paths) {
    for (const QString& path : paths)
        editor.attempt([&] { openFile(editor, QFileInfo(path).absoluteFilePath()); });
}

void openSample(Editor& editor, const QString& name) {
    editor.workspace().add(loadLevel(":/samples/" + name + ".waylevel"), {}, name);
}

const Level& finishedLevel(Editor& editor, OpenLevel& open) {
    editor.finishTyping();
    open.document.waitForEdit();
    return open.document.committed().level;
}

bool save(Editor& editor, OpenLevel& open) {
    return open.document.path().isEmpty() ? saveAs(editor, open) : saveTo(editor, open, open.document.path());
}

bool saveAs(Editor& editor, OpenLevel& open) {
    const QString path =
        askSavePath(editor, QObject::tr("Save Level As"), suggestedPath(editor, open, ".waylevel"),
                    {QObject::tr("Waypaint levels (*.waylevel)")});
    return !path.isEmpty() && saveTo(editor, open, path);
}

bool saveTo(Editor& editor, OpenLevel& open, const QString& path) {
    bool saved = false;
    editor.attempt([&] {
        const int other = indexOfFile(editor.workspace(), path);
        if (other >= 0 && &editor.workspace().at(other) != &open)
            failIn(path, QObject::tr("is open in another tab. Close that first."));
        const Level level = finishedLevel(editor, open);
        const QString label = QObject::tr("Saving %1…").arg(fileNameOf(path));
        const auto bytes = computeWithProgress(&editor, label, [=] { return encodeLevel(level, path); });
        if (!bytes)
            return;
        runWithProgress(&editor, label, [=] { writeFile(path, *bytes); }, Cancel::NotAllowed);
        // A copy under a new name must not export over the original's file.
        if (!open.document.path().isEmpty() && open.document.path() != path)
            open.lastExport = lastExportOf(path);
        rememberExport(path, open.lastExport);
        open.document.setSaved(level, path);
        open.disk.noteSaved();
        noteRecent(editor, path);
        saved = true;
    });
    if (saved && settings::kExportOnSave.get())
        exportAgain(editor, open);
    return saved;
}

bool confirmClosing(Editor& editor, OpenLevel& open) {
    finishedLevel(editor, open);
    if (!open.document.isModified())
        return true;
    editor.workspace().setCurrent(editor.workspace().indexOf(&open.document));
    const auto answer =
        ask(&editor, QMessageBox::Warning, QObject::tr("Save the changes to %1?").arg(open.document.title()),
            QObject::tr("They will be lost if you do not."),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(editor, open));
}

bool closeLevel(Editor& editor, int index) {
    if (!confirmClosing(editor, editor.workspace().at(index)))
        return false;
    if (const QString path = editor.workspace().at(index).document.path(); !path.isEmpty())
        noteRecent(editor, path);
    editor.workspace().remove(index);
    rememberOpenFiles(editor.workspace());
    return true;
}

void reopenClosedLevel(Editor& editor) {
    for (const QString& path : recentFiles()) {
        if (indexOfFile(editor.workspace(), path) < 0 && QFileInfo::exists(path))
            return openFiles(editor, {path});
    }
    editor.notify(QObject::tr("No level has been closed lately."));
}

} // namespace waypaint
