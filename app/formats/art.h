#pragma once

#include "formats/source_map.h"

#include <QHash>
#include <QImage>

namespace waypaint {

/// Loads each of a map's images once.
class SpriteSheets {
public:
    /// Null if its image is not there.
    QImage pieceOf(const Sprite& sprite);

private:
    QHash<QString, QImage> sheets_;
};

/// The visible layers of one floor of the map's own art, as the game shows them, in at most about
/// `longestSide` pixels each way. The picture covers the box round the grid, which is in the game's world.
/// Null if none of its images is there.
QImage renderSourceArt(const SourceMap& map, const navlib::Grid& grid, int longestSide = 4096, int floor = 0);

/// The same for each of the map's floors, in no more pixels than one would have.
std::vector<QImage> renderFloorsArt(const SourceMap& map, const navlib::Grid& grid, int longestSide = 4096);

} // namespace waypaint
