#include "ui/files/file_dialogs.h"

#include "formats/io/files.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/files/level_files.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QStandardPaths>

namespace waypaint {

QString fileNameOf(const QString& path) { return QFileInfo(path).fileName(); }

QString workingFolder(Editor& editor) {
    const QString last =
        editor.document().path().isEmpty() ? recentFiles().value(0) : editor.document().path();
    const QString folder = last.isEmpty()
                               ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)
                               : QFileInfo(last).path();
    // A dialog would take a missing folder for a file's name.
    return QDir(folder).exists() ? folder : QDir::homePath();
}

QString suggestedPath(Editor& editor, const OpenLevel& open, const QString& suffix) {
    return QDir(workingFolder(editor)).filePath(QFileInfo(open.document.title()).completeBaseName() + suffix);
}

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

} // namespace waypaint
