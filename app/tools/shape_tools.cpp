#include "tools/ink.h"
#include "tools/paint_tools.h"
#include "tools/redone_drag.h"
#include "tools/shapes.h"

namespace waypaint {
namespace {

enum class Shape : std::uint8_t { Line, Rectangle, Ellipse };

/// The end that makes a line straight or diagonal, or a block square.
Cell constrainedEnd(Shape shape, Cell from, Cell to) {
    const Cell delta = to - from;
    const int longer = std::max(std::abs(delta.x), std::abs(delta.y));
    const auto along = [&](int part) {
        if (shape == Shape::Line && 2 * std::abs(part) < longer)
            return 0;
        return part < 0 ? -longer : longer;
    };
    return from + Cell{along(delta.x), along(delta.y)};
}

Region shapeRegion(Shape shape, Cell from, Cell to, const ToolSettings& settings) {
    if (shape == Shape::Line)
        return brushTrail(from, to, settings);
    const auto solid = [&](Rect bounds) {
        return shape == Shape::Ellipse && !bounds.empty() ? ellipseIn(bounds) : Region(bounds);
    };
    const Rect bounds = blockBetween(from, to);
    Region whole = solid(bounds);
    if (settings.filled)
        return whole;
    // The hole keeps clear of the outside, so that the outline has no gap however flat the shape is.
    Region hole = solid(bounds.grown(-settings.size));
    for (const Cell side : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
        hole = hole.intersected(whole.translated(side));
    return whole.subtracted(hole);
}

class ShapeTool : public Tool {
public:
    explicit ShapeTool(Shape shape) : shape_(shape) {}

    bool paints() const override { return true; }

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const Ink ink = inkFor(context, input.secondary);
        const auto plan = [=, shape = shape_, from = input.cell()](const ToolInput& now) {
            const Cell to = now.shift ? constrainedEnd(shape, from, now.cell()) : now.cell();
            const Region region = withMirrorImages(shapeRegion(shape, from, to, context.settings),
                                                   context.settings.mirror, context.document.level().grid);
            const Rect size = blockBetween(from, to);
            return DragPlan{{.region = paintable(context.document.state(), region),
                             .kind = ink.erase ? Ghost::Kind::Erase : Ghost::Kind::Paint,
                             .note = QObject::tr("%1 × %2").arg(size.width).arg(size.height)},
                            [=](EditState& state) { fillRegion(state, ink, region, Mirror::None); }};
        };
        return redoneDrag(context.document, nameOfPainting(ink), plan);
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const Region region = shapeRegion(shape_, input.cell(), input.cell(), context.settings);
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
