#include "formats/reimport/move_work.h"

#include "formats/number_text.h"
#include "formats/reimport/merge.h"
#include "formats/reimport/merge_objects.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/references.h"
#include "level/resize.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

Region overbuiltPaint(const WorldPlan::Floor& floor) {
    return floor.paint.intersected(floor.filler).intersected(floor.covered).subtracted(floor.work);
}

/// A cell that is blank in both the level and its last import takes what the next import has.
template <class Value> void movePlane(BasicPlane<Value>& plane, Value blank, const WorldPlan& plan) {
    const BasicPlane<Value> old = plane;
    for (int index = 0; const WorldPlan::Floor& floor : plan.floors())
        fillPlane(plane, floor.stranded.united(overbuiltPaint(floor)), blank, index++);
    for (const WorldPlan::Piece& piece : plan.pieces())
        fillPlane(plane, piece.moves() ? piece.work : Region(), blank, piece.floor);
    for (const WorldPlan::Piece& piece : plan.pieces()) {
        for (const Span& span : piece.moves() ? piece.work.spans() : std::span<const Span>())
            plane.write(translated(span.rect(), *piece.by), old.read(span.rect(), piece.floor),
                        piece.floor + piece.by->floor);
    }
}

void moveCells(Level& level, std::uint8_t blankTerrain, const WorldPlan& plan) {
    const Plane terrain = level.terrain;
    const Plane thinWalls = std::exchange(level.thinWalls, Plane(level.grid.width, level.grid.height));
    forEachPlane(level, [&]<class Value>(BasicPlane<Value>& plane) { movePlane(plane, Value{}, plan); });
    level.thinWalls = thinWalls;
    level.terrain = terrain;
    movePlane(level.terrain, blankTerrain, plan);
}

void moveThinWalls(Level& ours, Level& base, const WorldPlan& plan) {
    std::vector<std::pair<Edge, bool>> edits;
    for (int floor = 0; floor < ours.grid.floors; ++floor) {
        for (const Edge edge : thinWallsThatDiffer(ours, base, floor)) {
            if (const std::optional<Edge> there = plan.moved(edge))
                edits.emplace_back(*there, hasThinWall(ours, edge));
        }
    }
    ours.thinWalls = base.thinWalls;
    for (const auto& [edge, solid] : edits) {
        setThinWall(ours, edge, solid);
        setThinWall(base, edge, !solid);
    }
}

/// The level's own go, and imported ones are as they were imported again.
template <class Named>
Renaming discardStranded(std::vector<Named>& ours, const std::vector<Named>& base, const WorldPlan& plan) {
    const IdLookup inBase(base);
    Renaming gone;
    for (Named& own : std::exchange(ours, {})) {
        if (std::ranges::none_of(cellsOf(own), [&](Cell cell) { return plan.isStranded(cell); }))
            ours.push_back(std::move(own));
        else if (const Named* old = inBase[idOf(own)])
            setName(ours.emplace_back(*old), own.name);
        else
            gone.emplace(own.name, deletedName(own.name));
    }
    return gone;
}

/// Doors and zones may be left empty, and get their cells from the source.
void moveObjects(Level& level, const WorldPlan& plan, Cell ownCorner) {
    const auto isStranded = [&](Cell cell) { return plan.isStranded(cell); };
    for (Route& route : level.routes) {
        forEachStopOf(route, [&](Endpoint& stop) {
            if (const Cell* cell = std::get_if<Cell>(&stop); cell != nullptr && isStranded(*cell))
                stop = MarkerRef{deletedName(shiftText(*cell - ownCorner).toStdString())};
        });
    }
    std::vector<Zone> zones = std::exchange(level.zones, {});
    std::vector<Door> doors = std::exchange(level.doors, {});
    forEachObjectCell(level, [&](Cell& cell) { cell = plan.moved(cell); });
    for (Zone& zone : zones)
        level.zones.push_back(plan.moved(std::move(zone)));
    for (Door& door : doors) {
        const Door old = door;
        std::erase_if(door.cells, isStranded);
        for (Cell& cell : door.cells)
            cell = plan.moved(cell);
        for (const Edge edge : std::exchange(door.edges, {})) {
            if (const std::optional<Edge> there = plan.moved(edge))
                door.edges.push_back(*there);
        }
        if (door != old)
            tidyDoor(door);
    }
    level.doors = std::move(doors);
}

