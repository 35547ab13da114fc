#include "level/sunlight.h"

#include <cmath>
#include <numbers>

namespace waypaint {
namespace {

/// The cells that a wall at 0,0 shades: one for each step along the shadow's longer axis.
std::vector<Cell> shadowOffsets(const Sun& sun) {
    const double radians = sun.direction * std::numbers::pi / 180;
    // Rounded, so that the last bits of one platform's sine cannot move a shadow.
    const auto rounded = [](double v) { return std::round(v * 65536) / 65536; };
    const double dx = rounded(std::cos(radians));
    const double dy = rounded(std::sin(radians));
    const double longer = std::max(std::abs(dx), std::abs(dy));
    const long steps = std::lround(std::min(sun.shadowLength, kMaxShadowLength) * longer);
    std::vector<Cell> offsets;
    for (int step = 1; step <= steps; ++step) {
        offsets.push_back({static_cast<int>(std::lround(step * dx / longer)),
                           static_cast<int>(std::lround(step * dy / longer))});
    }
    return offsets;
}

/// Not 0 for each cell of `area` that lies in shadow.
std::vector<std::uint8_t> shade(const Plane& walls, const Sun& sun, Rect area) {
    const std::vector<Cell> offsets = shadowOffsets(sun);
    const Cell tip = offsets.empty() ? Cell{} : offsets.back();
    const Rect casters = area.united({area.x - tip.x, area.y - tip.y, area.width, area.height});
    const std::vector<std::uint8_t> solid = walls.read(casters);
    std::vector<std::uint8_t> shaded(area.area());
    for (int y = 0; y < area.height; ++y) {
        std::uint8_t* row = shaded.data() + std::ptrdiff_t{y} * area.width;
        const auto wallsAt = [&](Cell offset) {
            const Cell first = Cell{area.x, area.y + y} - offset - Cell{casters.x, casters.y};
            return solid.data() + std::ptrdiff_t{first.y} * casters.width + first.x;
        };
        Cell last;
        for (const Cell offset : offsets) {
            // Light does not slip between two walls that touch at a corner.
            const bool diagonal = offset.x != last.x && offset.y != last.y;
            const std::uint8_t* ahead = wallsAt(offset);
            const std::uint8_t* left = diagonal ? wallsAt({last.x, offset.y}) : ahead;
            const std::uint8_t* right = diagonal ? wallsAt({offset.x, last.y}) : ahead;
            for (int x = 0, width = area.width; x < width; ++x)
                row[x] |= static_cast<std::uint8_t>(ahead[x] | (left[x] & right[x]));
            last = offset;
        }
    }
    return shaded;
}

} // namespace

std::vector<std::uint8_t> layerValues(const Level& level, const CostLayer& layer, Rect area, int floor) {
    std::vector<std::uint8_t> values = layer.painted.read(area, floor);
    if (!layer.sun)
        return values;
    const std::vector<std::uint8_t> shaded = shade(level.walls.floor(floor), *layer.sun, area);
    const std::vector<std::uint8_t> corrected = layer.corrected.read(area, floor);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint8_t light = shaded[i] != 0 ? 0 : 255;
        values[i] = corrected[i] != 0 ? values[i] : light;
    }
    return values;
}

Rect shadowReach(const Sun& sun, Rect walls) {
    const std::vector<Cell> offsets = shadowOffsets(sun);
    const Cell tip = offsets.empty() ? Cell{} : offsets.back();
    return walls.united({walls.x + tip.x, walls.y + tip.y, walls.width, walls.height});
}

void setSunlit(CostLayer& layer, bool lit) {
    Plane corrected(layer.painted.width(), layer.painted.height());
    for (const Rect area : lit ? layer.painted.differences(corrected) : std::vector<Rect>()) {
        std::vector<std::uint8_t> values = layer.painted.read(area);
        std::ranges::transform(values, values.begin(), [](std::uint8_t value) { return value != 0; });
        corrected.write(area, values);
    }
    layer.corrected = std::move(corrected);
    layer.sun = lit ? std::optional(Sun{}) : std::nullopt;
}

} // namespace waypaint
