#pragma once

#include "level/level.h"

#include <QColor>
#include <QList>
#include <QRectF>

class QPainter;

namespace waypaint {

struct LegendEntry {
    QString label;
    QList<QColor> colours; ///< One for a swatch, or more for a scale.
    QString low = {};      ///< What the ends of a scale stand for.
    QString high = {};
};

/// A scale for each visible cost layer, which ends at what the layer costs this profile.
std::vector<LegendEntry> layerLegend(const Level& level, const Profile& profile);

/// Draws the entries on a plate in the bottom left corner of `area`. It is faint under the `pointer`,
/// so that it hides nothing from a designer who works there.
void paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendEntry> entries,
                 std::optional<QPointF> pointer = {});

} // namespace waypaint
