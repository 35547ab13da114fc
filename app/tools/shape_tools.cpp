#include "tools/ink.h"
#include "tools/mirror.h"
#include "tools/paint_tools.h"
#include "tools/redone_drag.h"
#include "tools/shapes.h"

namespace waypaint {
namespace {

enum class Shape : std::uint8_t { Line, Rectangle, Ellipse };

/// The end that makes a line run in one direction, or a block square.
Cell constrainedEnd(const navlib::Lattice& lattice, Shape shape, Cell from, Cell to) {
    const Cell delta = shape == Shape::Line ? lattice.offset(from, to) : to - from;
    if (delta == Cell{})
        return to;
    if (shape != Shape::Line) {
        const int longer = std::max(std::abs(delta.x), std::abs(delta.y));
        return from + Cell{delta.x < 0 ? -longer : longer, delta.y < 0 ? -longer : longer};
    }
    const Cell step = std::ranges::min(navlib::kSteps, {}, [&](Cell candidate) {
        return lattice.steps(candidate) == 1 ? lattice.turn(delta, candidate) : 4;
    });
    const auto count = static_cast<int>(lattice.steps(delta));
    return lattice.moved(from, {step.x * count, step.y * count});
}

/// The cells within `radius` steps.
Region hexagonRound(const navlib::Lattice& lattice, Cell centre, int radius, const ToolSettings& settings) {
    const Region whole = brushCells(lattice, centre, radius + 1, true);
    const int hole = settings.filled ? 0 : radius + 1 - settings.size;
    return whole.subtracted(hole > 0 ? brushCells(lattice, centre, hole, true) : Region());
}

Region shapeRegion(const navlib::Lattice& lattice, Shape shape, Cell from, Cell to,
                   const ToolSettings& settings) {
    if (shape == Shape::Line)
        return brushTrail(lattice, from, to, settings);
    const auto solid = [&](Rect bounds) {
        return shape == Shape::Ellipse && !bounds.empty() ? ellipseIn(lattice, bounds) : Region(bounds);
    };
    const Rect bounds = blockBetween(from, to);
    Region whole = solid(bounds);
    if (settings.filled)
        return whole;
    // The hole keeps clear of the outside, so that the outline has no gap however flat the shape is.
    Region hole = solid(bounds.grown(-settings.size));
    for (const Cell step : navlib::kSteps) {
        if ((lattice.axial().sides() & navlib::maskOf(navlib::directionOf(step))) != 0)
            hole = hole.intersected(whole.translated(step, lattice));
    }
    return whole.subtracted(hole);
}

/// The cells of a drag from `from`, and a note of their size.
Ghost draggedShape(ToolContext context, Shape shape, Cell from, const ToolInput& now) {
    const navlib::Lattice lattice = context.document.level().lattice();
    if (now.shift && lattice.isHex() && shape != Shape::Line) {
        const auto radius = static_cast<int>(lattice.steps(lattice.offset(from, now.cell())));
        return {.region = hexagonRound(lattice, from, radius, context.settings),
                .note = QObject::tr("Radius %1").arg(radius)};
    }
    const Cell to = now.shift ? constrainedEnd(lattice, shape, from, now.cell()) : now.cell();
    const Rect size = blockBetween(from, to);
    return {.region = shapeRegion(lattice, shape, from, to, context.settings),
            .note = QObject::tr("%1 × %2").arg(size.width).arg(size.height)};
}

class ShapeTool : public Tool {
public:
    explicit ShapeTool(Shape shape) : shape_(shape) {}

    bool paints() const override { return true; }

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const Ink ink = inkFor(context, input.secondary);
        const auto plan = [=, shape = shape_, from = input.cell()](const ToolInput& now) {
            const Ghost drawn = draggedShape(context, shape, from, now);
            const Region region =
                withMirrorImages(drawn.region, context.settings.mirror, context.document.level().grid);
            return DragPlan{{.region = paintable(context.document.state(), region),
                             .kind = ink.erase ? Ghost::Kind::Erase : Ghost::Kind::Paint,
                             .note = drawn.note},
                            [=](EditState& state) { fillRegion(state, ink, region, Mirror::None); }};
        };
        return redoneDrag(context.document, nameOfPainting(ink), plan);
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const Region region = draggedShape(context, shape_, input.cell(), input).region;
        return {paintable(context.document.state(),
                          withMirrorImages(region, context.settings.mirror, context.document.level().grid)),
                Ghost::Kind::Paint};
    }

private:
    Shape shape_;
};

} // namespace

std::unique_ptr<Tool> makeLineTool() { return std::make_unique<ShapeTool>(Shape::Line); }
std::unique_ptr<Tool> makeRectangleTool() { return std::make_unique<ShapeTool>(Shape::Rectangle); }
std::unique_ptr<Tool> makeEllipseTool() { return std::make_unique<ShapeTool>(Shape::Ellipse); }

} // namespace waypaint
