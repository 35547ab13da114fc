#pragma once

#include "formats/import.h"
#include "formats/mapping/choices.h"

#include <QImage>

namespace waypaint {

/// A mapping, and what came of it.
struct MappingAttempt {
    std::shared_ptr<const SourceMap> map;
    Mapping mapping;
    std::optional<std::vector<Choice>> choices = {}; ///< If they differ from the attempt's before.
    std::optional<Imported> imported = {};
    navlib::Grid artGrid = {};
    std::vector<QImage> art = {}; ///< By floor.
    QString error = {};
    bool hasFloors = mapping.floors; ///< How `map` was read.
    /// The rules were only guesses for the last map, and these are the guesses for this one.
    std::optional<std::vector<MappingRule>> newGuesses = {};

    /// It reads and draws only what differs from this attempt. Any thread may call it.
    MappingAttempt next(const Mapping& changed, bool needsChoices) const;
};

} // namespace waypaint
