#pragma once

#include "level/source.h"

#include <QString>

namespace waypaint {

/// What the name of a layer, class, property or value suggests; `Role::Ignore` if nothing.
/// The rule has no selection.
MappingRule guessFromName(const QString& name);

} // namespace waypaint
