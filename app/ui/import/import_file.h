#pragma once

#include "formats/import.h"

class QWidget;

namespace waypaint {

class Editor;

enum class AskMapping : std::uint8_t { IfNeeded, Always };

/// Reads a map and, unless the file itself says what its cells mean, shows the mapping dialog. It
/// starts from `remembered`, or else from guesses. Nothing if the user cancels. Throws a `UserError`.
std::optional<Imported> importWithDialog(QWidget* parent, const QString& path, AskMapping ask,
                                         const std::optional<Mapping>& remembered = {});

/// Likewise, and opens the result as an untitled level.
void importFile(Editor& editor, const QString& path, AskMapping ask);

/// For a file dialog: what can be imported, such as "*.map *.csv".
QString importPatterns();

} // namespace waypaint
