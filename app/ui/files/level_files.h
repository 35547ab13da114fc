#pragma once

#include <QStringList>

// Opening, saving and closing, with their dialogs. Each reports its own failures, and
// returns false after one, or when the user cancels.
namespace waypaint {

class Editor;
struct Level;
struct OpenLevel;

/// Gives a level that belongs to `path` a tab, and recalls where it was last exported.
OpenLevel& addLevelFile(Editor& editor, Level level, const QString& path, const QString& title = {});
/// Opens levels, and imports files of any other kind. A level that is open already comes to the front.
void openFiles(Editor& editor, const QStringList& paths);
/// Opens a copy of resources/samples/<name>.waylevel.
void openSample(Editor& editor, const QString& name);

/// The level with whatever is still being typed or worked out.
const Level& finishedLevel(Editor& editor, OpenLevel& open);
bool save(Editor& editor, OpenLevel& open);
bool saveAs(Editor& editor, OpenLevel& open);
bool saveTo(Editor& editor, OpenLevel& open, const QString& path);

/// Offers to save unsaved work. True if the level may now be closed.
bool confirmClosing(Editor& editor, OpenLevel& open);
bool closeLevel(Editor& editor, int index);
/// Opens the most recent file that is not open.
void reopenClosedLevel(Editor& editor);

QStringList recentFiles();

} // namespace waypaint
