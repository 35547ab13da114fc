#include "level/sunlight.h"
#include "tools/flood.h"
#include "tools/ink.h"
#include "tools/mirror.h"
#include "tools/paint_tools.h"

namespace waypaint {
namespace {

class FillTool : public Tool {
public:
    bool paints() const override { return true; }

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const Ink ink = inkFor(context, input.secondary);
        const auto fill = [ink, seed = input.cell(), mirror = context.settings.mirror](EditState& state) {
            fillRegion(state, ink, floodRegion(state.level, ink.target, seed, state.level.grid.bounds()),
                       mirror);
        };
        context.document.editCells(QObject::tr("Fill"), fill);
        return std::nullopt;
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const Region region = withMirrorImages(floodPreview(context.document, input.cell()),
                                               context.settings.mirror, context.document.level().grid);
        return {paintable(context.document.state(), region), Ghost::Kind::Paint};
    }
};

class PickerTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const Level& level = context.document.level();
        const Part target = context.document.target();
        const Cell cell = input.cell();
        if (!level.grid.contains(cell))
            return std::nullopt;
        if (target.kind == Part::Kind::Layer) {
            context.settings.strength =
                layerValues(level, itemAt(level.layers, target.index), Rect::of(cell), cell.floor).front() /
                255.0;
            context.settings.blend = Blend::Set;
        } else if (level.walls.at(cell) != 0) {
            context.document.setFocus({Part::Kind::Walls});
        } else {
            context.document.setFocus({Part::Kind::Terrain, level.terrain.at(cell)});
        }
        return std::nullopt;
    }
};

} // namespace

Region floodPreview(const Document& document, Cell seed) {
    constexpr int kReach = 256;
    return floodRegion(document.level(), document.target(), seed, Rect::of(seed).grown(kReach));
}

std::unique_ptr<Tool> makeFillTool() { return std::make_unique<FillTool>(); }
std::unique_ptr<Tool> makePickerTool() { return std::make_unique<PickerTool>(); }

} // namespace waypaint
