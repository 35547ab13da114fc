#include "tools/zone_tools.h"

#include "level/objects.h"
#include "level/world_objects.h"
#include "render/cell_colours.h"
#include "tools/ink.h"
#include "tools/new_object.h"
#include "tools/rooms.h"
#include "tools/shapes.h"

#include <QPointer>

namespace waypaint {
namespace {

/// Takes cells by the room, the rectangle or the brush. The edit is made on release, since a zone's every
/// cell goes to the map each time.
class AreaTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        requireEditable(context.document.level(), {Part::Kind::Objects});
        const auto cells = std::make_shared<Region>();
        const auto move = [this, context, cells, input, last = input.cell()](const ToolInput& now) mutable {
            const Level& level = context.document.level();
            Ghost ghost{.kind = input.secondary ? Ghost::Kind::Erase : Ghost::Kind::Area};
            if (context.settings.paintsAreas) {
                const Cell from = std::exchange(last, now.cell());
                *cells = cells->united(brushTrail(level.lattice(), from, last, context.settings));
            } else if (now.cell() == input.cell()) {
                *cells = roomUnder(context.document, input.cell());
            } else {
                const Rect block = blockBetween(input.cell(), now.cell());
                *cells = Region(block.intersected(level.grid.bounds()));
                ghost.note = QObject::tr("%1 × %2").arg(block.width).arg(block.height);
            }
            ghost.region = *cells = cells->intersected(Region(level.grid.bounds()));
            return ghost;
        };
        const auto finish = [this, &document = context.document, cells, input] {
            if (cells->empty())
                return;
            EditState state = document.committed();
            const Part focus = input.secondary ? takeAway(state.level, *cells, document.focus(), input)
                                               : add(state.level, *cells, document.focus(), input);
            requireRoomForZones(state.level);
            document.preview(std::move(state));
            document.setFocus(focus);
        };
        return Drag{undoName(input.secondary), move, finish};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const Level& level = context.document.level();
        if (context.settings.paintsAreas)
            return {brushTrail(level.lattice(), input.cell(), input.cell(), context.settings)};
        if (const Region room = roomUnder(context.document, input.cell()); !room.empty())
            return {room, Ghost::Kind::Area};
        const bool open = level.grid.contains(input.cell()) && level.walls.at(input.cell()) == 0;
        return {.region = Region(Rect::of(input.cell())),
                .note = open ? QObject::tr("No room here. Drag a rectangle.") : QString()};
    }

protected:
    virtual QString undoName(bool erases) const = 0;
    virtual Region cellsOf(const Room& room) const { return room.cells; }
    /// Returns what gets the focus.
    virtual Part add(Level& level, const Region& cells, Part focus, const ToolInput& press) const = 0;
    /// Whether the right button takes cells from this zone. `anyInFocus`: it touches the zone in focus.
    virtual bool yields(const Zone& zone, bool inFocus, bool anyInFocus) const = 0;

private:
    Part takeAway(Level& level, const Region& cells, Part focus, const ToolInput& press) const {
        const bool anyInFocus = focus.kind == Part::Kind::Zone &&
                                itemAt(level.zones, focus.index).floor == press.floor &&
                                !itemAt(level.zones, focus.index).cells.intersected(cells).empty();
        const int count = countOf(level.zones);
        for (int index = 0; index < count; ++index) {
            Zone& zone = itemAt(level.zones, index);
            if (zone.floor == press.floor && yields(zone, focus == Part{Part::Kind::Zone, index}, anyInFocus))
                zone.cells = zone.cells.subtracted(cells);
        }
        removeEmptyObjects(level);
        return focus.kind == Part::Kind::Zone && countOf(level.zones) < count ? Part{} : focus;
    }

    /// It keeps the last room, since the pointer mostly stays in one.
    Region roomUnder(const Document& document, Cell cell) {
        if (&document != document_ || document.revision() != revision_ || cell.floor != seed_.floor ||
            (cell != seed_ && !room_.cells.contains(cell))) {
            room_ = roomAt(document.level(), cell);
            document_ = &document;
            revision_ = document.revision();
            seed_ = cell;
        }
        return cellsOf(room_);
    }

    QPointer<const Document> document_;
    std::uint64_t revision_ = 0;
    Cell seed_;
    Room room_;
};

class ZoneTool : public AreaTool {
    QString undoName(bool erases) const override {
        return erases ? QObject::tr("Erase Zone") : QObject::tr("Draw Zone");
    }

    Part add(Level& level, const Region& cells, Part focus, const ToolInput& press) const override {
        if (focus.kind == Part::Kind::Zone) {
            Zone& zone = itemAt(level.zones, focus.index);
            if (zone.floor == press.floor && !zone.isRoof() && (press.shift || zone.contains(press.cell()))) {
                zone.cells = zone.cells.united(cells);
                return focus;
            }
        }
        // A second click on a room chooses its zone.
        const auto same = std::ranges::find_if(level.zones, [&](const Zone& zone) {
            return zone.floor == press.floor && zone.cells == cells && !zone.isRoof();
        });
        return {Part::Kind::Zone, same != level.zones.end() ? static_cast<int>(same - level.zones.begin())
                                                            : addZone(level, cells, press.floor)};
    }

    bool yields(const Zone& zone, bool inFocus, bool anyInFocus) const override {
        return anyInFocus ? inFocus : !zone.isRoof();
    }
};

class RoofTool : public AreaTool {
    QString undoName(bool erases) const override {
        return erases ? QObject::tr("Remove Roof") : QObject::tr("Add Roof");
    }

    Region cellsOf(const Room& room) const override { return room.cells.united(room.doorways); }

    Part add(Level& level, const Region& cells, Part focus, const ToolInput& press) const override {
        const auto roof = std::ranges::find_if(
            level.zones, [&](const Zone& zone) { return zone.floor == press.floor && zone.isRoof(); });
        if (roof != level.zones.end()) {
            roof->cells = roof->cells.united(cells);
            return focus;
        }
        appendObject(level.zones,
                     {.name = {},
                      .tag = Zone::kRoofTag,
                      .cells = cells,
                      .floor = press.floor,
                      .colour = 0x5A6488,
                      .indoors = true},
                     QObject::tr("Indoors"));
        return focus;
    }

    bool yields(const Zone& zone, bool /*inFocus*/, bool /*anyInFocus*/) const override {
        return zone.isRoof();
    }
};

} // namespace

std::unique_ptr<Tool> makeZoneTool() { return std::make_unique<ZoneTool>(); }
std::unique_ptr<Tool> makeRoofTool() { return std::make_unique<RoofTool>(); }

int addZone(Level& level, const Region& cells, int floor) {
    // From the palette's far end, since routes take theirs from its start.
    const Colour colour = kSafeColours[(level.zones.size() + 4) % kSafeColours.size()];
    const int index = appendObject(
        level.zones, {.name = {}, .cells = cells, .floor = floor, .colour = colour}, QObject::tr("Zone"));
    requireRoomForZones(level);
    return index;
}

} // namespace waypaint
