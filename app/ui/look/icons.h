#pragma once

#include "level/colour.h"

#include <QIcon>

namespace waypaint {

/// The icon resources/icons/<name>.svg, drawn at any size in the colours of the current theme.
QIcon themedIcon(const QString& name);

QIcon swatchIcon(Colour colour);

} // namespace waypaint
