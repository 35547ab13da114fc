#pragma once

class QWidget;

namespace waypaint {

class Editor;

/// The canvas under a tab for each open level. It keeps the window's title in step too.
QWidget* withLevelTabs(Editor& editor, QWidget* canvas);

} // namespace waypaint
