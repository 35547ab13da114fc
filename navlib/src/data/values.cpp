// The member functions of the public value types.
#include "navlib/field.h"
#include "navlib/path.h"
#include "navlib/world.h"

#include <cmath>
#include <stdexcept>

namespace navlib {

void throwError(const Error& error) { throw std::runtime_error(error.message); }

Cell Grid::cellAt(Point position) const {
    const auto along = [](double offset, double size) {
        constexpr double kFar = 1 << 30;
        const double cells = std::floor(offset / size);
        return static_cast<int>(cells > -kFar ? std::min(cells, kFar) : -kFar);
    };
    return {along(position.x - origin.x, cellSize.x), along(position.y - origin.y, cellSize.y)};
}

std::string_view nameOf(PathStatus status) {
    constexpr std::array<std::string_view, 8> names{"found",         "partial",      "unreachable",
                                                    "start-blocked", "goal-blocked", "out-of-bounds",
                                                    "in-progress",   "world-changed"};
    return names.at(static_cast<std::size_t>(status));
}

void Path::expand(std::vector<Waypoint>& cells) const {
    cells.clear();
    for (const Waypoint& point : points) {
        if (!cells.empty() && point.link == kNoLink && isRun(point.cell - cells.back().cell)) {
            const Cell step = stepOf(directionOf(point.cell - cells.back().cell));
            for (Cell cell = cells.back().cell + step; cell != point.cell; cell = cell + step)
                cells.push_back({cell});
        }
        cells.push_back(point);
    }
}

std::optional<Waypoint> Field::next(Cell cell) const {
    const std::uint8_t step = grid.contains(cell) ? steps[grid.indexOf(cell)] : kNoStep;
    if (step == kNoStep)
        return std::nullopt;
    if (step == kByLink)
        return std::ranges::lower_bound(linkSteps, grid.indexOf(cell), {}, &LinkStep::index)->next;
    return Waypoint{cell + kSteps[step]};
}

} // namespace navlib
