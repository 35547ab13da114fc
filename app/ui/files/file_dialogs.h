#pragma once

#include <QStringList>

namespace waypaint {

class Editor;
struct OpenLevel;

QString fileNameOf(const QString& path);
/// The folder in which file dialogs start.
QString workingFolder(Editor& editor);
/// In that folder, and named after the level.
QString suggestedPath(Editor& editor, const OpenLevel& open, const QString& suffix);
/// `filters` are as for a file dialog. The chosen one's suffix is added to a name that has none of theirs.
/// Empty if the user cancels.
QString askSavePath(Editor& editor, const QString& title, const QString& start, const QStringList& filters);

} // namespace waypaint
