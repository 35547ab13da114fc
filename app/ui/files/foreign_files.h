#pragma once

#include "ui/import/ask_mapping.h"

#include <QStringList>

// Files other than levels. Failures are thrown as `UserError`s.
namespace waypaint {

class Editor;

/// For a file dialog: what `importFile` reads, such as "*.map *.csv".
QString importPatterns();
/// Opens the file as an untitled level. False if the user cancels.
bool importFile(Editor& editor, const QString& path, AskMapping ask = AskMapping::IfNeeded);

/// For a file dialog, with one suffix each. The first is the default.
QStringList exportFilters();

} // namespace waypaint