void recordMoves(Level& level, const WorldPlan& plan) {
    std::vector<MapMove> moves;
    for (const WorldPlan::Piece& piece : plan.pieces()) {
        const Cell by = piece.by.value_or(Cell{});
        if (!piece.by || piece.moves())
            moves.push_back({translated(piece.area, Cell{} - level.shift),
                             floorId(level, piece.floor),
                             {by.x, by.y},
                             piece.by ? floorId(level, piece.floor + by.floor) : Id()});
    }
    if (!moves.empty())
        level.rearrangements.push_back(std::move(moves));
}

QStringList describePlan(const WorldPlan& plan) {
    QStringList notes;
    for (const WorldPlan::Piece& piece : plan.pieces()) {
        if (!piece.fate->fresh)
            continue;
        const QString name = QString::fromStdString(piece.fate->fresh->name);
        if (piece.fate->fresh->name != piece.fate->old.name)
            notes << QObject::tr("The map '%1' is now '%2'.")
                         .arg(QString::fromStdString(piece.fate->old.name), name);
        if (piece.moves() && !piece.work.empty())
            notes << QObject::tr("The map '%1' has moved, and your work with it.").arg(name);
    }
    std::size_t overbuilt = 0;
    for (const WorldPlan::Floor& floor : plan.floors()) {
        overbuilt += overbuiltPaint(floor).cellCount();
        if (std::ranges::any_of(plan.pieces(), &WorldPlan::Piece::moves) &&
            !floor.work.intersected(floor.outsideMaps).subtracted(floor.stranded).empty())
            notes << QObject::tr("Your work outside the maps has stayed where it was.");
    }
    if (overbuilt > 0)
        notes << QObject::tr("Maps have replaced %1 of painted wall that lay outside them.")
                     .arg(counted(overbuilt, QT_TRANSLATE_N_NOOP("counted", "cell")));
    notes.removeDuplicates();
    return notes;
}

/// Calls `visit(floor, index)` for each floor that the new import has.
template <class Visit>
void forEachImportedFloor(const Level& level, const WorldPlan& plan, const FloorAlignment& floors,
                          const Visit& visit) {
    for (const Id& id : floors.ofTheirs()) {
        if (const int index = floorWithId(level, id); index >= 0)
            visit(itemAt(plan.floors(), index), index);
    }
}

} // namespace

QStringList moveWork(Level& ours, Level& base, const WorldPlan& plan) {
    moveCells(ours, 0, plan);
    moveCells(base, kNotImported, plan);
    moveThinWalls(ours, base, plan);
    renameReferences(ours, Part::Kind::Marker, discardStranded(ours.markers, base.markers, plan));
    discardStranded(ours.links, base.links, plan);
    discardStranded(ours.accepted, base.accepted, plan);
    for (Level* level : {&ours, &base})
        moveObjects(*level, plan, topLeftOf(plan.frames().own));
    recordMoves(ours, plan);
    return describePlan(plan);
}

void keepMargins(Level& base, const WorldPlan& plan, const FloorAlignment& floors) {
    const MergeFrames& frames = plan.frames();
    const Region reached = Region(frames.own.intersected(frames.after)).subtracted(Region(frames.before));
    forEachImportedFloor(base, plan, floors, [&](const WorldPlan::Floor& floor, int index) {
        if (std::ranges::count(floors.ofBase(), floorId(base, index)) > 0)
            fillPlane(base.walls, reached.subtracted(floor.covered), std::uint8_t{1}, index);
    });
}

void wallUpOutside(Level& merged, const WorldPlan& plan, const FloorAlignment& floors) {
    const MergeFrames& frames = plan.frames();
    const Region margin = Region(frames.own).subtracted(Region(frames.before));
    const Region left = Region(merged.grid.bounds()).subtracted(Region(frames.after)).subtracted(margin);
    forEachImportedFloor(merged, plan, floors, [&](const WorldPlan::Floor& floor, int index) {
        fillPlane(merged.walls, left.subtracted(floor.landed), std::uint8_t{1}, index);
    });
}

} // namespace waypaint
