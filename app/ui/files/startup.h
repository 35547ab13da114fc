#pragma once

#include <QStringList>

namespace waypaint {

class Editor;
class Workspace;

/// Offers the work that a crash left, and opens `files` or else the levels that were open last time.
/// The very first start opens a sample.
void startUp(Editor& editor, const QStringList& files);

void rememberOpenFiles(const Workspace& workspace);

} // namespace waypaint
