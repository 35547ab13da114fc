#pragma once

#include "formats/reimport.h"

class QWidget;

namespace waypaint {

/// Asks how far the content of a level's source has moved, and shows what a merge with `fresh` then gives.
/// Returns `answers` with this one added, or nothing if the user cancels.
std::optional<ReimportAnswers> askShift(QWidget* parent, const Level& level, const Imported& fresh,
                                        const ShiftNeeded& question, ReimportAnswers answers);

} // namespace waypaint
