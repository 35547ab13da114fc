#include "tools/ink.h"
#include "tools/paint_tools.h"
#include "tools/shapes.h"

#include <QPointer>

namespace waypaint {
namespace {

/// How fully the brush covers each cell of its square, row by row.
std::vector<std::uint8_t> brushTip(const ToolSettings& settings, bool soft) {
    const Rect square{0, 0, settings.size, settings.size};
    std::vector<std::uint8_t> tip = (settings.round ? ellipseIn(square) : Region(square)).mask(square);
    if (!soft || settings.softness <= 0)
        return tip;
    const double radius = settings.size / 2.0;
    for (int index = 0; index < countOf(tip); ++index) {
        const auto [row, column] = std::div(index, settings.size);
        const double x = std::abs(column + 0.5 - radius);
        const double y = std::abs(row + 0.5 - radius);
        const double distance = (settings.round ? std::hypot(x, y) : std::max(x, y)) / radius;
        const double share = std::clamp((1 - distance) / settings.softness, 0.0, 1.0);
        std::uint8_t& cell = itemAt(tip, index);
        cell = static_cast<std::uint8_t>(std::lround(cell * share * share * (3 - 2 * share)));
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
          tip_(brushTip(settings_, ink.target.kind == Part::Kind::Layer)),
          coverage_(base_.grid.width, base_.grid.height) {}

    void extend(Cell from, Cell to) {
        // In short runs, so that a long diagonal does not touch all that lies within its bounds.
        constexpr std::size_t kRun = 48;
        EditState state = document_.state();
        const std::vector<Cell> cells = lineCells(from, to);
        for (std::size_t first = 0; first < cells.size(); first += kRun) {
            std::vector<std::vector<Rect>> runs(4);
            for (const Cell cell : std::span(cells).subspan(first, std::min(kRun, cells.size() - first))) {
                auto run = runs.begin();
                for (const Rect dab :
                     mirrorImages(brushBounds(cell, settings_.size), settings_.mirror, base_.grid))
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
        const Rect area = dabs.front().united(dabs.back()).intersected(base_.grid.bounds());
        if (area.empty())
            return;
        std::vector<std::uint8_t> coverage = coverage_.read(area);
        for (const Rect dab : dabs) {
            const Rect part = dab.intersected(area);
            for (int y = part.y; y < part.bottom(); ++y) {
                const std::uint8_t* tip = &itemAt(tip_, (y - dab.y) * dab.width + part.x - dab.x);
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
    std::vector<std::uint8_t> tip_;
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
        return paintable(context.document.state(),
                         withMirrorImages(brushTrail(from, to, context.settings), context.settings.mirror,
                                          context.document.level().grid));
    }

    bool erases_;
    Cell last_;
    QPointer<Document> lastDocument_;
};

} // namespace

std::unique_ptr<Tool> makeBrushTool() { return std::make_unique<BrushTool>(false); }
std::unique_ptr<Tool> makeEraserTool() { return std::make_unique<BrushTool>(true); }

} // namespace waypaint
