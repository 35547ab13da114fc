#pragma once

#include "formats/level_file/common_json.h"
#include "formats/level_file/line_writer.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/rearrangement.h"

// The record of how a world's maps have moved, and each object's "rearranged", which says how much of that
// record it has been through.
namespace waypaint {

/// [x, y, width, height].
JsonOut areaJson(Rect area);
Rect readArea(const JsonIn& json);

void writeRearrangements(LineWriter& out, const Level& level);
void readRearrangements(const JsonIn& json, Level& level);

/// It is written even where it is 0, since an object that lacks it is taken to be up to date.
template <class Named> void addRearranged(JsonOut& json, const Named& item, const Level& level) {
    if (!level.rearrangements.empty() || (level.source && !level.source->maps.empty()))
        json.add("rearranged", lastRearrangementOf(level, boundsOfObject(item, level.lattice())));
}

[[noreturn]] void refuseLeftBehind(const JsonIn& object);

/// Moves an object with the maps that have moved since it was written.
template <class Named> void followRearrangements(Named& item, const JsonIn& json, const Level& level) {
    const int count = std::max(json["rearranged"].integer(countOf(level.rearrangements)), 0);
    if (count >= countOf(level.rearrangements) ||
        lastRearrangementOf(level, boundsOfObject(item, level.lattice())) <= count)
        return;
    if constexpr (std::is_same_v<Named, Door>) {
        for (const Edge edge : item.edges) {
            const auto inner = afterRearrangements(level, edge.cell, count);
            if (inner && level.lattice().neighbour(*inner, edge.side) !=
                             afterRearrangements(level, level.lattice().flipped(edge).cell, count))
                refuseLeftBehind(json);
        }
    }
    std::optional<int> floor;
    forEachCellOf(item, [&](Cell& cell) {
        const std::optional<Cell> moved = afterRearrangements(level, cell, count);
        if (!moved || (std::is_same_v<Named, Zone> && floor.value_or(moved->floor) != moved->floor))
            refuseLeftBehind(json);
        cell = *moved;
        floor = cell.floor;
    });
}

} // namespace waypaint
