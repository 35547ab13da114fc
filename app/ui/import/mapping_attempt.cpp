#include "ui/import/mapping_attempt.h"

#include "formats/art.h"
#include "formats/mapping/guess.h"

namespace waypaint {

MappingAttempt MappingAttempt::next(const Mapping& changed, bool needsChoices) const {
    constexpr int kArtSide = 2048;
    MappingAttempt result{.map = map, .mapping = changed, .hasFloors = hasFloors};
    try {
        const bool otherLayers = changed.level != map->level.toStdString() || changed.floors != hasFloors;
        if (otherLayers || (map->dependsOnRules && changed.rules != mapping.rules))
            result.map = std::make_shared<const SourceMap>(readSourceMap(map->path, changed));
        result.hasFloors = changed.floors;
        if (otherLayers || needsChoices)
            result.choices = listChoices(*result.map);
        Mapping used = changed;
        if (otherLayers && std::ranges::is_permutation(changed.rules, guessRules(*map)))
            used.rules = result.newGuesses.emplace(guessRules(*result.map));
        result.imported = importLevel(*result.map, used);
        result.artGrid = result.imported->level.grid;
        result.art = !otherLayers && !art.empty() && result.artGrid == artGrid
                         ? art
                         : renderFloorsArt(*result.map, result.artGrid, kArtSide);
    } catch (const UserError& failure) {
        result.error = QString::fromUtf8(failure.what());
    } catch (const std::bad_alloc&) {
        result.error = QObject::tr("There is not enough memory to read it.");
    }
    return result;
}

} // namespace waypaint
