#include "level/rearrangement.h"

#include "level/floors.h"
#include "level/parts.h"

namespace waypaint {

int lastRearrangementOf(const Level& level, Rect cells) {
    const auto touches = [&](const MapMove& move) {
        const Rect from = translated(move.area, level.shift);
        return !from.intersected(cells).empty() || !translated(from, move.by).intersected(cells).empty();
    };
    int number = countOf(level.rearrangements);
    while (number > 0 && std::ranges::none_of(itemAt(level.rearrangements, number - 1), touches))
        --number;
    return number;
}

std::optional<Cell> afterRearrangements(const Level& level, Cell cell, int count) {
    Id floor = floorId(level, cell.floor);
    cell = cell - level.shift;
    for (; count < countOf(level.rearrangements); ++count) {
        const std::vector<MapMove>& moves = itemAt(level.rearrangements, count);
        const auto carries = [&](const MapMove& move) {
            return move.floor == floor && move.area.contains(cell);
        };
        const auto covers = [&](const MapMove& move) {
            return move.toFloor == floor && move.area.contains(cell - move.by);
        };
        if (const auto move = std::ranges::find_if(moves, carries); move != moves.end()) {
            if (move->toFloor.empty())
                return std::nullopt;
            cell = cell + move->by;
            floor = move->toFloor;
        } else if (std::ranges::any_of(moves, covers)) {
            return std::nullopt;
        }
    }
    cell.floor = floorWithId(level, floor);
    return cell.floor < 0 ? std::nullopt : std::optional(cell + level.shift);
}

} // namespace waypaint
