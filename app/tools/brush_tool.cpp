#include "tools/ink.h"
#include "tools/mirror.h"
#include "tools/paint_tools.h"
#include "tools/shapes.h"

#include <QPointer>

#include <numeric>

namespace waypaint {
namespace {

/// How fully the brush over `cell` covers each cell of its bounds, row by row.
std::vector<std::uint8_t> brushTip(const navlib::Lattice& lattice, Cell cell, const ToolSettings& settings,
                                   bool soft) {
    const Rect bounds = lattice.bodyBounds(cell, settings.size);
    std::vector<std::uint8_t> tip = brushCells(lattice, cell, settings.size, settings.round).mask(bounds);
    if (!soft || settings.softness <= 0)
        return tip;
    const double radius = bounds.width / 2.0;
    const auto distanceTo = [&](int column, int row) {
        if (lattice.isHex())
            return static_cast<double>(
                lattice.steps(lattice.offset(cell, {bounds.x + column, bounds.y + row})));
        const double x = std::abs(column + 0.5 - radius);
        const double y = std::abs(row + 0.5 - radius);
        return settings.round ? std::hypot(x, y) : std::max(x, y);
    };
    for (int index = 0; index < countOf(tip); ++index) {
        const auto [row, column] = std::div(index, bounds.width);
        const double share = std::clamp((1 - distanceTo(column, row) / radius) / settings.softness, 0.0, 1.0);
        std::uint8_t& value = itemAt(tip, index);
        value = static_cast<std::uint8_t>(std::lround(value * share * share * (3 - 2 * share)));
    }
    return tip;
}

/// One drag of the brush. Each cell gets the ink as fully as any dab has covered it.
class Stroke {
public:
    Stroke(ToolContext context, const Ink& ink)
        : document_(context.document),
          settings_(context.settings),
          ink_(ink),
          base_(document_.level()),
          coverage_(base_.grid.width, base_.grid.height) {
        for (int index = 0; index < countOf(tips_); ++index) {
            itemAt(tips_, index) = brushTip(base_.lattice(), {index % 2, index / 2}, settings_,
                                            ink.target.kind == Part::Kind::Layer);
        }
    }

    void extend(Cell from, Cell to) {
        // In short runs, so that a long diagonal does not touch all that lies within its bounds.
        constexpr std::size_t kRun = 48;
        EditState state = document_.state();
        const std::vector<Cell> cells = lineCells(base_.lattice(), from, to);
        for (std::size_t first = 0; first < cells.size(); first += kRun) {
            std::vector<std::vector<Rect>> runs(4);
            for (const Cell cell : std::span(cells).subspan(first, std::min(kRun, cells.size() - first))) {
                auto run = runs.begin();
                for (const Rect dab : mirroredBrushes(cell, settings_.size, settings_.mirror, base_.grid))
                    (run++)->push_back(dab);
            }
            for (const std::vector<Rect>& dabs : runs) {
                if (!dabs.empty())
                    paintDabs(state, dabs);
            }
        }
        document_.preview(std::move(state));
    }

private:
    void paintDabs(EditState& state, const std::vector<Rect>& dabs) {
        const Rect area = std::accumulate(dabs.begin(), dabs.end(), Rect{}, std::mem_fn(&Rect::united))
                              .intersected(base_.grid.bounds());
        if (area.empty())
            return;
        std::vector<std::uint8_t> coverage = coverage_.read(area);
        for (const Rect dab : dabs) {
            const Rect part = dab.intersected(area);
            const Cell centre{dab.x + dab.width / 2, dab.y + dab.height / 2};
            const std::vector<std::uint8_t>& shape = itemAt(tips_, (centre.y & 1) * 2 + (centre.x & 1));
            for (int y = part.y; y < part.bottom(); ++y) {
                const std::uint8_t* tip = &itemAt(shape, (y - dab.y) * dab.width + part.x - dab.x);
                std::uint8_t* row = &itemAt(coverage, (y - area.y) * area.width + part.x - area.x);
                std::transform(row, row + part.width, tip, row,
                               [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
            }
        }
        if (!state.selection.empty())
            std::ranges::transform(coverage, state.selection.mask(area), coverage.begin(), std::bit_and<>());
        coverage_.write(area, coverage);
        applyInk(state.level, base_, ink_, area, coverage);
    }

    Document& document_;
    ToolSettings settings_;
    Ink ink_;
    Level base_;
    /// For an even and an odd column in an even row, and then in an odd one. Those differ on hexagons.
    std::array<std::vector<std::uint8_t>, 4> tips_;
    Plane coverage_;
};

class BrushTool : public Tool {
public:
    explicit BrushTool(bool erases) : erases_(erases) {}

    bool paints() const override { return true; }

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const Ink ink = inkFor(context, erases_ || input.secondary);
        last_ = lineStart(context, input);
        lastDocument_ = &context.document;
        const auto stroke = std::make_shared<Stroke>(context, ink);
        return Drag{nameOfPainting(ink), [=, this](const ToolInput& now) {
                        stroke->extend(std::exchange(last_, now.cell()), now.cell());
                        return Ghost{trail(context, now.cell(), now.cell())};
                    }};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        return {trail(context, lineStart(context, input), input.cell()),
                erases_ ? Ghost::Kind::Erase : Ghost::Kind::Paint};
    }

private:
    Cell lineStart(ToolContext context, const ToolInput& input) const {
        return input.shift && lastDocument_ == &context.document ? last_ : input.cell();
    }

    static Region trail(ToolContext context, Cell from, Cell to) {
        return paintable(
            context.document.state(),
            withMirrorImages(brushTrail(context.document.level().lattice(), from, to, context.settings),
                             context.settings.mirror, context.document.level().grid));
    }

    bool erases_;
    Cell last_;
    QPointer<Document> lastDocument_;
};

} // namespace

std::unique_ptr<Tool> makeBrushTool() { return std::make_unique<BrushTool>(false); }
std::unique_ptr<Tool> makeEraserTool() { return std::make_unique<BrushTool>(true); }

} // namespace waypaint
