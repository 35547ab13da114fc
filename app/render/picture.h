#pragma once

#include "render/overlay_painter.h"
#include "render/route_painter.h"

namespace waypaint {

/// A level as the editor shows it, for a file. Text needs a `QGuiApplication`, for which the "offscreen"
/// platform will do. Both functions throw a `UserError` if the picture would be too large.
struct Picture {
    const Level& level;
    int cellPixels;
    std::vector<DrawnRoute> routes = {};
    const OverlayPicture* overlay = nullptr; ///< Adds a strip below the level, for its legend.
    std::optional<int> floor = {};           ///< Without one, all floors lie side by side, under their names.
    bool topDown = false;                    ///< An isometric level is drawn as squares.

    QImage toImage() const;
    /// The cells are embedded images. Objects, routes, arrows and text are shapes.
    QByteArray toSvg() const;
};

} // namespace waypaint
