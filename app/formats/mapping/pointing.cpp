#include "formats/mapping/pointing.h"

#include "formats/grid_geometry.h"
#include "formats/mapping/cover.h"
#include "formats/mapping/footprint.h"

#include <ranges>

namespace waypaint {
namespace {

/// The smallest first, since a large one can be pointed at elsewhere.
std::vector<std::size_t> objectsAt(const SourceLayer& layer, const navlib::Grid& grid, Cell cell) {
    constexpr double kHalf = 50;
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < layer.objects.size(); ++index) {
        const SourceObject& object = layer.objects[index];
        if (grid.cellAt(toPoint(object.foot)) == cell ||
            !claimOf(object.shapes, Role::Terrain, grid, Rect::of(cell), kHalf).cells.empty())
            found.push_back(index);
    }
    std::ranges::sort(found, {}, [&](std::size_t index) {
        const QRectF box = layer.objects[index].shapes.bounds();
        return std::pair(box.width() * box.height(), index);
    });
    return found;
}

} // namespace

std::vector<Choice> choicesAt(const SourceMap& map, const navlib::Grid& grid, Cell cell) {
    const int floor = std::exchange(cell.floor, 0);
    std::vector<Choice> shown;
    std::vector<Choice> hidden;
    std::vector<Choice> gaps;
    for (const SourceLayer& layer : map.layers | std::views::reverse) {
        if (layer.floor != floor)
            continue;
        std::vector<std::size_t> items = objectsAt(layer, grid, cell);
        if (const Cell own = layer.grid.cellAt(grid.centreOf(cell));
            !layer.cells.empty() && layer.grid.contains(own))
            items = {layer.cells[layer.grid.indexOf(own)]};
        for (const std::size_t item : items) {
            // Of the layers that leave the cell empty, the lowest is the ground.
            if (!layer.cells.empty() && item == 0)
                gaps = choicesFor(layer, item);
            else
                std::ranges::move(choicesFor(layer, item),
                                  std::back_inserter(layer.visible ? shown : hidden));
        }
    }
    std::vector<Choice> choices;
    for (const auto* list : {&shown, &hidden, &gaps}) {
        for (const Choice& choice : *list) {
            if (std::ranges::count(choices, choice.selection, &Choice::selection) == 0)
                choices.push_back(choice);
        }
    }
    return choices;
}

Region cellsSelected(const SourceMap& map, const navlib::Grid& grid, const Mapping& mapping, int floor) {
    std::vector<Span> spans;
    const RunVisitor addRun = [&](std::size_t, std::size_t first, std::size_t count) {
        const Cell cell = grid.cellOf(first);
        spans.push_back({cell.y, cell.x, cell.x + static_cast<int>(count)});
    };
    for (const MappingRule& rule : mapping.rules) {
        const std::vector<MappingRule> alone{{rule.selection, Role::Terrain}};
        for (const RuleMatch& match : matchRules(map, alone)) {
            if (match.layer->floor == floor)
                visitFootprint(match, grid, mapping.cover, addRun, [](Edge) {});
        }
    }
    return Region(std::move(spans));
}

} // namespace waypaint
