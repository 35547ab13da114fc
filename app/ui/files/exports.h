#pragma once

#include <QStringList>

// Each export reports its own failures, and returns false after one, or when the user cancels.
namespace waypaint {

class Editor;
struct ExportTarget;
struct OpenLevel;

/// Repeats the level's last export. It asks where if there was none, or if its profile or floor is gone.
bool exportAgain(Editor& editor, OpenLevel& open);
bool exportAs(Editor& editor, OpenLevel& open);
/// A table or an image is of the current profile and floor.
bool exportTo(Editor& editor, OpenLevel& open, const QString& path);

/// Where the level with this file was last exported, as the settings recall it.
ExportTarget lastExportOf(const QString& levelPath);
void rememberExport(const QString& levelPath, const ExportTarget& target);

} // namespace waypaint
