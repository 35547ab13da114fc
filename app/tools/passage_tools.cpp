#include "level/objects.h"
#include "tools/handles.h"
#include "tools/ink.h"
#include "tools/new_object.h"
#include "tools/object_tools.h"
#include "tools/shapes.h"

// Doors and one-way cells, which are painted cell by cell.
namespace waypaint {
namespace {

/// A drag that calls `touch` for each cell of the level that the pointer passes, and then shows `focusAt`.
Drag traceCells(Document& document, const QString& name, Cell first, std::function<void(Level&, Cell)> touch,
                std::function<Part(Cell)> focusAt) {
    requireEditable(document.level(), {Part::Kind::Objects});
    return {name, [&document, last = first, visit = std::move(touch),
                   focus = std::move(focusAt)](const ToolInput& now) mutable {
                EditState state = document.state();
                for (const Cell cell :
                     lineCells(state.level.lattice(), std::exchange(last, now.cell()), now.cell())) {
                    if (state.level.grid.contains(cell))
                        visit(state.level, cell);
                }
                document.preview(std::move(state));
                document.setFocus(focus(now.cell()));
                return Ghost{Region(Rect::of(now.cell()))};
            }};
}

class DoorTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        if (input.secondary) {
            const auto erase = [](Level& level, Cell cell) {
                for (Door& door : level.doors)
                    std::erase(door.cells, cell);
                removeEmptyObjects(level);
            };
            return traceCells(document, QObject::tr("Erase Door"), input.cell(), erase,
                              [](Cell) { return Part{}; });
        }
        int index = countOf(document.level().doors);
        if (const auto handle = handleAt(document,
                                         {.position = input.position,
                                          .reach = 0,
                                          .projection = input.projection,
                                          .floor = input.floor},
                                         {Part::Kind::Door}))
            index = handle->part.index;
        else if (input.shift && document.focus().kind == Part::Kind::Door)
            index = document.focus().index;
        const auto extend = [index](Level& level, Cell cell) {
            if (index == countOf(level.doors))
                appendObject(level.doors, {}, QObject::tr("Door"));
            openDoorway(level, cell);
            itemAt(level.doors, index).cells.push_back(cell);
            tidyDoor(itemAt(level.doors, index));
        };
        return traceCells(document, QObject::tr("Paint Door"), input.cell(), extend,
                          [index](Cell) { return Part{Part::Kind::Door, index}; });
    }
};

/// A diagonal has the sides next to it too, so that an agent with four moves is not trapped.
navlib::DirectionMask exitsTowards(const navlib::Lattice& lattice, navlib::Direction way) {
    const navlib::DirectionMask ahead = navlib::maskOf(way);
    if ((lattice.sides() & ahead) != 0)
        return ahead;
    return static_cast<navlib::DirectionMask>(ahead | navlib::maskOf(lattice.rotated(way, -1)) |
                                              navlib::maskOf(lattice.rotated(way, 1)));
}

class OneWayTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const navlib::Lattice lattice = context.document.level().lattice();
        const navlib::DirectionMask first = input.secondary ? 0 : exitsOn(lattice, context.settings.exits);
        const auto paint = [lattice, exits = first, last = input.cell(),
                            follows = !input.secondary &&
                                      context.settings.exitsFollowDrag](Level& level, Cell cell) mutable {
            const std::optional<navlib::Direction> way = lattice.runDirection(last, cell);
            if (follows && way && lattice.neighbour(last, *way) == cell) {
                exits = exitsTowards(lattice, *way);
                level.exits.set(last, exits);
            }
            level.exits.set(cell, exits);
            last = cell;
        };
        return traceCells(context.document,
                          input.secondary ? QObject::tr("Erase One-Way Cells")
                                          : QObject::tr("Paint One-Way Cells"),
                          input.cell(), paint, [](Cell cell) { return Part{Part::Kind::OneWay, 0, cell}; });
    }
};

} // namespace

std::unique_ptr<Tool> makeDoorTool() { return std::make_unique<DoorTool>(); }
std::unique_ptr<Tool> makeOneWayTool() { return std::make_unique<OneWayTool>(); }

} // namespace waypaint
