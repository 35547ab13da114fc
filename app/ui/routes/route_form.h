#pragma once

#include "analysis/findings.h"

#include <QIcon>

namespace waypaint {

class Editor;
class PropertyForm;

/// A route's ends, checks and options.
void buildRouteForm(Editor& editor, PropertyForm& form);
void addAssertionRows(Editor& editor, PropertyForm& form);

QIcon outcomeIcon(Finding::Outcome outcome);

} // namespace waypaint
