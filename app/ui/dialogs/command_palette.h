#pragma once

#include <QString>

namespace waypaint {

class Editor;

/// Lets the user find any action by a few words, and runs it.
void showCommandPalette(Editor& editor);

/// Every action that has a shortcut, by menu, in Markdown. The manual's page is this text.
QString shortcutTable(const Editor& editor);

} // namespace waypaint
