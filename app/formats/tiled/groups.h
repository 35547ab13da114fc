#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

namespace waypaint {

/// A layer with what it inherits from its groups.
struct NestedLayer {
    JsonIn json;
    int floor = 0;
    QString scope = {}; ///< This and the next are as in `SourceLayer`.
    QString group = {};
    QPointF offset = {}; ///< On the screen.
    bool visible = true;
    double opacity = 1;
};

/// The map's layers, lowest first and without their groups. It fills in what `map` says of floors.
std::vector<NestedLayer> flattenGroups(const JsonIn& json, bool asFloors, SourceMap& map);

/// Empty in a file too old to have one.
QString tiledLayerId(const JsonIn& layer);

} // namespace waypaint
