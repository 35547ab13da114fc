#include "tools/ink.h"

#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "level/user_error.h"
#include "tools/mirror.h"

#include <numeric>

namespace waypaint {
namespace {

/// The mean of the 5 x 5 cells around each cell of `area`.
std::vector<std::uint8_t> blurredValues(const Level& level, const CostLayer& layer, Rect area, int floor) {
    constexpr int kRadius = 2;
    const Rect around = area.grown(kRadius).intersected(level.grid.bounds());
    const std::vector<std::uint8_t> values = layerValues(level, layer, around, floor);
    std::vector<std::uint8_t> means;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            const Rect window = Rect::of({x, y}).grown(kRadius).intersected(around);
            const int count = window.width * window.height;
            int sum = count / 2;
            for (int row = window.y; row < window.bottom(); ++row) {
                const auto first =
                    values.begin() + std::ptrdiff_t{row - around.y} * around.width + (window.x - around.x);
                sum = std::accumulate(first, first + window.width, sum);
            }
            means.push_back(static_cast<std::uint8_t>(sum / count));
        }
    }
    return means;
}

template <class Value>
void writeCovered(BasicPlane<Value>& plane, Rect area, int floor, std::span<const std::uint8_t> coverage,
                  std::type_identity_t<Value> value) {
    std::vector<Value> values = plane.read(area, floor);
    std::ranges::transform(values, coverage, values.begin(),
                           [=](Value old, std::uint8_t covered) { return covered != 0 ? value : old; });
    plane.write(area, values, floor);
}

void inkLayer(CostLayer& layer, const Level& base, const Ink& ink, Rect area,
              std::span<const std::uint8_t> coverage) {
    const bool restores = ink.blend == Blend::Restore && !ink.erase;
    if (layer.followsWalls())
        writeCovered(layer.corrected, area, ink.floor, coverage, restores ? 0 : 1);
    if (restores)
        return writeCovered(layer.painted, area, ink.floor, coverage, 0);
    const CostLayer& old = itemAt(base.layers, ink.target.index);
    const std::vector<std::uint8_t> before = layerValues(base, old, area, ink.floor);
    const int amount = static_cast<int>(std::lround(ink.strength * 255));
    const bool blurs = ink.blend == Blend::Blur && !ink.erase;
    const std::vector<std::uint8_t> blurred =
        blurs ? blurredValues(base, old, area, ink.floor) : std::vector<std::uint8_t>();
    const auto fullEffect = [&](std::size_t cell) {
        if (ink.erase)
            return 0;
        if (blurs)
            return before[cell] + (blurred[cell] - before[cell]) * amount / 255;
        if (ink.blend == Blend::Set)
            return amount;
        return before[cell] + (ink.blend == Blend::Add ? amount : -amount);
    };
    std::vector<std::uint8_t> values = layer.painted.read(area, ink.floor);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (coverage[cell] != 0) {
            const int mixed = before[cell] + (fullEffect(cell) - before[cell]) * coverage[cell] / 255;
            values[cell] = static_cast<std::uint8_t>(std::clamp(mixed, 0, 255));
        }
    }
    layer.painted.write(area, values, ink.floor);
}

/// That of the part's row in the Layers panel.
QString layerNameOf(const Level& level, Part part) {
    if (part.kind == Part::Kind::Layer)
        return QString::fromStdString(itemAt(level.layers, part.index).name);
    if (part.kind == Part::Kind::Reference)
        return QObject::tr("Reference image");
    if (&viewOf(level, part) == &level.objectsView)
        return QObject::tr("Objects");
    return &viewOf(level, part) == &level.terrainView ? QObject::tr("Terrain") : QObject::tr("Walls");
}

} // namespace

void requireEditable(const Level& level, Part part) {
    if (part.kind == Part::Kind::Route)
        return;
    const LayerView& view = viewOf(level, part);
    if (view.locked)
        throw UserError(QObject::tr("The layer %1 is locked. Unlock it in the Layers panel.")
                            .arg(layerNameOf(level, part))
                            .toStdString());
    if (!view.visible)
        throw UserError(QObject::tr("The layer %1 is hidden. Show it in the Layers panel.")
                            .arg(layerNameOf(level, part))
                            .toStdString());
}

void openDoorway(Level& level, Cell cell) {
    if (!level.wallsView.locked)
        level.walls.set(cell, 0);
}

void openDoorway(Level& level, Edge edge) {
    if (!level.wallsView.locked)
        setThinWall(level, edge, false);
}

Ink inkFor(ToolContext context, bool erase) {
    requireEditable(context.document.level(), context.document.target());
    return {context.document.target(), erase, context.settings.blend, context.settings.strength,
            context.document.floor()};
}

QString nameOfPainting(const Ink& ink) {
    if (ink.target.kind == Part::Kind::Walls)
        return ink.erase ? QObject::tr("Erase Walls") : QObject::tr("Paint Walls");
    if (ink.target.kind == Part::Kind::Terrain)
        return ink.erase ? QObject::tr("Erase Terrain") : QObject::tr("Paint Terrain");
    return ink.erase ? QObject::tr("Erase Cost") : QObject::tr("Paint Cost");
}

Region paintable(const EditState& state, const Region& region) {
    return region.intersected(state.selection.empty() ? Region(state.level.grid.bounds()) : state.selection);
}

void applyInk(Level& level, const Level& base, const Ink& ink, Rect area,
              std::span<const std::uint8_t> coverage) {
    if (ink.target.kind == Part::Kind::Layer) {
        inkLayer(itemAt(level.layers, ink.target.index), base, ink, area, coverage);
    } else if (ink.target.kind == Part::Kind::Terrain) {
        writeCovered(level.terrain, area, ink.floor, coverage,
                     static_cast<std::uint8_t>(ink.erase ? 0 : ink.target.index));
        writeCovered(level.costs, area, ink.floor, coverage, 0);
    } else {
        writeCovered(level.walls, area, ink.floor, coverage, ink.erase ? 0 : 1);
    }
}

void fillRegion(EditState& state, const Ink& ink, const Region& region, Mirror mirror) {
    const Level base = state.level;
    const Region cells = paintable(state, withMirrorImages(region, mirror, base.grid));
    // Tile by tile, so that the work follows the cells and not their bounds.
    constexpr int kSide = Plane::kTileSide;
    for (int top = cells.bounds().y; top < cells.bounds().bottom(); top += kSide) {
        std::vector<Span> columns;
        for (const Span& span : cells.rows(top, top + kSide))
            columns.push_back({0, span.left / kSide, (span.right - 1) / kSide + 1});
        const Region touched(std::move(columns));
        for (const Span& run : touched.spans()) {
            const Rect area = Rect{run.left * kSide, top, (run.right - run.left) * kSide, kSide}.intersected(
                cells.bounds());
            applyInk(state.level, base, ink, area, cells.mask(area));
        }
    }
}

} // namespace waypaint
