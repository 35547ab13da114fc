#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// One of the maps of a world.
struct WorldPart {
    QString name;
    SourceMap map;
    QRectF area;                   ///< What it covers, in its own pixels.
    QPointF corner;                ///< Where its pixel 0,0 lies among the world's.
    std::vector<int> floors = {0}; ///< The world's floor for each of its own.
    QString id = {};               ///< If it has one that outlasts a rename.
};

/// Joins maps with one kind of cell into one, which exists only where they do.
class WorldLayout {
public:
    /// `world` has its floors already.
    explicit WorldLayout(SourceMap& world) : world_(world) {}

    /// Throws a `UserError` as soon as the world is past a limit.
    void add(WorldPart part);

private:
    QPointF snapped(const WorldPart& part);
    void requireInterlocking(const WorldPart& part, QPointF corner) const;

    SourceMap& world_;
    std::optional<QPointF> firstCorner_;
    QRectF extent_;
    std::size_t totalCells_ = 0;
};

} // namespace waypaint
