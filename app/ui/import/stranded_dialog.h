#pragma once

#include "formats/reimport/questions.h"

class QWidget;

namespace waypaint {

/// Says which work has no place in the changed source, and asks whether its map was renamed or the work is
/// to go. Returns `answers` with this one added, or nothing if the user cancels.
std::optional<ReimportAnswers> askAboutStranded(QWidget* parent, const Stranded& stranded,
                                                ReimportAnswers answers);

} // namespace waypaint
