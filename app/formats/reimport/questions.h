#pragma once

#include "level/plane.h"
#include "level/user_error.h"

#include <QStringList>

#include <map>
#include <optional>

// What a re-import cannot tell by itself, and the user's answers. Each message names the flags to give.
namespace waypaint {

struct ReimportAnswers {
    /// How many cells to the right and down the source's content has moved.
    std::optional<Cell> shift = {};
    /// The same within the maps of a world, by their present names.
    std::map<std::string, Cell> mapShifts = {};
    /// From the names that maps had to those that they have.
    std::map<std::string, std::string> renamedMaps = {};
    bool discardStranded = false;
};

/// The content of the source, or of one of its maps, may have moved, and it is not plain how far.
class ShiftNeeded : public UserError {
public:
    ShiftNeeded(const QString& path, std::vector<Cell> likely, std::string mapName = {});

    std::vector<Cell> choices; ///< The likeliest first.
    std::string map;           ///< Empty unless the source is a world.
};

/// Work that has no place in the source as it is now.
struct Stranded {
    QStringList causes = {}; ///< Sentences.
    /// The maps with work that are gone, and those that are new. One may be the other under a new name.
    QStringList goneMaps = {};
    QStringList newMaps = {};
};

class WorkStranded : public UserError {
public:
    WorkStranded(const QString& path, Stranded work);

    Stranded stranded;
};

/// Throws `WorkStranded` if there is any such work, unless the answers let it go. Gives sentences that say
/// so.
QStringList confirmDiscarding(const Stranded& work, const ReimportAnswers& answers, const QString& path);

/// "2,0".
QString shiftText(Cell shift);

} // namespace waypaint
