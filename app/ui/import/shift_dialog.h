#pragma once

#include "formats/import.h"

class QWidget;

namespace waypaint {

/// Asks how far the content of a level's source has moved, and shows what a merge with `fresh` then gives.
/// `choices` has the likeliest first. Nothing if the user cancels.
std::optional<Cell> askShift(QWidget* parent, const Level& level, const Imported& fresh,
                             const std::vector<Cell>& choices);

} // namespace waypaint
