#include "ui/files/startup.h"

#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/files/level_files.h"

#include <QFileInfo>

namespace waypaint {
namespace {

void recover(Editor& editor, const LostWork& work) {
    const QString label = QObject::tr("Recovering %1…").arg(work.title);
    std::optional<Level> level = computeWithProgress(&editor, label, [work] { return work.load(); });
    if (!level)
        return;
    OpenLevel& open = addLevelFile(editor, std::move(*level), work.path, work.title);
    open.document.setSaved(std::nullopt, work.path);
    // The old copy goes only once there is a new one.
    if (open.recovery.flush())
        work.discard();
}

void offerLostWork(Editor& editor) {
    for (const LostWork& work : findLostWork()) {
        QString detail = QObject::tr("The copy is from %1. Recovering it changes no saved file.")
                             .arg(QLocale().toString(work.time, QLocale::ShortFormat));
        if (QFileInfo(work.path).lastModified() > work.time)
            detail += ' ' + QObject::tr("The level's own file has changed since.");
        const auto answer = ask(&editor, QMessageBox::Question,
                                QObject::tr("Waypaint ended with unsaved work on %1.").arg(work.title),
                                detail, QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
                                {{QMessageBox::Open, QObject::tr("Recover")},
                                 {QMessageBox::Discard, QObject::tr("Discard")},
                                 {QMessageBox::Cancel, QObject::tr("Ask Next Time")}});
        if (answer == QMessageBox::Open)
            editor.attempt([&] { recover(editor, work); });
        else if (answer == QMessageBox::Discard)
            work.discard();
    }
}

} // namespace

void startUp(Editor& editor, const QStringList& files) {
    const bool isFirst = !settings::kOpenFiles.isSet();
    QStringList last = settings::kOpenFiles.get();
    last.append(settings::kCurrentFile.get());
    last.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (isFirst && files.isEmpty())
        openSample(editor, "Courtyard");
    offerLostWork(editor);
    const Document* recovered = editor.document().isModified() ? &editor.document() : nullptr;
    openFiles(editor, files.isEmpty() ? last : files);
    if (files.isEmpty())
        editor.workspace().setCurrent(editor.workspace().indexOf(recovered));
    rememberOpenFiles(editor.workspace());
}

void rememberOpenFiles(const Workspace& workspace) {
    QStringList paths;
    for (int index = 0; index < workspace.count(); ++index) {
        if (const QString& path = workspace.at(index).document.path(); !path.isEmpty())
            paths.append(path);
    }
    settings::kOpenFiles.set(paths);
    settings::kCurrentFile.set(workspace.current().document.path());
}

} // namespace waypaint
