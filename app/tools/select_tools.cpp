#include "tools/select_tools.h"

#include "tools/flood.h"
#include "tools/paint_tools.h"
#include "tools/redone_drag.h"
#include "tools/shapes.h"

namespace waypaint {
namespace {

Region combinedSelection(const Region& old, const Region& picked, const ToolInput& keys) {
    if (keys.shift && keys.control)
        return old.intersected(picked);
    if (keys.control)
        return old.subtracted(picked);
    return keys.shift ? old.united(picked) : picked;
}

bool grabsSelection(const Document& document, const ToolInput& input) {
    return !input.shift && !input.control && document.selection().contains(input.cell());
}

Drag moveSelectionDrag(Document& document, Cell from) {
    return redoneDrag(document, QObject::tr("Move Selection"), [&document, from](const ToolInput& now) {
        const EditState& before = document.committed();
        const Cell offset = before.level.lattice().offset(from, now.cell());
        const Region moved = movedRegion(before.level, before.selection, offset, from.floor);
        const Rect old = before.selection.bounds();
        return DragPlan{
            {.region = moved,
             .note = QObject::tr("%1, %2").arg(moved.bounds().x - old.x).arg(moved.bounds().y - old.y)},
            [offset, floor = from.floor](EditState& state) {
                state.selection = moveRegion(state.level, state.selection, offset, floor);
            }};
    });
}

class SelectTool : public Tool {
public:
    explicit SelectTool(bool wand) : wand_(wand) {}

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        if (input.secondary) {
            document.select(QObject::tr("Select None"), {});
            return std::nullopt;
        }
        if (grabsSelection(document, input))
            return moveSelectionDrag(document, input.cell());
        if (!wand_)
            return blockDrag(document, input);
        document.editCells(QObject::tr("Select"), [input, target = document.target()](EditState& state) {
            const Region picked = floodRegion(state.level, target, input.cell(), state.level.grid.bounds());
            state.selection = combinedSelection(state.selection, picked, input);
        });
        return std::nullopt;
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        if (grabsSelection(context.document, input))
            return {.kind = Ghost::Kind::Grab};
        return wand_ ? Ghost{floodPreview(context.document, input.cell())} : Tool::hover(context, input);
    }

private:
    static Drag blockDrag(Document& document, const ToolInput& first) {
        return {QObject::tr("Select"), [&document, first](const ToolInput& now) {
                    // A plain click selects nothing, as in other editors.
                    const bool clicked = now.position == first.position && !first.shift && !first.control;
                    const Rect block =
                        blockBetween(first.cell(), now.cell()).intersected(document.level().grid.bounds());
                    const Region picked(clicked ? Rect{} : block);
                    document.preview(
                        {document.level(), combinedSelection(document.committed().selection, picked, first)});
                    return Ghost{.region = picked,
                                 .note = QObject::tr("%1 × %2").arg(block.width).arg(block.height)};
                }};
    }

    bool wand_;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool() { return std::make_unique<SelectTool>(false); }
std::unique_ptr<Tool> makeWandTool() { return std::make_unique<SelectTool>(true); }

Cell StampTool::cornerFor(const ToolInput& input) const {
    const Level& piece = stamp_->level;
    const Rect cells = stamp_->region.bounds();
    const Cell middle{cells.x + (cells.width - 1) / 2, cells.y + (cells.height - 1) / 2};
    return input.projection->lattice().moved(input.cell(), piece.lattice().offset(middle, {}));
}

std::optional<Drag> StampTool::press(ToolContext context, const ToolInput& input) {
    if (!stamp_ || input.secondary)
        return std::nullopt;
    return redoneDrag(context.document, QObject::tr("Paste"),
                      [this, level = context.document.level()](const ToolInput& now) {
                          const Cell corner = cornerFor(now);
                          return DragPlan{{pastedRegion(level, *stamp_, corner)},
                                          [corner, stamp = stamp_](EditState& state) {
                                              pasteStamp(state.level, *stamp, corner);
                                          }};
                      });
}

Ghost StampTool::hover(ToolContext context, const ToolInput& input) {
    if (!stamp_)
        return {.note = QObject::tr("Copy a selection first")};
    return {.region = pastedRegion(context.document.level(), *stamp_, cornerFor(input)), .stamp = stamp_};
}

} // namespace waypaint
