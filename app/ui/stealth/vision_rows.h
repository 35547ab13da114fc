#pragma once

namespace waypaint {

class PropertyForm;

/// Whether the form's marker or route watches, and how far and how wide.
void addVisionRows(PropertyForm& form);

} // namespace waypaint
