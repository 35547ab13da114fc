#pragma once

#include <QStringList>

// Each export reports its own failures, and returns false after one, or when the user cancels.
namespace waypaint {

class Editor;
struct OpenLevel;

/// Repeats the level's last export, and asks where if there was none.
bool exportAgain(Editor& editor, OpenLevel& open);
bool exportAs(Editor& editor, OpenLevel& open);
bool exportTo(Editor& editor, OpenLevel& open, const QString& path);

/// Where the level with this file was last exported, as the settings recall it.
QString lastExportOf(const QString& levelPath);
void rememberExport(const QString& levelPath, const QString& exportPath);

} // namespace waypaint
