#pragma once

class QWidget;

namespace waypaint {

class Editor;

/// A tab for each open level. It also keeps the window's title.
QWidget* makeLevelTabs(Editor& editor);

} // namespace waypaint
