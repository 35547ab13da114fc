#pragma once

#include <QString>

namespace waypaint {

class Editor;

/// Lets the user find any action by a few words, and runs it.
void showCommandPalette(Editor& editor);

} // namespace waypaint
