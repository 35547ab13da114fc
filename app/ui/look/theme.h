#pragma once

#include <QString>

namespace waypaint {

/// Gives the application the colours of resources/themes/<name>.ini, and the style sheet that uses them.
void applyTheme(const QString& name);

} // namespace waypaint
