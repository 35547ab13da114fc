#include "ui/files/level_files.h"

#include "formats/io/files.h"
#include "formats/level_file.h"
#include "pipeline/export_level.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/files/foreign_files.h"
#include "ui/files/startup.h"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

#include <future>

namespace waypaint {
namespace {

constexpr int kRecentCount = 12;

QString fileNameOf(const QString& path) { return QFileInfo(path).fileName(); }

QString exportKey(const QString& levelPath) { return "exports/" + QUrl::toPercentEncoding(levelPath); }

/// Runs a step that may throw a `UserError`, and shows that.
bool reported(Editor& editor, const std::function<bool()>& step) {
    try {
        return step();
    } catch (const UserError& error) {
        editor.showError(QString::fromUtf8(error.what()));
        return false;
    }
}

void noteRecent(Editor& editor, const QString& path) {
    QStringList recent = recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue("recent-files", recent.mid(0, kRecentCount));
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

bool openFile(Editor& editor, const QString& path) {
    if (const int index = indexOfFile(editor.workspace(), path); index >= 0) {
        editor.workspace().setCurrent(index);
        return true;
    }
    if (suffixOf(path) != "waylevel")
        return importFile(editor, path);
    std::optional<Level> level = computeWithProgress(
        &editor, QObject::tr("Opening %1…").arg(fileNameOf(path)), [path] { return loadLevel(path); });
    if (!level)
        return false;
    addLevelFile(editor, std::move(*level), path);
    noteRecent(editor, path);
    return true;
}

/// The level with whatever is still being typed or worked out.
const Level& finishedLevel(Editor& editor, OpenLevel& open) {
    if (QWidget* field = QApplication::focusWidget(); field != nullptr && editor.isAncestorOf(field)) {
        field->clearFocus();
        field->setFocus();
    }
    open.document.waitForEdit();
    return open.document.committed().level;
}

/// `filters` are as for a file dialog. The chosen one's suffix is added to a name that has none of theirs.
QString askSavePath(Editor& editor, const QString& title, const QString& start, const QStringList& filters) {
    const auto suffixIn = [](const QString& filter) {
        return filter.section("*.", 1, 1).section(QRegularExpression("\\W"), 0, 0);
    };
    QFileDialog dialog(&editor, title, start);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixIn(filters.front()));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixIn(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().front();
    if (std::ranges::any_of(filters,
                            [&](const QString& filter) { return suffixIn(filter) == suffixOf(path); }))
        return path;
    // The dialog takes the "2" of "cave v1.2" for a suffix, and has not asked about the full name.
    path += '.' + dialog.defaultSuffix();
    const bool allowed =
        !QFileInfo::exists(path) ||
        ask(&editor, QMessageBox::Warning, QObject::tr("%1 exists. Replace it?").arg(fileNameOf(path)), {},
            QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes;
    return allowed ? path : QString();
}

QString suggestedPath(Editor& editor, const OpenLevel& open, const QString& suffix) {
    return QDir(workingFolder(editor)).filePath(QFileInfo(open.document.title()).completeBaseName() + suffix);
}

/// Gives the exporter's notes or, if the user cancelled, nothing. No file changes then.
std::optional<QStringList> exportWithProgress(Editor& editor, const Level& level, const QString& path,
                                              int profile) {
    // Whoever sets this first decides: the user by cancelling, or the export by starting to write.
    const auto decided = std::make_shared<std::atomic<bool>>(false);
    const ExportOptions options{.profile = profile, .beforeWriting = [decided] {
                                    if (decided->exchange(true))
                                        throw UserError("The export was cancelled.");
                                }};
    const auto job = std::make_shared<std::packaged_task<QStringList()>>(
        [=] { return exportLevel(level, path, options); });
    const std::shared_future<QStringList> notes = job->get_future();
    const QString label = QObject::tr("Exporting %1…").arg(fileNameOf(path));
    if (!runWithProgress(&editor, label, [job] { (*job)(); }, Cancel::Allowed)) {
        if (!decided->exchange(true))
            return std::nullopt;
        runWithProgress(&editor, label, [notes] { notes.wait(); }, Cancel::NotAllowed);
    }
    return notes.get();
}

} // namespace

QStringList recentFiles() { return QSettings().value("recent-files").toStringList(); }

QString workingFolder(Editor& editor) {
    const QString last =
        editor.document().path().isEmpty() ? recentFiles().value(0) : editor.document().path();
    return last.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)
                          : QFileInfo(last).path();
}

OpenLevel& addLevelFile(Editor& editor, Level level, const QString& path, const QString& title) {
    OpenLevel& open = editor.workspace().add(std::move(level), path, title);
    open.exportPath = QSettings().value(exportKey(path)).toString();
    return open;
}

void openFiles(Editor& editor, const QStringList& paths) {
    for (const QString& path : paths)
        reported(editor, [&] { return openFile(editor, QFileInfo(path).absoluteFilePath()); });
}

void openSample(Editor& editor, const QString& name) {
    editor.workspace().add(loadLevel(":/samples/" + name + ".waylevel"), {}, name);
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
    const bool saved = reported(editor, [&] {
        const int other = indexOfFile(editor.workspace(), path);
        if (other >= 0 && &editor.workspace().at(other) != &open)
            failIn(path, QObject::tr("is open in another tab. Close that first."));
        const Level level = finishedLevel(editor, open);
        const QString label = QObject::tr("Saving %1…").arg(fileNameOf(path));
        const auto bytes = computeWithProgress(&editor, label, [=] { return encodeLevel(level, path); });
        if (!bytes)
            return false;
        runWithProgress(&editor, label, [=] { writeFile(path, *bytes); }, Cancel::NotAllowed);
        // A copy under a new name must not export over the original's file.
        if (!open.document.path().isEmpty() && open.document.path() != path)
            open.exportPath = QSettings().value(exportKey(path)).toString();
        QSettings().setValue(exportKey(path), open.exportPath);
        open.document.setSaved(level, path);
        open.disk.noteSaved();
        noteRecent(editor, path);
        return true;
    });
    if (saved && editor.action("export-on-save")->isChecked())
        exportAgain(editor, open);
    return saved;
}

bool exportAgain(Editor& editor, OpenLevel& open) {
    return open.exportPath.isEmpty() ? exportAs(editor, open) : exportTo(editor, open, open.exportPath);
}

bool exportAs(Editor& editor, OpenLevel& open) {
    const QString start = open.exportPath.isEmpty() ? suggestedPath(editor, open, ".nav") : open.exportPath;
    const QString path = askSavePath(editor, QObject::tr("Export As"), start, exportFilters());
    return !path.isEmpty() && exportTo(editor, open, path);
}

bool exportTo(Editor& editor, OpenLevel& open, const QString& path) {
    return reported(editor, [&] {
        const Level level = finishedLevel(editor, open);
        std::optional<QStringList> notes = exportWithProgress(editor, level, path, open.document.profile());
        if (!notes) {
            editor.notify(QObject::tr("The export was cancelled. No file has changed."));
            return false;
        }
        open.exportPath = path;
        if (!open.document.path().isEmpty())
            QSettings().setValue(exportKey(open.document.path()), path);
        notes->prepend(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
        editor.notify(notes->join('\n'));
        return true;
    });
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
    editor.workspace().remove(index);
    rememberOpenFiles(editor.workspace());
    return true;
}

} // namespace waypaint
