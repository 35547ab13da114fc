#pragma once

#include <QString>

namespace waypaint {

class Editor;

/// Every action that has a shortcut, by menu, in Markdown. The manual's page is this text.
QString shortcutTable(const Editor& editor);
void showShortcuts(Editor& editor);

} // namespace waypaint
