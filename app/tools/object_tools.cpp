#include "tools/object_tools.h"

#include "level/floors.h"
#include "level/objects.h"
#include "level/world_objects.h"
#include "render/cell_colours.h"
#include "tools/handles.h"
#include "tools/ink.h"
#include "tools/new_object.h"

namespace waypaint {
namespace {

using Kind = Part::Kind;

class ObjectTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        const std::optional<Handle> handle = find(context, input);
        if (input.secondary)
            return removeAt(context.document, handle);
        if (handle)
            return dragHandle(context.document, *handle);
        context.document.setFocus({});
        return std::nullopt;
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const std::optional<Handle> handle = find(context, input);
        return handle ? grabGhost(*handle) : Ghost{};
    }

private:
    static std::optional<Handle> find(ToolContext context, const ToolInput& input) {
        return handleAt(context.document, input,
                        {Kind::Marker, Kind::Route, Kind::Link, Kind::Door, Kind::OneWay, Kind::Zone});
    }
};

/// Makes markers, links or routes.
class PlaceTool : public Tool {
public:
    explicit PlaceTool(Kind kind) : kind_(kind) {}

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        const std::optional<Handle> handle = handleAt(document, input, {kind_});
        if (input.secondary)
            return removeAt(document, handle);
        if (handle && !input.shift)
            return dragHandle(document, *handle);
        if (!document.level().grid.contains(input.cell()))
            return std::nullopt;
        requireEditable(document.level(), {kind_});
        return placeNew(context, input);
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const std::optional<Handle> handle = handleAt(context.document, input, {kind_});
        return handle && !input.shift ? grabGhost(*handle) : ghostOfNew(context, input);
    }

private:
    virtual Ghost ghostOfNew(ToolContext context, const ToolInput& input) {
        return Tool::hover(context, input);
    }

    virtual Drag placeNew(ToolContext context, const ToolInput& input) {
        const auto waits = std::make_shared<bool>(false);
        const auto move = [context, waits, kind = kind_, from = input.cell()](const ToolInput& now) {
            EditState state = context.document.committed();
            const Cell to = clampedTo(state.level.grid.bounds(), now.cell());
            *waits = kind != Kind::Marker && to == from;
            const int index = *waits ? -1 : add(state.level, context, kind, from, to);
            context.document.preview(std::move(state));
            context.document.setFocus({kind, index});
            return Ghost{.region = Region(Rect::of(to)),
                         .note = *waits ? QObject::tr("Click where it ends. Esc cancels.") : QString()};
        };
        return Drag{.name = undoName(), .move = move, .crossesFloors = true, .awaitsClick = [waits] {
                        return *waits;
                    }};
    }

    QString undoName() const {
        if (kind_ == Kind::Marker)
            return QObject::tr("Add Marker");
        return kind_ == Kind::Link ? QObject::tr("Add Link") : QObject::tr("Add Route");
    }

    static int add(Level& level, ToolContext context, Kind kind, Cell from, Cell to) {
        if (const std::string& tag = context.settings.tag; kind == Kind::Marker) {
            const QString name = tag.empty() ? QObject::tr("Marker") : QString::fromStdString(tag);
            return appendObject(level.markers, {{}, tag, to}, name.front().toUpper() + name.mid(1));
        }
        if (kind == Kind::Route) {
            Route route;
            route.colour = unusedColour(level);
            route.profile = context.document.profile();
            route.from = endpointAt(level, from);
            route.to = endpointAt(level, to);
            return appendObject(level.routes, route, QObject::tr("Route"));
        }
        const int index = appendObject(
            level.links, {.name = {}, .from = from, .to = to, .bothWays = context.settings.bothWays},
            QObject::tr("Link"));
        requireRoomForLinks(level);
        return index;
    }

    Kind kind_;
};

/// Joins two floors with one link that leads both ways.
class StairsTool : public PlaceTool {
public:
    StairsTool() : PlaceTool(Kind::Link) {}

private:
    Drag placeNew(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        const int floor = otherFloor(document.level(), input);
        const auto move = [&document, from = input.cell(), floor](const ToolInput& now) {
            EditState state = document.committed();
            Cell to = clampedTo(state.level.grid.bounds(), now.cell());
            if (to.floor == from.floor)
                to.floor = floor;
            const int index = add(state.level, from, to);
            document.preview(std::move(state));
            document.setFocus({Kind::Link, index});
            return Ghost{.region = Region(Rect::of(to)),
                         .note = noteOf(document.committed().level, from.floor, to.floor)};
        };
        return Drag{.name = QObject::tr("Add Stairs"), .move = move, .crossesFloors = true};
    }

    Ghost ghostOfNew(ToolContext context, const ToolInput& input) override {
        const Level& level = context.document.level();
        return {.region = Region(Rect::of(input.cell())),
                .note = noteOf(level, input.floor, otherFloor(level, input))};
    }

    static int otherFloor(const Level& level, const ToolInput& input) {
        const bool down = input.floor > 0 && (input.control || input.floor == level.grid.floors - 1);
        return input.floor + (down ? -1 : 1);
    }

    static QString noteOf(const Level& level, int from, int to) {
        if (to == level.grid.floors)
            return QObject::tr("Up to a new floor");
        return (to > from ? QObject::tr("Up to %1") : QObject::tr("Down to %1")).arg(floorTitle(level, to));
    }

    static int add(Level& level, Cell from, Cell to) {
        if (to.floor == level.grid.floors)
            insertFloor(level, to.floor);
        // A step for each cell that they span, and one for each floor.
        const navlib::Lattice lattice = level.lattice();
        const auto steps = lattice.steps(lattice.offset(from, to)) + std::abs(to.floor - from.floor);
        const double cost = lattice.straightLength() * static_cast<double>(steps);
        const int index =
            appendObject(level.links, {.name = {}, .from = from, .to = to, .cost = cost, .bothWays = true},
                         QObject::tr("Stairs"));
        requireRoomForLinks(level);
        return index;
    }
};

} // namespace

std::unique_ptr<Tool> makeObjectTool() { return std::make_unique<ObjectTool>(); }
std::unique_ptr<Tool> makeMarkerTool() { return std::make_unique<PlaceTool>(Kind::Marker); }
std::unique_ptr<Tool> makeLinkTool() { return std::make_unique<PlaceTool>(Kind::Link); }
std::unique_ptr<Tool> makeRouteTool() { return std::make_unique<PlaceTool>(Kind::Route); }
std::unique_ptr<Tool> makeStairsTool() { return std::make_unique<StairsTool>(); }

} // namespace waypaint
