#pragma once

#include "level/level.h"

#include <QStringList>

// Files other than levels. Failures are thrown as `UserError`s.
namespace waypaint {

class Editor;

/// For a file dialog: what `importFile` reads, such as "*.map *.csv".
QString importPatterns();
/// Opens the file as an untitled level. False if the user cancels.
bool importFile(Editor& editor, const QString& path);

/// For a file dialog, with one suffix each. The first is the default.
QStringList exportFilters();
/// By the path's suffix. Any thread may call it.
void exportFile(const Level& level, const QString& path);

} // namespace waypaint
