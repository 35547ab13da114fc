#include "render/cell_colours.h"

#include "formats/mapping/palette.h"
#include "level/parts.h"
#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "render/pixels.h"

namespace waypaint {
namespace {

double shownOpacity(const LayerView& view) { return view.visible ? view.opacity : 0; }

QRgb faded(QColor colour, double opacity) {
    colour.setAlphaF(colour.alphaF() * static_cast<float>(opacity));
    return premultiplied(colour);
}

/// 0 to 3, scattered over the grid, so that ground has a texture and paint has none.
std::size_t grainAt(int x, int y) {
    std::uint32_t hash =
        static_cast<std::uint32_t>(x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(y) * 0x85EBCA77U;
    hash ^= hash >> 15;
    return hash * 0x2C1B3C6DU >> 30;
}

/// 0 for no cost of its own, and from 1 to 255 for ever dearer ones.
std::uint8_t shadeOfCost(double cost) {
    return cost == 0 ? 0 : static_cast<std::uint8_t>(1 + 254 * cost / (cost + 3));
}

} // namespace

Colour unusedColour(const Level& level) {
    return *std::ranges::min_element(kSafeColours, {}, [&](Colour colour) {
        return std::ranges::count(level.routes, colour, &Route::colour) +
               std::ranges::count(level.layers, colour, &CostLayer::colour);
    });
}

QColor layerTint(const CostLayer& layer, std::uint8_t value) {
    const double share = value / 255.0;
    if (!layer.sun)
        return toQColor(layer.colour, 0.72 * share);
    // Cool, dark shade and warm, bright light: they differ in lightness, and so for every eye.
    const QRgb shade = faded(QColor(0x1C, 0x27, 0x5A), 0.32 * (1 - share));
    const QRgb light = faded(toQColor(layer.colour).lighter(125), 0.36 * share);
    return QColor::fromRgba(qUnpremultiply(over(light, shade)));
}

CellColours::CellColours(const Level& level)
    : wall_(
          faded(toQColor(isTracing(level) ? kTracedWallColour : kWallColour), shownOpacity(level.wallsView))),
      thinWall_(faded(toQColor(kThinWallColour), 0.5 * shownOpacity(level.wallsView))),
      oneWay_(faded(QColor(0x1F, 0x8F, 0xA8, 110), shownOpacity(level.objectsView))) {
    const bool tracing = isTracing(level);
    const QRgb paper = tracing ? 0 : toQColor(kPaperColour).rgba();
    for (std::size_t index = 0; index < level.terrains.size(); ++index) {
        const double overImage = index == 0 ? 0 : 0.6;
        const double opacity = shownOpacity(level.terrainView) * (tracing ? overImage : 1);
        for (std::size_t grain = 0; grain < kGrains; ++grain) {
            const int darker = 100 + static_cast<int>(grain) * (index == 0 ? 1 : 2);
            ground_[grain][index] =
                over(faded(toQColor(level.terrains[index].colour).darker(darker), opacity), paper);
        }
    }
    for (std::size_t shade = 1; shade < ownCosts_.size(); ++shade) {
        const auto step = static_cast<double>(shade); // The inverse of `shadeOfCost`, at the step's middle.
        ownCosts_[shade] = faded(toQColor(colourOfCost(3 * (step - 0.5) / (255.5 - step))),
                                 shownOpacity(level.terrainView) * (tracing ? 0.6 : 1));
    }
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const CostLayer& layer = level.layers[index];
        if (shownOpacity(layer.view) == 0)
            continue;
        Table& tints = layers_.emplace_back(Layer{index, layer.sun}).tints;
        for (std::size_t value = 0; value < tints.size(); ++value)
            tints[value] = faded(layerTint(layer, static_cast<std::uint8_t>(value)), layer.view.opacity);
    }
}

void CellColours::paint(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride, int floor) const {
    paintFloor(level, area, pixels, stride, floor);
    if (floor == 0)
        return;
    // Open ground keeps its colour but for the walls under it. Walls, often a void, show all that is below.
    std::vector<QRgb> below(area.area());
    paintFloor(level, area, below.data(), area.width, floor - 1);
    const std::vector<std::uint8_t> walls = level.walls.read(area, floor);
    const std::vector<std::uint8_t> wallsBelow = level.walls.read(area, floor - 1);
    const auto eighth = [](QRgb colour) { return colour >> 3 & 0x1F1F1F1FU; };
    for (int index = 0; index < countOf(below); ++index) {
        QRgb& pixel = pixels[index / area.width * stride + index % area.width];
        if (itemAt(walls, index) != 0)
            pixel = over(2 * eighth(itemAt(below, index)), pixel);
        else if (itemAt(wallsBelow, index) != 0)
            pixel = over(eighth(wall_), pixel);
    }
}

void CellColours::shadeThinWalls(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride,
                                 int floor) const {
    for (const Edge edge : thinWallsIn(level, area, floor)) {
        QRgb& pixel = pixels[(edge.cell.y - area.y) * stride + edge.cell.x - area.x];
        pixel = over(thinWall_, pixel);
    }
}

void CellColours::paintFloor(const Level& level, Rect area, QRgb* pixels, std::ptrdiff_t stride,
                             int floor) const {
    const auto blend = [&](const std::vector<std::uint8_t>& values, const auto& colourOf) {
        for (int y = 0; y < area.height; ++y) {
            QRgb* row = pixels + y * stride;
            const std::uint8_t* value = values.data() + std::ptrdiff_t{y} * area.width;
            for (int x = 0; x < area.width; ++x)
                row[x] = colourOf(value[x], row[x], x, y);
        }
    };
    const auto overlay = [&](const std::vector<std::uint8_t>& values, QRgb colour) {
        blend(values, [colour](std::uint8_t value, QRgb below, int, int) {
            return over(value != 0 ? colour : 0, below);
        });
    };
    blend(level.terrain.read(area, floor), [&](std::uint8_t terrain, QRgb, int x, int y) {
        return ground_[grainAt(area.x + x, area.y + y)][terrain];
    });
    if (const std::vector<double> costs = level.costs.read(area, floor); std::ranges::max(costs) > 0) {
        std::vector<std::uint8_t> shades(costs.size());
        std::ranges::transform(costs, shades.begin(), shadeOfCost);
        blend(shades,
              [&](std::uint8_t shade, QRgb below, int, int) { return over(ownCosts_[shade], below); });
    }
    for (const Layer& layer : layers_) {
        blend(layerValues(level, level.layers[layer.index], area, floor),
              [&](std::uint8_t value, QRgb below, int, int) { return over(layer.tints[value], below); });
    }
    overlay(level.exits.read(area, floor), oneWay_);
    overlay(level.walls.read(area, floor), wall_);
}

} // namespace waypaint
