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

/// The visible layers of the map's own art, stretched over the grid, in at most about `longestSide`
/// pixels each way. Null if none of its images is there. An isometric map is squared up, as its grid is.
QImage renderSourceArt(const SourceMap& map, const navlib::Grid& grid, int longestSide = 4096);

} // namespace waypaint
